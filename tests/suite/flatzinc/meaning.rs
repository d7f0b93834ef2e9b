//! What each predicate means, written without any of the solver's code.

/// A signature has a letter for each argument: `i` integer, `b` Boolean, `k` constant, `s` set,
/// and the capital for an array. `N` is integers, as many as in the array before.
pub(super) const TESTS: &[(&str, &str)] = &[
    ("int_eq", "ii"),
    ("int_ne", "ii"),
    ("int_le", "ii"),
    ("int_lt", "ii"),
    ("int_lin_eq", "KNk"),
    ("int_lin_ne", "KNk"),
    ("int_lin_le", "KNk"),
    ("bool_eq", "bb"),
    ("bool_le", "bb"),
    ("bool_lt", "bb"),
    ("bool_clause", "BB"),
    ("set_in", "is"),
];

/// Those without reified forms. `M` is Booleans as long as the array before, `T` is rows for it,
/// and `D` is the transitions of two states on two symbols.
pub(super) const OTHERS: &[(&str, &str)] = &[
    ("int_plus", "iii"),
    ("int_times", "iii"),
    ("int_div", "iii"),
    ("int_mod", "iii"),
    ("int_pow", "iii"),
    ("int_pow_fixed", "iki"),
    ("int_min", "iii"),
    ("int_max", "iii"),
    ("int_abs", "ii"),
    ("array_int_minimum", "iI"),
    ("array_int_maximum", "iI"),
    ("array_int_element", "iKi"),
    ("array_var_int_element", "iIi"),
    ("array_var_bool_element", "iBb"),
    ("bool_not", "bb"),
    ("bool_xor", "bb"),
    ("bool_xor", "bbb"),
    ("bool_and", "bbb"),
    ("bool_or", "bbb"),
    ("bool2int", "bi"),
    ("bool_clause", "BB"),
    ("array_bool_and", "Bb"),
    ("array_bool_or", "Bb"),
    ("array_bool_xor", "B"),
    ("bool_lin_eq", "KMi"),
    ("bool_lin_le", "KMk"),
    ("fzn_all_different_int", "I"),
    ("dwindle_all_different_except", "Ik"),
    ("dwindle_count", "Iki"),
    ("dwindle_cardinality", "IKN"),
    ("dwindle_table", "IT"),
    ("dwindle_regular", "ID"),
    ("fzn_lex_less_int", "II"),
    ("fzn_lex_lesseq_int", "II"),
    ("fzn_lex_less_bool", "BB"),
    ("dwindle_inverse", "IkNk"),
    ("dwindle_circuit", "Ik"),
    ("dwindle_subcircuit", "Ik"),
    ("dwindle_cumulative", "INNi"),
    ("dwindle_disjunctive", "IN"),
];

