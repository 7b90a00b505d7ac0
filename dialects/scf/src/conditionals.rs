//! The ops that run at most one region, once.

use std::collections::HashSet;

use xrcf_core::prelude::*;

use crate::{Scf, YieldOp};

/// Runs one region if the condition holds, and the other if not. What that region yields becomes
/// the results; without results, the `else` can be left out.
///
/// ```mlir
/// func.func @either(%flag: i1, %a: f32, %b: f32) -> f32 {
///   %chosen = scf.if %flag -> (f32) {
///     scf.yield %a : f32
///   } else {
///     scf.yield %b : f32
///   }
///   return %chosen : f32
/// }
/// ```
#[op(
    dialect(Scf),
    name = "if",
    format = "$condition (`->` custom<InParens>(type($results))^)? $then_region
              (`else` $else_region^)? attr-dict",
    impls(RecursiveEffects, RegionBranchOp)
)]
pub struct IfOp {
    condition: Operand<I1>,
    results: Vec<OpResult>,
    #[region(terminator(YieldOp))]
    then_region: Region<()>,
    #[region(terminator(YieldOp), blocks = 0..=1)]
    else_region: Region<()>,
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> Result {
        match self.else_region(ir).is_empty(ir) && !self.results(ir).is_empty() {
            true => Err(self.error(ir, "has results, so it needs an `else` region")),
            false => Ok(()),
        }
    }
}

impl RegionBranchOp for IfOp {
    fn passes_any_values(self, _: &Ir) -> bool {
        true
    }

    fn thread_values(self, ir: &mut Ir, inits: &[Value]) -> Vec<Vec<Value>> {
        if self.else_region(ir).is_empty(ir) {
            let block = self.else_region(ir).append_block(ir);
            YieldOp::create(&mut Builder::before(ir, *self).at(InsertPoint::End(block)), []);
        }
        xrcf_core::interfaces::thread_trailing_values(ir, *self, inits)
    }

    fn entry_edges<'a>(self, ir: &'a Ir, constants: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        let known = constants.first().and_then(|condition| (*condition)?.as_bool(ir));
        let sides = [(true, self.then_region(ir)), (false, self.else_region(ir))].into_iter();
        let edge = |(_, region): (bool, Region)| match region.is_empty(ir) {
            true => Edge::out_of(ir, *self, &[]),
            false => Edge::into_region(ir, region, &[], 0),
        };
        sides.filter(|side| known.is_none_or(|known| known == side.0)).map(edge).collect()
    }
}

/// Runs the region of the case that equals `arg`, or else the default one. What that region yields
/// becomes the results.
///
/// ```mlir
/// func.func @pick(%which: index, %a: i64, %b: i64) -> i64 {
///   %picked = scf.index_switch %which -> i64
///   case 3 {
///     scf.yield %a : i64
///   }
///   default {
///     scf.yield %b : i64
///   }
///   return %picked : i64
/// }
/// ```
#[op(
    dialect(Scf),
    name = "index_switch",
    format = "$arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $case_regions) `\\n`
              `` `default` $default_region",
    impls(RecursiveEffects, RegionBranchOp)
)]
pub struct IndexSwitchOp<Ts> {
    arg: Operand<Index>,
    cases: Attr<DenseArray<i64>>,
    results: OpResults<Ts>,
    #[region(terminator(YieldOp), yields(Ts))]
    default_region: Region<()>,
    #[region(terminator(YieldOp), yields(Ts))]
    case_regions: Vec<Region<()>>,
}

impl IndexSwitchOp {
    /// The region that runs when `arg` is `value`.
    pub fn region_for(self, ir: &Ir, value: i64) -> Region {
        let case = self.cases(ir).iter().position(|case| *case == value);
        case.map_or(self.default_region(ir), |case| self.case_regions(ir)[case])
    }
}

impl Verify for IndexSwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        let (cases, regions, mut seen) =
            (self.cases(ir), self.case_regions(ir).len(), HashSet::new());
        if cases.len() != regions {
            return Err(
                self.error(ir, format_args!("has {} `cases` for {regions} regions", cases.len()))
            );
        }
        match cases.iter().find(|case| !seen.insert(**case)) {
            Some(case) => Err(self.error(ir, format_args!("has the case {case} twice"))),
            None => Ok(()),
        }
    }
}

impl RegionBranchOp for IndexSwitchOp {
    fn passes_any_values(self, _: &Ir) -> bool {
        true
    }

    fn entry_edges<'a>(self, ir: &'a Ir, constants: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        let edge = |region: &Region| Edge::into_region(ir, *region, &[], 0);
        match constants.first().and_then(|arg| (*arg)?.as_i64(ir)) {
            Some(value) => vec![edge(&self.region_for(ir, value))],
            None => self.regions(ir).iter().map(edge).collect(),
        }
    }
}

/// `case 1 {..}`, any number of times, each on a new line.
struct Cases;

impl Directive for Cases {
    const FIRST: Tokens = Tokens::words(&["case"]);
    const OPTIONAL: bool = true;
    const CONTINUES: Tokens = Self::FIRST;
}

impl Cases {
    fn parse(parser: &mut OpParser<'_>) -> Result<(Vec<i64>, Vec<Region>)> {
        let (mut cases, mut regions) = (Vec::new(), Vec::new());
        while parser.eat_keyword("case") {
            cases.push(parser.integer()?);
            regions.push(parser.region(&[])?);
        }
        Ok((cases, regions))
    }

    fn print(printer: &mut OpPrinter<'_>, cases: Vec<i64>, regions: &[Region]) {
        for (case, region) in cases.into_iter().zip(regions) {
            printer.newline();
            printer.text("case ");
            printer.integer(case);
            printer.text(" ");
            printer.region(*region, Default::default());
        }
    }
}

/// Runs its region once. That lets code with several blocks stand where only one is allowed.
///
/// ```mlir
/// %same = scf.execute_region -> i32 no_inline {
///   scf.yield %value : i32
/// }
/// ```
#[op(
    dialect(Scf),
    name = "execute_region",
    format = "(`->` custom<ResultTypes>(type($results))^)? (`no_inline` $no_inline^)? $body attr-dict",
    impls(RecursiveEffects, RegionBranchOp)
)]
pub struct ExecuteRegionOp {
    no_inline: Flag,
    results: Vec<OpResult>,
    #[region(blocks = 1..)]
    body: Region<()>,
}

impl RegionBranchOp for ExecuteRegionOp {
    fn passes_any_values(self, _: &Ir) -> bool {
        true
    }

    fn entry_edges<'a>(self, ir: &'a Ir, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        vec![Edge::into_region(ir, self.body(ir), &[], 0)]
    }
}
