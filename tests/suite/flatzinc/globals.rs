//! A small model for each global of the solver library, to be held against the standard decomposition.

/// The file to include, the constraint, and how the name of something in the FlatZinc must begin.
type Case = (&'static str, &'static str, &'static str);

pub(super) const CASES: &[Case] = &[
    ("all_different", "all_different(x) :: domain", "fzn_all_different_int"),
    ("all_different", "all_different(x) :: bounds", "fzn_all_different_int"),
    ("alldifferent_except_0", "alldifferent_except_0(x)", "dwindle_all_different_except"),
    ("alldifferent_except", "alldifferent_except(x, {2})", "dwindle_all_different_except"),
    ("alldifferent_except", "alldifferent_except(x, {1, 3})", "dwindle_all_different_except"),
    ("alldifferent_except", "alldifferent_except(x, {})", "fzn_all_different_int"),
    ("table", "table(y, [| 0, 1, 2 | 2, 2, 1 | 3, 0, 0 | 1, 1, 9 |])", "dwindle_table"),
    ("table", "table([x[0] > 1, x[1] > 2], [| true, false | false, true |])", "dwindle_table"),
    ("regular", "regular(y, 2, 3, [| 1, 2, 0 | 2, 0, 1 |], 1, {2})", "dwindle_regular"),
    ("regular", "regular(x, 2, 0..2, array2d(1..2, 0..2, [| 1, 2, 0 | 2, 0, 1 |]), 2, {1})", "dwindle_regular"),
    ("count", "count(y, 2, x[3])", "dwindle_count"),
    ("count", "count(y, x[0], x[3])", "int_eq_reif"),
    ("count_neq", "count_neq(y, 2, x[3])", "dwindle_count"),
    ("count_lt", "count_lt(y, 2, x[3])", "dwindle_count"),
    ("count_leq", "count_leq(y, 2, 2)", "dwindle_count"),
    ("count_gt", "count_gt(y, 2, x[3])", "dwindle_count"),
    ("count_geq", "count_geq(y, 2, x[3])", "dwindle_count"),
    ("global_cardinality", "global_cardinality(y, [1, 3], [x[3], x[0]])", "dwindle_cardinality"),
    ("global_cardinality_closed", "global_cardinality_closed(y, [1, 3], [x[3], x[0]])", "dwindle_cardinality"),
    ("globals", "global_cardinality(x, [1, 2], [1, -1], [2, 1])", "dwindle_cardinality"),
    ("globals", "global_cardinality_closed(x, [1, 2], [1, 0], [2, 3])", "dwindle_cardinality"),
    ("lex_less", "lex_less([x[0], x[1]], [x[2], x[3], 0])", "fzn_lex_less_int"),
    ("lex_greatereq", "lex_greatereq([x[0], x[1]], [x[2], x[3]])", "fzn_lex_lesseq_int"),
    ("lex_less", "lex_less([x[0] > 0, x[1] > 1], [x[2] > 1, x[3] > 0])", "fzn_lex_less_bool"),
    ("inverse", "inverse(array1d(0..1, [x[0], x[1]]), array1d(2..3, [x[2], x[3]]))", "dwindle_inverse"),
    ("circuit", "circuit(x)", "dwindle_circuit"),
    ("circuit", "circuit(y)", "dwindle_circuit"),
    ("subcircuit", "subcircuit(x)", "dwindle_subcircuit"),
    ("subcircuit", "subcircuit(y)", "dwindle_subcircuit"),
    ("cumulative", "cumulative(y, [2, 1, 2], [1, 2, 2], 3)", "dwindle_cumulative"),
    ("cumulative", "cumulative([x[0], 1, 2], [2, x[1], 2], [1, 2, x[2]], x[3])", "dwindle_cumulative"),
    ("disjunctive", "disjunctive(y, [1, x[3], 2])", "dwindle_disjunctive"),
    ("disjunctive_strict", "disjunctive_strict(y, [0, x[3], 2])", "dwindle_disjunctive"),
    ("cumulative_opt", "cumulative([maybe, x[1], x[2]], [2, 1, 2], [1, 2, 2], 3)", "dwindle_cumulative"),
    ("disjunctive_opt", "disjunctive([maybe, x[1], 1], [2, x[2], 1])", "dwindle_cumulative"),
    ("disjunctive_strict_opt", "disjunctive_strict([maybe, x[1], 1], [2, x[2], 1])", "dwindle_cumulative"),
    ("diffn", "diffn(y, [x[3], 1, 2], [2, 1, 2], [1, x[3], 2])", "dwindle_cumulative"),
    ("diffn_nonstrict", "diffn_nonstrict(y, [x[3], 1, 0], [2, 1, 2], [1, x[3], 3])", "dwindle_cumulative"),
    (
        "globals",
        "cumulative(y, [2, 1, 2], [1, 2, 1], x[3]) /\\ cumulative(y, [2, 1, 2], [1, 2, 1], x[0] + 1)",
        "dwindle_cum",
    ),
    ("globals", "max(y) = x[3]", "array_int_maximum"),
    ("globals", "min(y) = x[3]", "array_int_minimum"),
    ("globals", "pow(x[0], 3) = 8 * x[1]", "int_pow"),
    // Reified globals, and those that we lack, decompose.
    ("globals", "all_different(x) xor lex_less(y, [2, x[3], 1]) xor count(y, 1) > x[3]", "int_"),
    ("table", "table(y, [| 0, 1, 2 | 2, 2, 1 |]) \\/ x[3] = 1", "dwindle_table"),
    ("regular", "x[3] = 1 -> regular(y, 2, 0..2, array2d(1..2, 0..2, [| 1, 2, 0 | 2, 0, 1 |]), 2, {1})", "int_"),
    ("globals", "increasing(x)", "int_"),
    ("globals", "cumulative(y, [2, 1, 2], [1, 2, 2], 3) xor disjunctive(y, [1, 1, x[3]])", "int_"),
];

/// The standard library of MiniZinc 2.6 refuses these.
pub(super) const NEWER_CASES: &[Case] = &[
    ("regular", "not regular(y, 2, 1..2, [| 1, 2 | 2, 0 |], 1, {2})", "int_"),
    ("regular", "not regular(y, 2, 0..1, array2d(1..2, 0..1, [1, 2, 2, 0]), 1, {2})", "int_"),
];

/// Each model, and a text that its FlatZinc must hold.
pub(super) fn models(cases: &[Case]) -> impl Iterator<Item = (String, String)> {
    cases.iter().map(|(file, constraint, native)| {
        let maybe = "var opt 1..3: maybe; constraint if x[0] = 0 then absent(maybe) else maybe = x[0] endif;";
        let model = format!(
            "include \"{file}.mzn\"; array [0..3] of var 0..3: x; array [1..3] of var int: y = [x[0], x[1], x[2]];
            {} constraint {constraint}; solve satisfy; output [show(x)];",
            if constraint.contains("maybe") { maybe } else { "" }
        );
        (model, format!("constraint {native}"))
    })
}