/// Every argument is a list: of one value if it is a scalar, and of its members if it is a set.
pub(super) fn holds(name: &str, arguments: &[Vec<i128>]) -> bool {
    let (last, others) = arguments.split_last().unwrap();
    if let Some(stem) = name.strip_suffix("_reif") {
        return holds(stem, others) == (last[0] == 1);
    } else if let Some(stem) = name.strip_suffix("_imp") {
        return holds(stem, others) || last[0] == 0;
    }
    let array = |position: usize| &arguments[position][..];
    let scalar = |position: usize| arguments.get(position).and_then(|values| values.first()).map_or(0, |&value| value);
    let (a, b, c) = (scalar(0), scalar(1), scalar(2));
    let sum = || array(0).iter().zip(array(1)).map(|(factor, value)| factor * value).sum::<i128>();
    let count = |value: i128| array(0).iter().filter(|&&other| other == value).count() as i128;
    let entry = |array: &[i128], position: i128| array.get(usize::try_from(position).ok()?).copied();
    match name {
        "int_eq" | "bool_eq" | "bool2int" => a == b,
        "int_ne" | "bool_not" => a != b,
        "int_le" | "bool_le" => a <= b,
        "int_lt" | "bool_lt" => a < b,
        "int_lin_eq" | "bool_lin_eq" => sum() == c,
        "int_lin_ne" => sum() != c,
        "int_lin_le" | "bool_lin_le" => sum() <= c,
        "set_in" => array(1).contains(&a),
        "int_plus" => a + b == c,
        "int_times" | "bool_and" => a * b == c,
        "int_div" => a.checked_div(b) == Some(c),
        "int_mod" => a.checked_rem(b) == Some(c),
        "int_pow" | "int_pow_fixed" => power(a, b) == Some(c),
        "int_min" => a.min(b) == c,
        "int_max" | "bool_or" => a.max(b) == c,
        "int_abs" => a.abs() == b,
        "array_int_minimum" => array(1).iter().min() == Some(&a),
        "array_int_maximum" => array(1).iter().max() == Some(&a),
        "array_int_element" | "array_var_int_element" | "array_var_bool_element" => entry(array(1), a - 1) == Some(c),
        "bool_xor" => a ^ b == if arguments.len() == 2 { 1 } else { c },
        "bool_clause" => array(0).contains(&1) || array(1).contains(&0),
        "array_bool_and" => (count(0) == 0) == (b == 1),
        "array_bool_or" => (count(1) > 0) == (b == 1),
        "array_bool_xor" => count(1) % 2 == 1,
        "fzn_all_different_int" => array(0).iter().all(|&value| count(value) == 1),
        "dwindle_all_different_except" => array(0).iter().all(|&value| value == b || count(value) == 1),
        "dwindle_count" => count(b) == c,
        "dwindle_cardinality" => array(1).iter().zip(array(2)).all(|(&value, &total)| count(value) == total),
        "dwindle_table" => array(1).chunks(array(0).len()).any(|row| row == array(0)),
        "dwindle_regular" => {
            let step = |state: i128, symbol: &i128| {
                let column = array(1).iter().position(|known| known == symbol)?;
                entry(array(2), 2 * (state - 1) + column as i128).filter(|&next| next != 0)
            };
            array(0).iter().try_fold(scalar(3), step).is_some_and(|state| array(4).contains(&state))
        }
        "fzn_lex_less_int" | "fzn_lex_less_bool" => array(0) < array(1),
        "fzn_lex_lesseq_int" => array(0) <= array(1),
        "dwindle_inverse" => (b..).zip(array(0)).all(|(i, &j)| entry(array(2), j - scalar(3)) == Some(i)),
        "dwindle_circuit" => {
            let path = std::iter::successors(Some(b), |&node| entry(array(0), node - b));
            let length = array(0).len();
            length == 0 || path.skip(1).take(length).position(|node| node == b) == Some(length - 1)
        }
        "dwindle_subcircuit" => {
            let visited: Vec<_> =
                (b..).zip(array(0)).filter(|&(node, &next)| node != next).map(|pair| pair.0).collect();
            let path = std::iter::successors(visited.first().copied(), |&node| entry(array(0), node - b));
            let trip: Vec<_> = path.skip(1).take(visited.len()).collect();
            visited.iter().all(|node| trip.contains(node))
        }
        "dwindle_cumulative" => {
            let tasks = || array(0).iter().zip(array(1)).zip(array(2));
            let load = |time| {
                tasks()
                    .filter(|&((&start, duration), _)| (start..start + duration).contains(time))
                    .map(|task| task.1)
                    .sum::<i128>()
            };
            arguments[1..].iter().flatten().all(|&amount| amount >= 0)
                && array(0).iter().all(|time| load(time) <= scalar(3))
        }
        "dwindle_disjunctive" => {
            holds("dwindle_cumulative", &[arguments, &[vec![1; array(0).len()], vec![1]]].concat())
        }
        _ => panic!("{name} has no meaning here"),
    }
}

fn power(base: i128, exponent: i128) -> Option<i128> {
    let size = match base {
        -1..=1 => Some(base.pow(if exponent == 0 { 0 } else { 2 + exponent.rem_euclid(2) as u32 })),
        _ => base.checked_pow(exponent.abs().min(200) as u32),
    };
    if exponent >= 0 { size } else { size.map_or(Some(0), |size| 1_i128.checked_div(size)) }
}
