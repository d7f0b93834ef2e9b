//! A final status holds over all the integers, though the engine has 32 bits.

use dwindle::Rng;
use dwindle::flatzinc::{Cause, Error, Instance, Runner};

use super::meaning::holds;
use super::{COMPLETE, UNKNOWN, UNSATISFIABLE, run, split};

/// The status, and the log.
fn ending(constraints: &str, goal: &str) -> (String, String) {
    let file = format!(
        "var int: x :: output_var;\nvar int: y;\nvar int: z; var bool: b; var bool: c; var 0..100: n :: output_var;
        constraint {}; solve {goal};",
        constraints.replace("; ", "; constraint ")
    );
    let (output, log) = run(Runner::new().all_solutions(true), &file);
    (split(&output).1, log)
}

#[test]
fn a_status_that_holds_is_given() {
    for (constraints, goal, status) in [
        // The constraints keep the variables within range.
        ("int_times(x,x,y); int_le(y,10); int_eq(z,0)", "satisfy", COMPLETE),
        ("int_abs(x,y); int_lin_le([2],[y],7)", "maximize x", COMPLETE),
        ("int_div(x,3,y); set_in(y,1..2)", "satisfy", COMPLETE),
        ("int_pow(2,x,y); set_in(y,1..99)", "satisfy", COMPLETE),
        ("int_lt(x,0); int_lt(0,x)", "satisfy", UNSATISFIABLE),
        ("int_lin_eq([2,2],[x,y],1)", "satisfy", UNSATISFIABLE),
        // Any better solution would be within range.
        ("int_le(4,x); int_le(x,y)", "minimize y", COMPLETE),
        ("int_le(35,x); int_div(x,10,y)", "minimize y", COMPLETE),
        ("int_le(0,x); int_le(0,y); dwindle_disjunctive([x,y],[3,4]); int_max(x,y,z)", "minimize z", COMPLETE),
        ("int_le(0,x); int_lin_eq_reif([1],[x],3000000000,false)", "minimize x", COMPLETE),
        // Each case keeps them within range.
        ("int_eq_reif(x,7,b); int_eq_reif(x,10,c); bool_clause([b,c],[])", "minimize x", COMPLETE),
        ("int_eq_reif(x,7,b); int_eq_reif(x,-9,c); bool_clause([b,c],[]); int_times(x,x,y)", "maximize y", COMPLETE),
        // A solution beyond would have a twin within range.
        ("int_eq(x,y); fzn_all_different_int([x,y,z])", "satisfy", UNSATISFIABLE),
        ("int_lin_eq([1,-1],[x,y],5); int_lin_le([1,-1,1],[y,x,n],0); int_max(x,y,z)", "maximize n", COMPLETE),
        // The values beyond make no difference.
        ("int_le(n,x); int_le(x,y)", "maximize n", COMPLETE),
        ("int_le(n,x); int_times(x,x,y); int_mod(n,7,0)", "maximize n", COMPLETE),
        ("int_lt(x,y); bool_xor(b,c); bool_eq(b,c)", "satisfy", UNSATISFIABLE),
        ("set_in(x,1..2); int_lin_le([1000,-1],[n,y],0); int_ne(y,z)", "satisfy", COMPLETE),
    ] {
        assert_eq!(ending(constraints, goal), (status.into(), String::new()), "{constraints}");
    }
}

#[test]
fn a_status_that_does_not_hold_is_withheld_and_the_variable_is_named() {
    for (constraints, goal, status, named) in [
        ("int_lin_le([100000000,-1],[n,x],0); int_eq(y,0)", "maximize n", "", "`x` (line 1)"),
        ("int_lin_le([1,-1,100000000],[y,x,n],0)", "maximize n", "", "(line"),
        ("int_le(x,4); int_eq(y,0)", "minimize x", "", "`x` (line 1)"),
        ("int_le(2147483640,x); int_eq(y,0)", "maximize x", "", "`x` (line 1)"),
        ("int_le(2147483640,x); int_eq(y,0)", "satisfy", "", "`x` (line 1)"),
        ("set_in(x,{3,50000}); int_times(x,x,y)", "satisfy", "", "`y` (line 2)"),
        ("int_eq(x,0); int_lin_le([100000000,-1],[n,y],0)", "satisfy", "", "`y` (line 2)"),
        ("set_in(x,{-50000,50000}); int_times(x,x,y)", "satisfy", UNKNOWN, "`y` (line 2)"),
        (
            "int_le_reif(50000,x,b); int_le_reif(x,-50000,c); bool_or(b,c,true); int_times(x,x,y)",
            "satisfy",
            UNKNOWN,
            "`y`",
        ),
        ("int_le(2147483647,x); int_le(2147483647,y); fzn_all_different_int([x,y])", "satisfy", UNKNOWN, "`x`"),
        ("set_in(y,{3,4}); int_lin_eq_reif([1,-1000000000],[x,y],0,b); bool_clause([b],[])", "satisfy", UNKNOWN, "`x`"),
    ] {
        let (ending, log) = ending(&format!("{constraints}; int_eq(z,0)"), goal);
        assert!(ending == status && log.contains("declare bounds for") && log.contains(named), "{constraints}: {log}");
    }
}

