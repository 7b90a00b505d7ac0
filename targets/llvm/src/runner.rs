//! The functions of MLIR's runner libraries, as functions of the module that declares them.

use std::fmt::Write;

use xrcf_core::parse::{ParserConfig, Source, parse_into_block};
use xrcf_core::prelude::*;
use xrcf_llvm::{FuncOp, Llvm};

use crate::bfloat;

/// Defines those functions of MLIR's runner libraries that a lowered module declares, such as
/// `printI64`, `printMemrefF32` and `rtclock`, and the `__truncsfbf2` that LLVM calls for `bf16`. The
/// module then needs only the C library.
#[pass(name = "define-runner-functions", dialects(Llvm))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DefineRunnerFunctions {
    /// The functions to leave declared, since a library supplies them.
    pub except: Vec<String>,
}

/// What the definitions call, with the types that C gives them.
const C_FUNCTIONS: [(&str, &str); 4] = [
    ("printf", "(!llvm.ptr, ...) -> i32"),
    ("dprintf", "(i32, !llvm.ptr, ...) -> i32"),
    ("timespec_get", "(!llvm.ptr, i32) -> i32"),
    ("memmove", "(!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr"),
];

impl Pass for DefineRunnerFunctions {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        let Some(module) = root.get::<ModuleOp>(ir) else { return Ok(()) };
        self.define_declared(ir, module)?;
        if root.walk(ir).flat_map(|op| op.operand_types(ir)).any(|ty| bfloat::is_bf16(ir, ty)) {
            bfloat::define_truncation(ir, module);
        }
        Ok(())
    }
}

impl DefineRunnerFunctions {
    fn define_declared(&self, ir: &mut Ir, module: ModuleOp) -> PassResult {
        let (root, body) = (*module, module.body_block(ir));
        let (mut library, mut declarations) = (Library::default(), Vec::new());
        for function in body.ops(ir).filter_map(|op| op.get::<FuncOp>(ir)) {
            let name = function.sym_name(ir).as_str(ir);
            let is_wanted =
                function.body(ir).is_empty(ir) && !self.except.iter().any(|it| it == name);
            let parameter = function.func_type(ir).inputs.first().copied();
            if is_wanted && library.define(name, parameter == Some(Type::I16)).is_some() {
                declarations.push(function);
            }
        }
        if declarations.is_empty() {
            return Ok(());
        }
        let mut text = library.text;
        if text.contains("@xrcf.memref.") {
            text += include_str!("runner.mlir");
        }
        let symbols = xrcf_core::ir::SymbolTable::new(ir, root);
        for (name, ty) in C_FUNCTIONS {
            // They are called through their addresses, so any declaration will do.
            if text.contains(&format!("@{name} ")) && symbols.get(ir.name(name)).is_none() {
                _ = writeln!(text, "llvm.func @{name}{ty}");
            }
        }
        let cx = ir.cx().clone();
        let source = Source::new("<runner functions>", &text);
        for op in parse_into_block(ir, body, source, ParserConfig::new(&cx).verify(false))? {
            let Some(old) = op.symbol_name(ir).and_then(|name| symbols.get(name)) else { continue };
            match old
                .get::<FuncOp>(ir)
                .filter(|it| declarations.contains(it))
                .zip(op.get::<FuncOp>(ir))
            {
                Some((old, new)) if old.function_type(ir) == new.function_type(ir) => old.erase(ir),
                Some((old, new)) => {
                    let (name, ty) =
                        (new.sym_name(ir).as_str(ir), new.function_type(ir).display(ir));
                    return Err(old
                        .error(ir, format_args!("must declare @{name} as '{ty}'"))
                        .into());
                }
                // This pass has run before.
                None => op.erase(ir),
            }
        }
        Ok(())
    }
}

/// The text of the definitions.
#[derive(Default)]
struct Library {
    text: String,
}

/// The element type that a name ends in, and its size.
fn element(suffix: &str) -> Option<(&'static str, u32)> {
    Some(match suffix {
        "I8" => ("i8", 1),
        "I16" => ("i16", 2),
        "I32" => ("i32", 4),
        "I64" | "Ind" => ("i64", 8),
        "F16" => ("f16", 2),
        "BF16" => ("bf16", 2),
        "F32" => ("f32", 4),
        "F64" => ("f64", 8),
        _ => return None,
    })
}

/// Makes `%y`, which is `%x` of type `ty` as `printf` takes it. Returns the format and its type too.
fn promoted(ty: &str) -> (String, &'static str, &'static str) {
    let (cast, format, wide) = match ty {
        "i8" => ("zext", "%c", "i32"),
        "i16" | "i32" => ("sext", "%lld", "i64"),
        "i64" => ("bitcast", "%lld", "i64"),
        "f64" => ("bitcast", "%g", "f64"),
        _ => ("fpext", "%g", "f64"),
    };
    (format!("%y = llvm.{cast} %x : {ty} to {wide}\n"), format, wide)
}

