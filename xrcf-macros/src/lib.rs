//! The procedural macros of xrcf. Use them through `xrcf-core`, which re-exports them.
//!
//! - A mistake in a definition fails the build at its own token, and the item stays, so that its
//!   users are not reported too.
//! - The output is static tables and thin calls into `xrcf-core` of exactly this version.

mod children;
mod constraint;
mod def;
mod dialect;
mod docs;
mod errors;
mod family;
mod interface;
mod names;
mod op;
mod options;
mod pass;
mod paths;
mod rewrites;
#[cfg(test)]
mod tests;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Defines an op. The struct becomes a `Copy` handle with a getter and a setter for each field,
/// and a builder; the op gets its parser, printer, verifier and documentation.
///
/// ```
/// # use xrcf_core::{Parsed, parse_source, prelude::*};
/// #[dialect(name = "toy", ops(AddOp))]
/// pub struct Toy;
///
/// #[op(dialect(Toy), name = "add", format = "$lhs `,` $rhs attr-dict `:` type($sum)", impls(Pure))]
/// pub struct AddOp<T: SignlessInteger> {
///     lhs: Operand<T>,
///     rhs: Operand<T>,
///     sum: OpResult<T>,
/// }
///
/// let text = "%x = builtin.unrealized_conversion_cast to i8
///             %y = toy.add %x, %x : i8";
/// let Parsed { mut ir, root, .. } = parse_source(text, &Context::new(Registry::new().with::<Toy>()))?;
/// let add: AddOp = root.walk(&ir).find_map(|op| op.get(&ir)).unwrap();
///
/// let builder = &mut Builder::after(&mut ir, *add);
/// AddOp::build().lhs(add.sum(builder)).rhs(add.lhs(builder)).insert(builder);
/// assert!(root.display(&ir).to_string().contains("%2 = toy.add %1, %0 : i8"));
/// # Ok::<(), Diagnostics>(())
/// ```
///
/// | In `#[op(..)]` | Meaning |
/// |---|---|
/// | `dialect(D)`, `name = ".."` | The op is written `d.name`. List it in `D`'s `ops(..)`. |
/// | `format = ".."` | Its syntax, in the language of MLIR's `assemblyFormat`. |
/// | `impls(A, B)` | Its traits and interfaces. |
/// | `class(A, B)` | The [classes](macro@op_class) whose fields and options it has. |
/// | `parent(A, dyn B)` | The ops that it can be directly inside: of that kind, or with that interface. |
/// | `default_dialect(D)` | Directly inside it, the ops of `D` need no prefix. |
/// | `effects(Read, Write)` | What it does to any state. `Allocate` and `Free` are the other kinds. |
/// | `equal_variadics` | Its lists are equally long, so their sizes are not stored. |
/// | `operand_sizes`, `result_sizes` | Those sizes are stored even where they are not needed. |
/// | `camel_case` | The attribute `fast_math` is `fastMath` in the text. |
/// | `greedy` | Its format may be ambiguous. An op that would be misread prints in the generic form. |
/// | `infer_results` | Its `impl InferResults` gives the types of its results. |
/// | `example = ".."` | The `mlir` block of its documentation, unless that has one. `{name}` stands for its name. |
///
/// | Field | Meaning |
/// |---|---|
/// | `Operand<C>`, `OpResult<C>` | A value whose type is the variable `C` or meets the constraint `C`. |
/// | `#[operand(effects(Read))]`, `#[result(..)]` | What the op does to the memory behind that value. |
/// | `#[result(name = "sum")]` | The result prints as `%sum`. |
/// | `Option<_>`, `Vec<_>`, `Vec<Vec<_>>` | An optional field, a list, a list of lists of operands. |
/// | `Operands<Ts>`, `OpResults<Ts>` | Values whose types are a list: a variable, or `Inputs<F>`. |
/// | `Attr<Kind, Constraint..>` | An attribute; takes `#[attr(name = "..", default, default = value)]`. |
/// | `Flag` | A unit attribute, read as a `bool`. |
/// | `Region<Arguments>` | Takes `#[region(blocks = 0..=1, terminator(Op), yields(Ts))]`. |
/// | `Successor` | Takes `#[successor(args = operand_field)]`. |
///
/// A generic parameter is a type variable: its bounds are constraints, and its default is the type
/// that it has when the text gives none. An impl of `Verify`, `Fold`, `Syntax`, `NameResults` or
/// `NameArguments` is found by itself.
#[proc_macro_attribute]
pub fn op(args: TokenStream, item: TokenStream) -> TokenStream {
    op::expand(args.into(), item.into()).into()
}