/// A name, and a letter for each argument: `i` an integer, `I` two, `b` a Boolean, `k` a constant, `K` two
/// coefficients, `p` a position and `s` a set.
const CALLS: &str = "int_eq:ii int_ne:ii int_le:ii int_lt:ii int_lin_eq:KIk int_lin_ne:KIk int_lin_le:KIk set_in:is \
    int_eq_reif:iib int_ne_reif:iib int_le_reif:iib int_lin_eq_reif:KIkb int_lin_le_reif:KIkb int_lin_le_imp:KIkb \
    int_lin_ne_imp:KIkb set_in_reif:isb int_plus:iii int_times:iii int_div:iii int_mod:iii int_pow:iii int_min:iii \
    int_max:iii int_abs:ii array_int_maximum:iI array_int_element:pKi array_var_int_element:pIi dwindle_count:Iki \
    fzn_all_different_int:I dwindle_all_different_except:Ik dwindle_cardinality:IKI dwindle_table:IK \
    fzn_lex_less_int:II dwindle_cumulative:IIIi dwindle_disjunctive:II";

/// The values of the unbounded variables in a planted solution.
const PLANTED: [i128; 12] = [0, 1, -1, 2, 3, 1 << 16, -(1 << 16), 1 << 31, 1 << 32, -(1 << 32), (1 << 32) + 1, 3 << 62];

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.below(options.len() as u64) as usize]
}

/// A random constraint, if it accepts the values of `x`, `y`, `z`, `n` and `b`.
fn constraint_that_accepts(values: [i128; 5], rng: &mut Rng) -> Option<String> {
    let (name, signature) = pick(rng, &CALLS.split_whitespace().collect::<Vec<_>>()).split_once(':').unwrap();
    let mut term = |letter: char| match (letter, rng.below(5) as usize) {
        ('i' | 'I', index @ 0..4) => (["x", "y", "z", "n"][index].to_string(), values[index]),
        ('b', _) => ("b".into(), values[4]),
        ('p', _) => ("n".into(), values[3]),
        _ => {
            let value = pick(rng, &[-1, 0, 1, 1, 2, 1 << 16, i32::MAX.into(), i32::MIN.into()]);
            (value.to_string(), value)
        }
    };
    let (mut texts, mut arguments) = (Vec::new(), Vec::new());
    for letter in signature.chars() {
        let (words, numbers): (Vec<_>, Vec<_>) =
            (0..if "IKs".contains(letter) { 2 } else { 1 }).map(|_| term(letter)).unzip();
        texts.push(match letter {
            'I' | 'K' => format!("[{}]", words.join(",")),
            's' => format!("{{{}}}", words.join(",")),
            _ => words.concat(),
        });
        arguments.push(numbers);
    }
    let overflows = name == "int_times" && arguments[0][0].checked_mul(arguments[1][0]).is_none();
    (!overflows && holds(name, &arguments)).then(|| format!("constraint {name}({});\n", texts.join(",")))
}

/// Set `PROPTEST_CASES` for a longer run.
#[test]
fn no_status_denies_a_planted_solution() {
    let cases = std::env::var("PROPTEST_CASES").map_or(300, |cases| cases.parse().unwrap());
    let (mut given, mut withheld) = (0, 0);
    for seed in 0..cases {
        let rng = &mut Rng::new(seed);
        let [x, y, z] = [(); 3].map(|()| pick(rng, &PLANTED));
        let [n, b] = [4, 2].map(|count| i128::from(rng.below(count)));
        let mut text = "var int: x; var int: y; var int: z; var 0..3: n :: output_var; var bool: b;\n".to_string();
        text.extend(std::iter::repeat_with(|| constraint_that_accepts([x, y, z, n, b], rng)).flatten().take(3));
        // Few values within range keep the searches short, and make the others matter.
        for (name, value) in [("x", x), ("y", y), ("z", z)] {
            let (low, high) = match i32::try_from(value) {
                Ok(_) => (Some(value - 1), Some(value + 1)),
                Err(_) if value > 0 => (Some(i128::from(i32::MAX) - 1), None),
                Err(_) => (None, Some(i128::from(i32::MIN) + 1)),
            };
            text.extend(low.map(|low| format!("constraint int_le({low},{name});\n")));
            text.extend(high.map(|high| format!("constraint int_le({name},{high});\n")));
        }
        for (goal, name, planted, sign) in
            [("satisfy", "n", n, 0), ("maximize n", "n", n, 1), ("minimize x", "x", x, -1), ("maximize y", "y", y, 1)]
        {
            let shown = text.replacen(&format!(": {name};"), &format!(": {name} :: output_var;"), 1);
            let file = format!("{shown}solve {goal};");
            if let Err(Error::Item { cause: Cause::ForcedOutOfRange, .. }) = file.parse::<Instance>() {
                assert!([x, y, z].iter().any(|&value| i32::try_from(value).is_err()), "seed {seed}:\n{file}");
                continue;
            }
            let (output, _) = run(Runner::new().all_solutions(true), &file);
            if [UNKNOWN, ""].contains(&&*split(&output).1) {
                withheld += 1;
                continue;
            }
            given += 1;
            let values =
                output.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(" = ")?.strip_suffix(';'));
            let covers = |value: i128| value == planted || sign * value > sign * planted;
            assert!(values.map(|value| value.parse().unwrap()).any(covers), "seed {seed}:\n{file}\n{output}");
        }
    }
    assert!(given > cases / 2 && withheld > cases / 3, "{given} statuses were given, and {withheld} withheld");
}
