//! The ops that compute values, make references, or change variables.

use xrcf_core::prelude::*;

use super::function::Lowering;
use super::memory::Place;
use crate::calc::{Formula, Inputs, Lane, Math, functions};
use crate::ops::*;
use crate::types::{component_count, components, value_type};
use crate::{Components, evaluate};

impl Lowering<'_> {
    pub fn expression(&mut self, op: Op) -> Result {
        if let Some(place) = self.place(op) {
            self.places.insert(op.result(self.ir(), 0), place);
            return Ok(());
        }
        let lanes = self
            .lanes(op)
            .ok_or_else(|| op.error(self.ir(), "cannot be lowered as part of a shader"))?;
        if let Some(&result) = op.results(self.ir()).first() {
            self.values.insert(result, lanes);
        }
        Ok(())
    }

    /// The result of `op`, if that is a reference.
    fn place(&mut self, op: Op) -> Option<Place> {
        let ir = self.ir();
        if let Some(variable) = op.get::<VariableOp>(ir) {
            let size = component_count(ir, value_type(ir, variable.result(ir).ty(ir)));
            return Some(self.emit.allocate(size as usize));
        }
        if let Some(address) = op.get::<AddressOfOp>(ir) {
            return Some(Place::new(self.state, self.layout.offset_of(address.global(ir))?));
        }
        let whole = self.places.get(*op.operands(ir).first()?)?;
        if let Some(access) = op.cast::<dyn FixedAccess>(ir) {
            return Some(whole.select(access.selection(ir)));
        }
        let (index, part) = (op.get::<IndexOp>(ir)?.index(ir), indexed_part(ir, op));
        Some(self.emit.index(whole, part, self.values[index][0]))
    }

    fn lanes(&mut self, op: Op) -> Option<Vec<Lane>> {
        let ir = self.ir();
        let constant =
            |value: &Components| value.scalars.iter().copied().map(Lane::Constant).collect();
        Some(if op.is::<ConstantOp>(ir) || op.is::<ArrayLengthOp>(ir) {
            constant(evaluate(ir, op.result(ir, 0))?)
        } else if let Some(undefined) = op.get::<UndefinedOp>(ir) {
            constant(&Components::zero(ir, undefined.result(ir).ty(ir)))
        } else if let Some(computation) = op.cast::<dyn Computation>(ir) {
            self.compute(op, computation.formula())
        } else if op.is::<LoadOp>(ir) || op.is::<CommaOp>(ir) {
            self.read(op.operand(ir, 0))
        } else if op.is::<InitializeOp>(ir) || op.is::<AssignOp>(ir) {
            self.write(op.operand(ir, 0), self.values[op.operand(ir, 1)].clone())
        } else if let Some(assignment) = op.get::<CompoundAssignOp>(ir) {
            let target = assignment.target(ir);
            let new = self.compute(op, assignment.operation(ir).formula());
            self.write(target, new)
        } else if let Some(increment) = op.get::<IncrementOp>(ir) {
            self.count(increment.target(ir), increment.fixity(ir), 1)
        } else if let Some(decrement) = op.get::<DecrementOp>(ir) {
            self.count(decrement.target(ir), decrement.fixity(ir), -1)
        } else if let Some(modf) = op.get::<ModfOp>(ir) {
            let target = modf.target(ir);
            let whole = self.compute(op, |i| i.each(|[x, _]| x.math(Math::Trunc)));
            self.write(target, whole);
            self.compute(op, |i| i.each(|[x, _]| functions::signed_fraction(x)))
        } else if op.is::<DfdxOp>(ir) {
            self.each(op, |this, x| this.difference(x, ACROSS))
        } else if op.is::<DfdyOp>(ir) {
            self.each(op, |this, x| this.difference(x, UPWARDS))
        } else if op.is::<FwidthOp>(ir) {
            self.each(op, |this, x| {
                let slopes = [ACROSS, UPWARDS].map(|direction| this.difference(x, direction));
                this.emit.apply(slopes, |[across, upwards]| across.abs() + upwards.abs())
            })
        } else {
            return None;
        })
    }

    /// The components of a value, or those that a reference holds now.
    fn read(&mut self, value: Value) -> Vec<Lane> {
        let Some(place) = self.places.get(value) else { return self.values[value].clone() };
        let elements = components(self.ir(), value_type(self.ir(), value.ty(self.ir())));
        self.emit.load(place, &elements)
    }

    fn write(&mut self, target: Value, lanes: Vec<Lane>) -> Vec<Lane> {
        self.emit.store(&self.places[target], &lanes, self.active);
        lanes
    }

    /// Applies `formula` to the operands of `op`, reading those that are references.
    fn compute(&mut self, op: Op, formula: Formula) -> Vec<Lane> {
        let operands = op.operands(self.ir()).to_vec().into_iter();
        let operands: Vec<_> =
            operands.map(|it| (value_type(self.ir(), it.ty(self.ir())), self.read(it))).collect();
        self.emit.calculate(|ir, calculator| formula(&Inputs::new(ir, op, calculator, operands)))
    }

    /// Maps the components of the first operand of `op`.
    fn each(&mut self, op: Op, mut map: impl FnMut(&mut Self, Lane) -> Lane) -> Vec<Lane> {
        self.read(op.operand(self.ir(), 0)).into_iter().map(|lane| map(self, lane)).collect()
    }

    fn count(&mut self, target: Value, fixity: Fixity, by: i64) -> Vec<Lane> {
        let old = self.read(target);
        let new = old.iter().map(|&lane| self.emit.apply([lane], |[num]| num + by)).collect();
        let new = self.write(target, new);
        if fixity == Fixity::Pre { new } else { old }
    }

    fn difference(&mut self, lane: Lane, direction: Direction) -> Lane {
        let ends = direction.map(|sources| self.emit.shuffle(lane, sources));
        self.emit.apply(ends, |[from, to]| to - from)
    }
}

/// For each pixel of a quad, the pixel that a difference starts at, and the one that it ends at.
type Direction = [[i32; 4]; 2];
const ACROSS: Direction = [[0, 0, 2, 2], [1, 1, 3, 3]];
const UPWARDS: Direction = [[0, 1, 0, 1], [2, 3, 2, 3]];