/// Defines a class: fields and options that several ops share. It is no op, and no Rust type.
///
/// ```
/// use xrcf_core::{op_class, prelude::*};
///
/// # #[dialect(name = "toy", ops(AddOp, ShiftOp))]
/// # pub struct Toy;
/// #[op_class(dialect(Toy), format = "$lhs `,` $rhs attr-dict `:` type($result)", impls(Pure))]
/// struct Binary<T: SignlessInteger> {
///     lhs: Operand<T>,
///     rhs: Operand<T>,
///     result: OpResult<T>,
/// }
///
/// #[op(class(Binary), name = "add", impls(Commutative))]
/// pub struct AddOp;
///
/// #[op(class(Binary), name = "shift")]
/// pub struct ShiftOp {
///     rhs: Operand<I8>,
///     exact: Flag,
/// }
/// # fn main() {}
/// ```
///
/// A class takes every option of [`#[op]`](macro@op) but `name`, so it can have classes too.
///
/// - An op has the fields of its classes, in order, and then its own. A field of the same name takes
///   the place of the earlier one.
/// - A type variable of the same name adds its bounds.
/// - `impls`, `parent` and `effects` add up. Of any other option, the last one counts.
///
/// The names in a class are resolved in the module of each op. A class cannot leave its crate.
#[proc_macro_attribute]
pub fn op_class(args: TokenStream, item: TokenStream) -> TokenStream {
    family::expand_class(args.into(), item.into()).unwrap_or_else(|it| it.to_compile_error()).into()
}

/// Repeats an `impl` for each of some ops. `..Group` stands for the ops of an
/// [`op_group`](macro@op_group) of this crate, whose names have to be in scope.
///
/// ```
/// use xrcf_core::{for_ops, prelude::*};
///
/// # #[dialect(name = "toy", ops(ReadOp, WriteOp))]
/// # pub struct Toy;
/// # #[op(dialect(Toy), name = "read")]
/// # pub struct ReadOp { port: Attr<i64> }
/// # #[op(dialect(Toy), name = "write")]
/// # pub struct WriteOp { port: Attr<i64> }
/// #[for_ops(ReadOp, WriteOp)]
/// impl Verify for _ {
///     fn verify(self, ir: &Ir) -> Result {
///         ensure!(self.port(ir) != 13, self, ir, "uses the reserved port");
///         Ok(())
///     }
/// }
/// ```
#[proc_macro_attribute]
pub fn for_ops(args: TokenStream, item: TokenStream) -> TokenStream {
    family::expand_for_ops(args.into(), item.into())
        .unwrap_or_else(|it| it.to_compile_error())
        .into()
}

/// Lets a struct or an enum of your own be held by a type or an attribute. Each of its fields has to
/// implement `Children` too. The documentation of `Param` has an example.
#[proc_macro_derive(Children)]
pub fn derive_children(input: TokenStream) -> TokenStream {
    children::expand(&parse_macro_input!(input)).into()
}

/// Defines a dialect on a unit struct.
///
/// | In `#[dialect(..)]` | Meaning |
/// |---|---|
/// | `name = ".."` | The prefix of its ops, types and attributes. |
/// | `ops(..)`, `types(..)`, `attrs(..)` | All that it has. An [`op_group`](macro@op_group) counts as an op. |
/// | `depends(A, B)` | The dialects that are registered along with it. |
/// | `impls(A, B)` | The interfaces that it implements. |
/// | `passes(A, B)` | The passes that are registered along with it. |
/// | `register(function)` | A `fn(&mut Registry)` that adds the attachments that it needs. |
///
/// An impl of `Canonicalize`, `MaterializeConstant` or `VerifyAttribute` is found by itself.
///
/// ```
/// # use xrcf_core::prelude::*;
/// /// Pauses and wake-ups.
/// #[dialect(name = "timer", ops(PauseOp))]
/// pub struct Timer;
///
/// #[op(dialect(Timer), name = "pause", format = "attr-dict")]
/// pub struct PauseOp {}
///
/// let cx = Context::new(Registry::new().with::<Timer>());
/// assert!(xrcf_core::parse_source("timer.pause", &cx).is_ok());
/// ```
#[proc_macro_attribute]
pub fn dialect(args: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(dialect::expand_dialect(args.into(), item.clone().into()), item)
}