impl Library {
    fn function(&mut self, name: &str, signature: &str, body: &str) {
        _ = writeln!(self.text, "llvm.func internal @{name}{signature} {{\n{body}\n}}");
    }

    /// A function that runs `prepare`, and then prints `%y` if that has a type.
    fn printer(
        &mut self,
        name: &str,
        signature: &str,
        prepare: &str,
        format: &str,
        ty: Option<&str>,
    ) {
        _ = writeln!(
            self.text,
            r#"llvm.mlir.global private constant @xrcf.format.{name}("{format}\00")"#
        );
        let (value, ty) = ty.map_or(("", String::new()), |ty| (", %y", format!(", {ty}")));
        let body = format!(
            "{prepare}
             %format = llvm.mlir.addressof @xrcf.format.{name} : !llvm.ptr
             %printf = llvm.mlir.addressof @printf : !llvm.ptr
             %count = llvm.call %printf(%format{value}) vararg(!llvm.func<i32 (ptr, ...)>)
                 : !llvm.ptr, (!llvm.ptr{ty}) -> i32
             llvm.return"
        );
        self.function(name, signature, &body);
    }

    /// Adds the function `name`, if it is one of the library's. One that prints a float of 16 bits
    /// can be declared to take those bits.
    fn define(&mut self, name: &str, takes_bits: bool) -> Option<()> {
        let plain = name.strip_prefix("_mlir_ciface_").unwrap_or(name);
        match name {
            "printOpen" => self.printer(name, "()", "", "( ", None),
            "printClose" => self.printer(name, "()", "", " )", None),
            "printComma" => self.printer(name, "()", "", ", ", None),
            "printNewline" => self.printer(name, "()", "", "\\0A", None),
            "printString" => self.printer(name, "(%y: !llvm.ptr)", "", "%s", Some("!llvm.ptr")),
            "printU64" => self.printer(name, "(%y: i64)", "", "%llu", Some("i64")),
            "printI64" | "printF16" | "printBF16" | "printF32" | "printF64" => {
                let (ty, _) = element(&name["print".len()..])?;
                let (widen, format, wide) = promoted(ty);
                let given = if takes_bits && ty.ends_with("f16") { "i16" } else { ty };
                let prepare = format!("%x = llvm.bitcast %given : {given} to {ty}\n{widen}");
                self.printer(name, &format!("(%given: {given})"), &prepare, format, Some(wide));
            }
            "printFlops" => self.text += PRINT_FLOPS,
            "rtclock" => self.function(name, "() -> f64", &format!("{NOW}{IN_SECONDS}")),
            _ if plain == "nanoTime" => {
                self.function(name, "() -> i64", &format!("{NOW}llvm.return %now : i64"))
            }
            "memrefCopy" => {
                let body = "%each = llvm.mlir.addressof @xrcf.memref.copy_element : !llvm.ptr
                    %ignored = llvm.call @xrcf.memref.zip(%from, %to, %size, %each)
                        : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> i64
                    llvm.return";
                self.function(name, "(%size: i64, %from: !llvm.ptr, %to: !llvm.ptr)", body);
            }
            _ => match plain.strip_prefix("printMemref") {
                Some(rest) => self.memref_printer(name, rest, plain != name)?,
                None => {
                    self.comparison(name, plain.strip_prefix("verifyMemRef")?, plain != name)?
                }
            },
        }
        Some(())
    }

    /// `rest` is `F32`, `ShapeF32` or `2dF32`. A C interface takes a pointer to its memref.
    fn memref_printer(&mut self, name: &str, rest: &str, is_c_interface: bool) -> Option<()> {
        let rank = rest.split_once('d').and_then(|(rank, _)| rank.parse::<u8>().ok());
        let suffix =
            if rank.is_some() { rest.split_once('d')?.1 } else { rest.trim_start_matches("Shape") };
        let (ty, size) = element(suffix)?;
        let (signature, unpack) = match (rank, is_c_interface) {
            (None, false) => ("(%rank: i64, %descriptor: !llvm.ptr)", String::new()),
            (None, true) => ("(%memref: !llvm.ptr)", UNPACK.to_owned()),
            (Some(rank), true) => {
                ("(%descriptor: !llvm.ptr)", format!("%rank = llvm.mlir.constant({rank}) : i64"))
            }
            (Some(_), false) => return None,
        };
        let (widen, format, wide) = promoted(ty);
        let prepare = format!("%x = llvm.load %address : !llvm.ptr -> {ty}\n{widen}");
        self.printer(
            &format!("xrcf.element.{name}"),
            "(%address: !llvm.ptr)",
            &prepare,
            format,
            Some(wide),
        );
        let (is_ranked, has_data) = (rank.is_some(), !rest.starts_with("Shape"));
        let body = format!(
            "{unpack}
             %size = llvm.mlir.constant({size}) : i64
             %each = llvm.mlir.addressof @xrcf.element.{name} : !llvm.ptr
             %is_ranked = llvm.mlir.constant({is_ranked}) : i1
             %has_data = llvm.mlir.constant({has_data}) : i1
             llvm.call @xrcf.memref.print(%rank, %descriptor, %size, %each, %is_ranked, %has_data)
                 : (i64, !llvm.ptr, i64, !llvm.ptr, i1, i1) -> ()
             llvm.return"
        );
        self.function(name, signature, &body);
        Some(())
    }

