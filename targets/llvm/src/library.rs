//! Keeps the names of the C library apart from those of the module.
//!
//! The linker knows one `log`. If the module defines its own, that one would answer the calls that
//! were meant for the library, those that LLVM makes for an intrinsic included.

use xrcf_core::ir::SymbolTable;
use xrcf_core::prelude::*;
use xrcf_llvm::{FuncOp, Linkage};

/// What a reference to the library is called until [`bind`] has freed the real name. Renaming the
/// module's own symbol would otherwise take the reference along.
const UNBOUND: &str = "xrcf.unbound";

/// The symbol `name` in the table around the insertion point.
pub(crate) fn existing(rewriter: &mut Rewriter, name: &str) -> Option<Op> {
    rewriter.find_name(name)?;
    rewriter.lookup_symbol(Attribute::symbol(rewriter, name))
}

/// The name to build a reference with, before it is given to [`bind`].
pub(crate) fn unbound(cx: &Context) -> Name {
    cx.name(UNBOUND)
}

/// Makes the attribute `field` of `user` refer to the library's function `name`, once all
/// functions are done. `declare` builds its declaration if the module has none of that `Kind`.
pub(crate) fn bind<Kind: OpDef>(
    rewriter: &mut Rewriter,
    (user, field): (Op, &'static str),
    name: Name,
    declare: impl FnOnce(&mut Builder) -> Kind + Send + 'static,
) {
    rewriter.defer(move |ir, symbols| {
        if !user.is_alive(ir) {
            return Ok(());
        }
        let table = user.nearest_symbol_table(ir);
        let Some((table, top)) = table.and_then(|op| Some((op, op.region(ir, 0).entry(ir)?)))
        else {
            let name = name.as_str(ir);
            return Err(user.error(ir, format_args!("needs a symbol table, to declare @{name}")));
        };
        let (table, location) = (symbols.table(ir, table), user.location(ir));
        vacate(ir, table, name, location)?;
        match table.get(name) {
            Some(declared) if declared.is::<Kind>(ir) => {}
            Some(other) => {
                let (name, kind, wanted) = (name.as_str(ir), other.name(ir), Kind::info().name());
                let message = format!("this calls @{name}, which is a '{kind}' and no '{wanted}'");
                return Err(Diagnostic::error(ir, location, message));
            }
            None => {
                let builder = &mut Builder::new(ir, InsertPoint::Start(top));
                builder.set_location(location);
                let declaration = declare(builder);
                table.insert(ir, *declaration);
            }
        }
        user.set_attr(ir, field, Attribute::symbol(ir, name.as_str(ir)));
        Ok(())
    });
}

/// Frees `name` for a call that LLVM may make on behalf of the op at hand.
pub(crate) fn reserve(rewriter: &mut Rewriter, name: &str) {
    let table = existing(rewriter, name).and_then(|symbol| symbol.parent(rewriter));
    if let Some(table) = table {
        let (name, location) = (rewriter.name(name), rewriter.location());
        rewriter.defer(move |ir, symbols| {
            let table = symbols.table(ir, table);
            vacate(ir, table, name, location)
        });
    }
}

/// Renames the module's own `name`, if it has one, for the sake of the op at `user`.
fn vacate(ir: &mut Ir, table: &mut SymbolTable, name: Name, user: Location) -> Result {
    let Some(own) = table.get(name).filter(|&symbol| !is_from_elsewhere(ir, symbol)) else {
        return Ok(());
    };
    if !is_local(ir, own) {
        let name = name.as_str(ir);
        let message =
            format!("this needs `{name}` from the C library, but the module has a public @{name}");
        let advice = "rename it, or make it private";
        return Err(Diagnostic::error(ir, user, message).with_note(ir, own.location(ir), advice));
    }
    rename(ir, table, own, name);
    Ok(())
}

fn rename(ir: &mut Ir, table: &mut SymbolTable, own: Op, name: Name) {
    let name = [name.as_bytes(ir), b".own"].concat();
    table.rename(ir, own, name);
}

fn linkage(ir: &Ir, symbol: Op) -> Linkage {
    let given = symbol.attr(ir, "linkage").or_else(|| symbol.attr(ir, "llvm.linkage"));
    given.and_then(|linkage| linkage.get(ir).copied()).unwrap_or_default()
}

/// Whether `symbol` only declares a function, or is a copy of one that is defined elsewhere.
fn is_from_elsewhere(ir: &Ir, symbol: Op) -> bool {
    // A declaration with a C interface is about to get a body.
    let is_declared = symbol.regions(ir).iter().all(|region| region.is_empty(ir))
        && symbol.attr(ir, "llvm.emit_c_interface").is_none();
    symbol.cast::<dyn CallableOp>(ir).is_some()
        && (is_declared || linkage(ir, symbol) == Linkage::AvailableExternally)
}

fn is_local(ir: &Ir, symbol: Op) -> bool {
    match linkage(ir, symbol) {
        Linkage::Private | Linkage::Internal => true,
        Linkage::External => symbol.visibility(ir) == Visibility::Private,
        _ => false,
    }
}

/// Stops LLVM from taking a function of the module for the library's function of that name, whose
/// calls it would work out without looking at the body.
pub(crate) fn prevent_folding(rewriter: &mut Rewriter, function: FuncOp) {
    let name = function.sym_name(rewriter);
    if !is_known_to_llvm(name.as_str(rewriter)) {
        return;
    }
    rewriter.defer(move |ir, symbols| {
        if is_from_elsewhere(ir, *function) || function.sym_name(ir) != name {
            return Ok(());
        }
        match function.parent(ir).filter(|_| is_local(ir, *function)) {
            Some(table) => {
                let table = symbols.table(ir, table);
                rename(ir, table, *function, name);
            }
            None => {
                let given = function.attr(ir, "passthrough").and_then(|list| list.as_array(ir));
                let all = [given.unwrap_or_default(), &[Attribute::string(ir, "nobuiltin")]];
                function.set_attr(ir, "passthrough", Attribute::array(ir, all.concat()));
            }
        }
        Ok(())
    });
}

/// Whether LLVM folds calls of the function `name`, or makes such calls of its own accord.
fn is_known_to_llvm(name: &str) -> bool {
    macro_rules! one_of {
        ($name:expr, $($known:ident)*) => { matches!($name, $(stringify!($known))|*) };
    }
    let is_mathematical = |name: &str| {
        one_of!(name,
            acos acosh asin asinh atan atan2 atanh cabs cbrt ceil copysign cos cosh erf erfc exp
            exp10 exp2 expm1 fabs fdim floor fma fmax fmaximum fmin fminimum fmod frexp hypot ilogb
            ldexp log log10 log1p log2 logb modf nan nearbyint nextafter nexttoward pow remainder
            remquo rint round roundeven scalbln scalbn sin sincos sinh sqrt tan tanh tgamma trunc
        )
    };
    is_mathematical(name)
        || ["f", "l", "f128"].iter().filter_map(|end| name.strip_suffix(end)).any(is_mathematical)
        || one_of!(name,
            abort abs aligned_alloc atoi atol atoll bcmp bcopy bzero calloc exit ffs ffsl ffsll
            fls flsl flsll fprintf fputc fputs free fwrite isascii isdigit labs llabs malloc memalign
            memccpy memchr memcmp memcpy memmove mempcpy memrchr memset printf putchar puts realloc
            snprintf sprintf stpcpy stpncpy strcat strchr strcmp strcpy strcspn strdup strlcat
            strlcpy strlen strncat strncmp strncpy strndup strnlen strpbrk strrchr strspn strstr
            strtod strtof strtol strtoll strtoul strtoull toascii valloc wcslen
        )
}
