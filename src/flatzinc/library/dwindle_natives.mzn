% What reaches FlatZinc. Arrays arrive flat and numbered from 1, so a constraint whose values are
% positions is also told the number of the first.
predicate dwindle_all_different_except(array[int] of var int: x, int: exempt);
predicate dwindle_cardinality(array[int] of var int: x, array[int] of int: values, array[int] of var int: totals);
predicate dwindle_circuit(array[int] of var int: next, int: first);
predicate dwindle_count(array[int] of var int: x, int: value, var int: total);
predicate dwindle_cumulative(array[int] of var int: starts, array[int] of var int: durations,
                             array[int] of var int: demands, var int: capacity);
predicate dwindle_disjunctive(array[int] of var int: starts, array[int] of var int: durations);
predicate dwindle_inverse(array[int] of var int: f, int: f_first, array[int] of var int: g, int: g_first);
predicate dwindle_regular(array[int] of var int: x, set of int: symbols, array[int] of int: next, int: start,
                          set of int: accepting);
predicate dwindle_subcircuit(array[int] of var int: next, int: first);
predicate dwindle_table(array[int] of var int: x, array[int] of int: rows);

function int: dwindle_first(set of int: positions) = if card(positions) = 0 then 1 else min(positions) endif;

predicate dwindle_count_var(array[int] of var int: x, var int: y, var int: c) =
  if is_fixed(y) then dwindle_count(x, fix(y), c) else c = sum([bool2int(v = y) | v in x]) endif;