    /// Counts the elements that differ, or gives -1 if the shapes do.
    fn comparison(&mut self, name: &str, suffix: &str, is_c_interface: bool) -> Option<()> {
        let (ty, size) = element(suffix).filter(|_| is_c_interface)?;
        let differs = match ty {
            _ if ty.starts_with('i') => format!("%differs = llvm.icmp \"ne\" %a, %b : {ty}"),
            _ => {
                let (cast, tolerance) =
                    if ty == "f64" { ("bitcast", "1.0e-12") } else { ("fpext", "1.0e-6") };
                format!(
                    "%x = llvm.{cast} %a : {ty} to f64
                     %y = llvm.{cast} %b : {ty} to f64
                     %tolerance = llvm.mlir.constant({tolerance} : f64) : f64\n{FLOATS_DIFFER}"
                )
            }
        };
        let element = format!(
            "%a = llvm.load %left : !llvm.ptr -> {ty}
             %b = llvm.load %right : !llvm.ptr -> {ty}
             {differs}
             %count = llvm.zext %differs : i1 to i64
             llvm.return %count : i64"
        );
        let signature = "(%left: !llvm.ptr, %right: !llvm.ptr, %size: i64) -> i64";
        self.function(&format!("xrcf.element.{name}"), signature, &element);
        let body = format!(
            "%size = llvm.mlir.constant({size}) : i64
             %each = llvm.mlir.addressof @xrcf.element.{name} : !llvm.ptr
             %count = llvm.call @xrcf.memref.zip(%actual, %expected, %size, %each)
                 : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> i64
             llvm.return %count : i64"
        );
        self.function(name, "(%actual: !llvm.ptr, %expected: !llvm.ptr) -> i64", &body);
        Some(())
    }
}

const UNPACK: &str = "
    %both = llvm.load %memref : !llvm.ptr -> !llvm.struct<(i64, ptr)>
    %rank = llvm.extractvalue %both[0] : !llvm.struct<(i64, ptr)>
    %descriptor = llvm.extractvalue %both[1] : !llvm.struct<(i64, ptr)>";

/// The last term is NaN unless `%y` is finite.
const FLOATS_DIFFER: &str = r#"
    %difference = llvm.fsub %x, %y : f64
    %distance = llvm.intr.fabs(%difference) : (f64) -> f64
    %magnitude = llvm.intr.fabs(%y) : (f64) -> f64
    %allowed = llvm.fmul %magnitude, %tolerance : f64
    %excess = llvm.fsub %distance, %allowed : f64
    %zero = llvm.fsub %y, %y : f64
    %differs = llvm.fcmp "ugt" %excess, %zero : f64"#;

/// Makes `%now`, in nanoseconds.
const NOW: &str = "
    %utc = llvm.mlir.constant(1 : i32) : i32
    %time = llvm.alloca %utc x !llvm.array<2 x i64> : (i32) -> !llvm.ptr
    %clock = llvm.mlir.addressof @timespec_get : !llvm.ptr
    %base = llvm.call %clock(%time, %utc) : !llvm.ptr, (!llvm.ptr, i32) -> i32
    %both = llvm.load %time : !llvm.ptr -> !llvm.struct<(i64, i32)>
    %seconds = llvm.extractvalue %both[0] : !llvm.struct<(i64, i32)>
    %fraction = llvm.extractvalue %both[1] : !llvm.struct<(i64, i32)>
    %billion = llvm.mlir.constant(1000000000) : i64
    %whole = llvm.mul %seconds, %billion : i64
    %rest = llvm.zext %fraction : i32 to i64
    %now = llvm.add %whole, %rest : i64
";

const IN_SECONDS: &str = "
    %nanoseconds = llvm.sitofp %now : i64 to f64
    %unit = llvm.mlir.constant(1.0e9 : f64) : f64
    %result = llvm.fdiv %nanoseconds, %unit : f64
    llvm.return %result : f64";

const PRINT_FLOPS: &str = r#"
llvm.mlir.global private constant @xrcf.format.printFlops("%f GFLOPS\0A\00")
llvm.func internal @printFlops(%flops: f64) {
    %unit = llvm.mlir.constant(1.0e9 : f64) : f64
    %scaled = llvm.fdiv %flops, %unit : f64
    %errors = llvm.mlir.constant(2 : i32) : i32
    %format = llvm.mlir.addressof @xrcf.format.printFlops : !llvm.ptr
    %dprintf = llvm.mlir.addressof @dprintf : !llvm.ptr
    %count = llvm.call %dprintf(%errors, %format, %scaled) vararg(!llvm.func<i32 (i32, ptr, ...)>)
        : !llvm.ptr, (i32, !llvm.ptr, f64) -> i32
    llvm.return
}
"#;