/// Lists some ops of a large dialect under one name, which goes in the dialect's `ops(..)`:
/// `#[op_group(dialect(D), ops(A, B))] struct Casts;`.
#[proc_macro_attribute]
pub fn op_group(args: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(dialect::expand_group(args.into(), item.clone().into()), item)
}

/// Makes a trait an interface, which `impls(..)` can list and `cast::<dyn Trait>` can ask for.
///
/// It is for ops, and its methods take `self`, unless it says `types`, `attrs` or `dialects`; then
/// they take `&self`. For ops:
///
/// - A method marked `#[verify]`, `#[verify(regions)]` or `#[verify(symbols)]` is run by the verifier.
///   One marked `#[verify(types)]` runs before those, right after the op's fields have been checked.
/// - If it has no other methods and those have bodies, listing it is enough to implement it.
/// - `needs(operands = 2.., results = 1, regions = 0, attr = "name")` fails the build of an op
///   whose fields do not suit it.
/// - `flags(PURE)` gives the ops that list it these `OpFlags`.
///
/// ```
/// # use xrcf_core::prelude::*;
/// # #[dialect(name = "timer", ops(PauseOp))]
/// # pub struct Timer;
/// #[interface]
/// pub trait Duration {
///     fn ticks(self, ir: &Ir) -> u32;
/// }
///
/// #[op(dialect(Timer), name = "pause", format = "$length attr-dict", impls(Duration))]
/// pub struct PauseOp {
///     length: Attr<u32>,
/// }
///
/// impl Duration for PauseOp {
///     fn ticks(self, ir: &Ir) -> u32 {
///         self.length(ir)
///     }
/// }
///
/// // A method takes `self`, so a generic caller needs `Copy` as well.
/// fn seconds(ir: &Ir, op: impl Duration + Copy) -> u32 {
///     op.ticks(ir) / 10
/// }
///
/// let cx = Context::new(Registry::new().with::<Timer>());
/// let module = xrcf_core::parse_source("timer.pause 20  timer.pause 30", &cx)?;
/// let timed = module.root.walk(&module.ir).filter_map(|op| op.cast::<dyn Duration>(&module.ir));
/// assert_eq!(timed.map(|op| seconds(&module.ir, op)).sum::<u32>(), 5);
/// # Ok::<(), Diagnostics>(())
/// ```
#[proc_macro_attribute]
pub fn interface(args: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(interface::expand(args.into(), item.clone().into()), item)
}

/// Marks the `impl` of your interface for another crate's op, type, attribute or dialect, which
/// cannot list it. `Registry::attach` then makes casts find it.
///
/// ```
/// # use xrcf_core::prelude::*;
/// #[interface]
/// pub trait Label {
///     fn label(self) -> &'static str;
/// }
///
/// #[attach]
/// impl Label for ModuleOp {
///     fn label(self) -> &'static str {
///         "a file"
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.attach::<dyn Label, ModuleOp>();
/// let module = xrcf_core::parse_source("", &Context::new(registry))?;
/// assert_eq!(module.root.cast::<dyn Label>(&module.ir).unwrap().label(), "a file");
/// # Ok::<(), Diagnostics>(())
/// ```
#[proc_macro_attribute]
pub fn attach(_args: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(interface::expand_attach(item.clone().into()), item)
}

