% The global constraints that dwindle propagates itself.
%
% MiniZinc looks for each predicate fzn_NAME in a file of that name, so installing cuts this file up. An indented
% predicate goes with the one before it: the standard library has both in one file, and fails without either.

predicate fzn_all_different_int(array[int] of var int: x);
predicate fzn_alldifferent_except_0(array[int] of var int: x) = dwindle_all_different_except(x, 0);
predicate fzn_alldifferent_except(array[int] of var int: x, set of int: S) =
  if card(S) = 0 then all_different(x)
  elseif card(S) = 1 then dwindle_all_different_except(x, min(S))
  else dwindle_all_different_except([if v in S then min(S) else v endif | v in x], min(S)) endif;
  include "all_different.mzn";

predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
  if length(x) = 0 then card(index_set_1of2(t)) > 0 else dwindle_table(x, array1d(t)) endif;
predicate fzn_table_bool(array[int] of var bool: x, array[int, int] of bool: t) =
  if length(x) = 0 then card(index_set_1of2(t)) > 0
  else dwindle_table([bool2int(b) | b in x], [bool2int(b) | b in array1d(t)]) endif;

predicate fzn_regular(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F) =
  dwindle_regular(x, 1..S, array1d(d), q0, F);
predicate fzn_regular_set(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0,
                          set of int: F) =
  dwindle_regular(x, S, array1d(d), q0, F);
  predicate fzn_regular(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0,
                        set of int: F) =
    dwindle_regular(x, S, array1d(d), q0, F);
% MiniZinc 2.6 refuses these, and 2.10 loses the words that stray from the alphabet.
predicate fzn_regular_reif(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d, int: q0,
                           set of int: F, var bool: b) =
  dwindle_accepts(x, Q, 1..S, d, q0, F, b);
predicate fzn_regular_set_reif(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0,
                               set of int: F, var bool: b) =
  dwindle_accepts(x, Q, S, d, q0, F, b);
  predicate fzn_regular_reif(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0,
                             set of int: F, var bool: b) =
    dwindle_accepts(x, Q, S, d, q0, F, b);

% Each relation reads "c RELATION the number of times that y is in x".
predicate fzn_count_eq(array[int] of var int: x, var int: y, var int: c) =
  dwindle_count_var(x, y, c);
predicate fzn_count_neq(array[int] of var int: x, var int: y, var int: c) =
  let { var 0..length(x): total } in dwindle_count_var(x, y, total) /\ c != total;
predicate fzn_count_lt(array[int] of var int: x, var int: y, var int: c) =
  let { var 0..length(x): total } in dwindle_count_var(x, y, total) /\ c < total;
predicate fzn_count_leq(array[int] of var int: x, var int: y, var int: c) =
  let { var 0..length(x): total } in dwindle_count_var(x, y, total) /\ c <= total;
predicate fzn_count_gt(array[int] of var int: x, var int: y, var int: c) =
  let { var 0..length(x): total } in dwindle_count_var(x, y, total) /\ c > total;
predicate fzn_count_geq(array[int] of var int: x, var int: y, var int: c) =
  let { var 0..length(x): total } in dwindle_count_var(x, y, total) /\ c >= total;

% The closed forms are built on these by MiniZinc.
predicate fzn_global_cardinality(array[int] of var int: x, array[int] of int: cover, array[int] of var int: counts) =
  dwindle_cardinality(x, cover, counts);
predicate fzn_global_cardinality_low_up(array[int] of var int: x, array[int] of int: cover,
                                        array[int] of int: low, array[int] of int: high) =
  let { array[index_set(cover)] of var 0..length(x): totals }
  in forall(i in index_set(cover))(totals[i] in low[i]..high[i]) /\ dwindle_cardinality(x, cover, totals);

predicate fzn_lex_less_int(array[int] of var int: x, array[int] of var int: y);
predicate fzn_lex_lesseq_int(array[int] of var int: x, array[int] of var int: y);
predicate fzn_lex_less_bool(array[int] of var bool: x, array[int] of var bool: y);
predicate fzn_lex_lesseq_bool(array[int] of var bool: x, array[int] of var bool: y);

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: g) =
  dwindle_inverse(f, dwindle_first(index_set(f)), g, dwindle_first(index_set(g)));

% MiniZinc allows no node to follow itself, even if it is the only one.
predicate fzn_circuit(array[int] of var int: x) =
  length(x) != 1 /\ dwindle_circuit(x, dwindle_first(index_set(x)));
predicate fzn_subcircuit(array[int] of var int: x) = dwindle_subcircuit(x, dwindle_first(index_set(x)));

predicate fzn_cumulative(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r, var int: b) =
  dwindle_cumulative(s, d, r, b);
predicate fzn_disjunctive(array[int] of var int: s, array[int] of var int: d) = dwindle_disjunctive(s, d);
% Here not even a task of duration 0 may lie inside another.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  dwindle_disjunctive(s, d) /\
  forall(i in index_set(d) where lb(d[i]) <= 0, j in index_set(d) where j != i)(s[i] <= s[j] \/ s[j] + d[j] <= s[i]);

% A task that is absent demands nothing.
predicate fzn_cumulative_opt(array[int] of var opt int: s, array[int] of var int: d, array[int] of var int: r,
                             var int: b) =
  dwindle_cumulative([deopt(v) | v in s], d, [occurs(s[i]) * r[i] | i in index_set(s)], b);
predicate fzn_disjunctive_opt(array[int] of var opt int: s, array[int] of var int: d) =
  dwindle_cumulative([deopt(v) | v in s], d, [bool2int(occurs(v)) | v in s], 1);
predicate fzn_disjunctive_strict_opt(array[int] of var opt int: s, array[int] of var int: d) =
  dwindle_cumulative([deopt(v) | v in s], d, [bool2int(occurs(v)) | v in s], 1) /\
  forall(i in index_set(d) where lb(d[i]) <= 0, j in index_set(d) where j != i)(
    absent(s[i]) \/ absent(s[j]) \/ deopt(s[i]) <= deopt(s[j]) \/ deopt(s[j]) + d[j] <= deopt(s[i]));

% The standard decompositions, and what they imply along each axis, which cuts search many times over.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y, array[int] of var int: dx,
                    array[int] of var int: dy) =
  dwindle_side_by_side(x, dx, y, dy) /\ dwindle_side_by_side(y, dy, x, dx) /\
  forall(i, j in index_set(x) where i < j)(
    x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i]);
predicate fzn_diffn_nonstrict(array[int] of var int: x, array[int] of var int: y, array[int] of var int: dx,
                              array[int] of var int: dy) =
  dwindle_side_by_side(x, dx, y, dy) /\ dwindle_side_by_side(y, dy, x, dx) /\
  forall(i, j in index_set(x) where i < j)(
    dx[i] = 0 \/ dy[i] = 0 \/ dx[j] = 0 \/ dy[j] = 0 \/
    x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i]);
