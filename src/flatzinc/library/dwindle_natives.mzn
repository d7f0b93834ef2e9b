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

% Whether the automaton accepts x. State 0 has rejected.
predicate dwindle_accepts(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0,
                          set of int: F, var bool: b) =
  let { array[int] of var int: word = array1d(x); array[0..length(x)] of var 0..Q: state }
  in state[0] = q0 /\ (b <-> state[length(x)] in F) /\
     forall(i in 1..length(x))(
       state[i] = if state[i - 1] > 0 /\ word[i] in S then d[state[i - 1], word[i]] else 0 endif);

% Rectangles that do not overlap are tasks along x, and those at one x together need no more than all reach along y.
predicate dwindle_side_by_side(array[int] of var int: x, array[int] of var int: dx, array[int] of var int: y,
                               array[int] of var int: dy) =
  if length(x) < 3 \/ exists(v in array1d(dx) ++ array1d(y) ++ array1d(dy))(not has_bounds(v)) then true
  elseif min(lb_array(dx), lb_array(dy)) < 0 \/ max(ub_array(y), -lb_array(y)) + ub_array(dy) >= pow(2, 30) then true
  else dwindle_cumulative(x, dx, dy, max([y[i] + dy[i] | i in index_set(y)]) - lb_array(y)) endif;