/// Makes a function a constraint of the same name. The string says what meets it.
///
/// ```
/// # use xrcf_core::prelude::*;
/// #[constraint("twice as wide as {half}")]
/// pub fn Doubled(_: &Context, half: Type) -> Option<Type> {
///     Some(Type::int(2 * half.int_width()?))
/// }
///
/// # #[dialect(name = "toy", ops(SquareOp))]
/// # pub struct Toy;
/// #[op(dialect(Toy), name = "square", format = "$input attr-dict `:` type($input)")]
/// pub struct SquareOp<T: AnyOf<(I8, I16, I32)>> {
///     input: Operand<T>,
///     result: OpResult<Doubled<T>>,
/// }
/// ```
///
/// | The function | The constraint |
/// |---|---|
/// | `(cx, Type, ..) -> bool` | Checks a type. |
/// | `(cx, Attribute, ..) -> bool` | Checks an attribute. |
/// | `(cx, ..) -> Option<Type>` | Infers a type, and checks it too. |
/// | `(cx, ..) -> Option<Vec<Type>>` | Infers a list of types. |
///
/// Each further parameter becomes a generic one. A `Type` takes a type variable, a `&[Type]` a
/// list, and an `Attribute` the name of one of the op's attribute fields.
///
/// `within(C)` after the string asks for the constraint `C` too. IRDL, which cannot run the function,
/// then checks that much.
#[proc_macro_attribute]
pub fn constraint(args: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(constraint::expand(args.into(), item.clone().into()), item)
}

/// Keeps the item beside an error, so that its users are not reported too.
fn or_unchanged(expanded: syn::Result<proc_macro2::TokenStream>, item: TokenStream) -> TokenStream {
    match expanded {
        Ok(tokens) => tokens.into(),
        Err(error) => TokenStream::from(error.to_compile_error()).into_iter().chain(item).collect(),
    }
}

/// Makes a struct a type of a dialect. Its fields are the type's parameters.
///
/// ```
/// # use xrcf_core::prelude::*;
/// # #[dialect(name = "toy", types(ArrayType))]
/// # pub struct Toy;
/// #[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
/// #[def(dialect(Toy), name = "array", format = "`<` $length `x` $element `>`")]
/// pub struct ArrayType { length: u64, element: Type }
///
/// let cx = &Context::new(Registry::new().with::<Toy>());
/// let ty = ArrayType { length: 4, element: Type::F32 }.intern(cx);
/// assert_eq!(ty.display(cx).to_string(), "!toy.array<4 x f32>");
/// assert_eq!(ty.get::<ArrayType>(cx).unwrap().length, 4);
/// ```
///
/// | In `#[def(..)]` | Meaning |
/// |---|---|
/// | `dialect(D)`, `name = ".."` | The type is written `!d.name`. List it in `D`'s `types(..)`. |
/// | `format = ".."` | What follows the name. The default is the parameters in angle brackets. |
/// | `custom_syntax` | You implement `DefSyntax` in place of a format. |
/// | `camel_case` | The keys of `struct` are the fields' names in camel case. |
/// | `greedy` | The format may be ambiguous. It is then up to you that each value reads back. |
/// | `alias`, `alias = ".."` | Values are printed once, as aliases. |
/// | `impls(A, B)` | The interfaces that it implements. |
/// | `constructor` | It gets `new`, which takes the required parameters, and a `with_` method for each of the others. With that, a `#[non_exhaustive]` struct can gain optional parameters without breaking its users. |
///
/// | In a field's `#[param(..)]` | Meaning |
/// |---|---|
/// | `default`, `default = value` | The text leaves this value out. `Option` and `Vec` need no mark. |
/// | `name = ".."` | The key in `struct`. |
/// | `with(Directive)` | A `ParamDirective` parses and prints it. A `Vec` is then required, unless it has a `default`. |
///
/// A field's type implements `Param`. An impl of `Validate` or `AliasName` is found by itself.
#[proc_macro_derive(TypeDef, attributes(def, param))]
pub fn derive_type_def(input: TokenStream) -> TokenStream {
    def::expand(def::Sort::Type, &parse_macro_input!(input)).into()
}

/// Makes a struct an attribute of a dialect, with the options of [`TypeDef`](derive@TypeDef).
///
/// A field of type `Type` marked `#[param(self_type)]` is the attribute's type. The format need
/// not name it, since it is written after that: `#toy.zero : i32`.
///
/// ```
/// # use xrcf_core::prelude::*;
/// # #[dialect(name = "toy", attrs(TileAttr))]
/// # pub struct Toy;
/// #[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
/// #[def(dialect(Toy), name = "tile", format = "`<` struct(params) `>`", constructor)]
/// #[non_exhaustive]
/// pub struct TileAttr {
///     pub size: u32,
///     #[param(default = 1)]
///     pub step: u32,
///     pub order: Option<u8>,
/// }
///
/// let cx = &Context::new(Registry::new().with::<Toy>());
/// let tile = TileAttr::new(8).with_order(2).intern(cx);
/// assert_eq!(tile.display(cx).to_string(), "#toy.tile<size = 8, order = 2>");
/// ```
#[proc_macro_derive(AttrDef, attributes(def, param))]
pub fn derive_attr_def(input: TokenStream) -> TokenStream {
    def::expand(def::Sort::Attr, &parse_macro_input!(input)).into()
}

