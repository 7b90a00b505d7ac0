use xrcf_core::prelude::*;

#[dialect(name = "toy", ops(AddOp, DivRemOp, ScaleOp))]
struct Toy;

#[op(dialect(Toy), name = "add")]
struct AddOp<T> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    sum: OpResult<T>,
}

#[op(dialect(Toy), name = "divrem")]
struct DivRemOp<T> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    quotient: OpResult<T>,
    remainder: OpResult<T>,
}

#[op(dialect(Toy), name = "scale")]
struct ScaleOp<T> {
    input: Operand<T>,
    factor: Attr<i64>,
    result: OpResult<T>,
}

mod syntax {
    use super::*;

    rewrites! {
        fn add_rules;

        AddOp { lhs: x } => x;

        no_op: x => x;

        no_arrow: AddOp { lhs: x } -> x;

        twice: AddOp { lhs: x } => x;
        twice: AddOp { rhs: x } => x;

        field_twice: AddOp { lhs: x, lhs: y } => x;

        odd_constant: AddOp { lhs: x, rhs: const "zero" } => x;

        hides_ir: AddOp { lhs: ir } => ir;

        picks_at_the_root: DivRemOp { lhs: x }.quotient => x;

        self_at_the_root: Self { lhs: x } => x;

        builds_either: AddOp { lhs, rhs } => AddOp | DivRemOp { lhs, rhs };

        list_of_results: DivRemOp { lhs, rhs } => [lhs, rhs];

        too_early: AddOp { lhs, rhs } => {
            let new = AddOp { lhs, rhs };
            let lhs = new;
            ScaleOp { input: new, factor: (new.index(ir) + lhs.index(ir)) as i64 }
        };

        two_names: AddOp { lhs } => {
            let (a, b) = const 1;
            lhs
        };

        fold builds: AddOp { lhs: x, rhs: x } => ScaleOp { input: x, factor: 2 };

        fold names_a_constant: AddOp {} => {
            let zero = const 0;
            zero
        };

        fold leaves_one_out: DivRemOp { lhs, rhs: const 1 } => (lhs, _);

        fold before: AddOp { lhs: x @ original type _ } => x;

        inner_before: AddOp { lhs: AddOp { lhs: x @ original type _ } } => x;

        method_of_struct: AddOp { lhs } => ScaleOp { input: lhs, factor: Two {}.value() };

        fn add_rules_again;
    }

    fn uses_the_rules() {
        let mut patterns = PatternSet::new();
        add_rules(patterns.add(field_twice));
    }
}

rewrites! {
    misspelt: AddOp { lhs: x, rsh: const 0 } => x;

    unbound: AddOp { lhs: x, rhs: x } => y;

    attribute_as_value: ScaleOp { input, factor: const 1 } => input;

    value_as_attribute: ScaleOp { input } => ScaleOp { input, factor: input };

    same_name_for_both: ScaleOp { input: x, factor: x } => x;

    not_a_constant: AddOp { lhs, rhs: const _: String } => lhs;

    no_constant_for_it: AddOp {} => const "zero";

    field_left_out: AddOp { lhs: x, rhs: x } => ScaleOp { input: x };

    guard_is_no_test: ScaleOp { input, factor } if factor => input;

    which_result: AddOp { lhs: DivRemOp { lhs: x } } => x;

    which_new_result: AddOp { lhs, rhs } => AddOp { lhs: DivRemOp { lhs, rhs }, rhs };

    too_few: DivRemOp { lhs, rhs: const 1 } => lhs;

    too_many: AddOp { lhs, rhs } => (lhs, rhs);

    other_count: DivRemOp { lhs, rhs } => AddOp { lhs, rhs };
}

fn main() {}