/// Gives keywords to an enum or to bit flags, so that it can be an attribute or a parameter.
///
/// ```
/// # use xrcf_core::prelude::*;
/// # #[dialect(name = "toy", attrs(Wrap))]
/// # pub struct Toy;
/// #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
/// pub enum Predicate { Eq, NotEq, #[keyword("<")] Less = 4 }
///
/// #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
/// #[def(dialect(Toy), name = "wrap", flags(none = 0, nsw = 1, nuw = 2), separator = ", ")]
/// pub struct Wrap(u32);
///
/// assert_eq!(Predicate::from_keyword("not_eq"), Some(Predicate::NotEq));
/// assert_eq!((Wrap::NSW | Wrap::NUW).to_string(), "nsw, nuw");
/// ```
///
/// | In `#[def(..)]` | Meaning |
/// |---|---|
/// | `storage(i32)` | An op stores it as an integer of this type. The default is `i64`. |
/// | `dialect(D)`, `name = ".."` | An op stores it as the attribute `#d.name<case>` instead. |
/// | `format = ".."` | That attribute's syntax: literals around `$value`. |
/// | `keywords = ".."` | Cases are written in `"snake_case"` (the default), `"lowercase"`, `"UPPERCASE"`, `"SCREAMING_SNAKE_CASE"`, `"camelCase"` or `"verbatim"`. |
/// | `prefix = ".."` | Goes before each keyword, except one given by `#[keyword("..")]`. |
/// | `flags(a = 1, ..)` | The flags, each also a constant such as `Wrap::NSW`. One of several bits is a group. |
/// | `separator = ".."` | Stands between flags: `,` or `\|` (the default), with any spaces. |
#[proc_macro_derive(EnumAttr, attributes(def, keyword))]
pub fn derive_enum_attr(input: TokenStream) -> TokenStream {
    def::expand_enum(&parse_macro_input!(input)).into()
}

/// Declares a pass. The struct's fields are its options, its doc comments are its help, and an
/// `impl Pass` says what it does. The macro also implements `Default`.
///
/// ```
/// # use xrcf_core::{Parsed, parse_source, prelude::*};
/// /// Refuses modules that are too large.
/// #[pass(name = "limit-size")]
/// pub struct LimitSize {
///     /// The most ops that there may be.
///     #[option(default = 1000)]
///     pub max_ops: usize,
/// }
///
/// impl Pass for LimitSize {
///     fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
///         match op.walk(ir).count() > self.max_ops {
///             true => Err(op.error(ir, "is too large").into()),
///             false => Ok(()),
///         }
///     }
/// }
///
/// let cx = Context::new(Registry::new().with_pass::<LimitSize>());
/// let Parsed { mut ir, root, .. } = parse_source("module { module {} }", &cx)?;
/// Pipeline::new().with(LimitSize::default()).run(&mut ir, root)?;
/// let strict = Pipeline::parse(cx.registry(), "builtin.module(limit-size{max-ops=1})")?;
/// assert!(strict.run(&mut ir, root).is_err());
/// # Ok::<(), Diagnostics>(())
/// ```
///
/// | In `#[pass(..)]` | Meaning |
/// |---|---|
/// | `name = ".."` | Its name in pipelines, and its flag. |
/// | `per_function` | It runs on each op that is isolated from above, on threads, and sees to that op's local ops. |
/// | `local` | It asks nothing about the ops around its own. So no call graph is built for it, and a function can go through several such passes in a row. |
/// | `on(Op)` | It runs on each op of this kind, on threads if they are isolated from above. |
/// | `dialects(A, B)` | The dialects whose ops it creates, which are registered with it. |
/// | `register(function)` | A `fn(&mut Registry)` that adds the attachments that it needs. |
///
/// | In a field's `#[option(..)]` | Meaning |
/// |---|---|
/// | `default = value` | Its value unless it is given; otherwise that is the default of its type. |
/// | `skip` | The field is no option, so it can have any type; set it from Rust. |
/// | `name = ".."` | Its name, which is otherwise the field's with `-` for `_`. |
#[proc_macro_attribute]
pub fn pass(args: TokenStream, item: TokenStream) -> TokenStream {
    pass::expand(args.into(), parse_macro_input!(item)).into()
}

/// Defines rewrites as Rust patterns over the fields of ops.
///
/// ```
/// # use xrcf_core::{Parsed, parse_source, prelude::*};
/// # #[dialect(name = "toy", ops(ReadOp, TurnOp, ShowOp))]
/// # struct Toy;
/// # #[op(dialect(Toy), name = "read", format = "attr-dict")]
/// # struct ReadOp { angle: OpResult<I32> }
/// # #[op(dialect(Toy), name = "show", format = "$angle attr-dict")]
/// # struct ShowOp { angle: Operand<I32> }
/// #[op(dialect(Toy), name = "turn", format = "$angle `by` $degrees attr-dict", impls(Pure))]
/// struct TurnOp { angle: Operand<I32>, degrees: Attr<i32>, result: OpResult<I32> }
///
/// rewrites! {
///     /// Adds the rules below that are not folds to a `&mut PatternSet`.
///     fn add_patterns;
///
///     fold full_circle: TurnOp { angle, degrees } if degrees % 360 == 0 => angle;
///
///     merge: TurnOp { angle: TurnOp { angle, degrees: a }, degrees: b }
///         => TurnOp { angle, degrees: a.checked_add(b)? };
/// }
///
/// let text = "%a = toy.read
///             %b = toy.turn %a by 90
///             %c = toy.turn %b by 270
///             toy.show %c";
/// let Parsed { mut ir, root, .. } = parse_source(text, &Context::new(Registry::new().with::<Toy>()))?;
/// let mut patterns = PatternSet::new();
/// add_patterns(&mut patterns);
/// Greedy::new(patterns).apply(&mut ir, root)?;
/// assert!(!root.walk(&ir).any(|op| op.is::<TurnOp>(&ir)));
/// # Ok::<(), Diagnostics>(())
/// ```
///
/// A rule is `name: pattern if guard => replacement;`, and becomes a pattern function of that name.
/// The rules marked `fold` become the `Fold` of their op instead: they build no ops, and those of one
/// op stand in one `rewrites!`. Rules are tried in order, and the two operands of a commutative op in
/// either order. The guard and the replacement can use the variables and `ir`, and give up with `?`.
/// Nothing changes until all of that has run.
///
/// | Pattern | Matches |
/// |---|---|
/// | `SomeOp { field: pattern, field }` | That op, or its result. Fields can be left out. |
/// | `SomeOp { .. }.high` | One of several results. |
/// | `AOp \| BOp { .. }` | Either op. `Self { .. }` is the kind that the outermost op has. |
/// | `x`, `x @ pattern`, `_` | Anything. A name that stands twice needs the same thing twice. |
/// | `const a: Int`, `const a` | A constant that converts to this `FromConstant` type, or any `Attribute`. |
/// | `const 0`, `const -0.0`, `const true` | That number, as a scalar or in every element. |
/// | `type t`, `type Type::I1` | A value whose type matches the pattern. |
/// | `original type t` | An operand or result of the outermost op, by the type that it had before a conversion. |
/// | `Some(pattern)`, `None`, `[a, b]` | An optional field, or a list of that length. |
/// | `Predicate::Eq \| Predicate::Ne`, `true` | An attribute, as the Rust pattern does. |
///
/// | Replacement | Gives |
/// |---|---|
/// | A Rust expression | A value, or a list of them. The rule applies only if the types fit. |
/// | `SomeOp { field: replacement }` | A new op. `.high` after it picks a result. |
/// | `const value`, `const value: ty` | A constant from an `IntoConstant`. As an operand, its type is by default that of the first matched constant in `value`, or else of the result. |
/// | `(a, b)`, `(a, _)`, `()` | Each result. With `_`, the rule applies only if that one is unused. |
/// | `{ let x = replacement; replacement }` | The last, which can use `x` several times. |
#[proc_macro]
pub fn rewrites(input: TokenStream) -> TokenStream {
    rewrites::expand(input.into()).into()
}
