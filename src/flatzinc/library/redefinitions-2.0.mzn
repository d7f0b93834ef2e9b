predicate bool_clause_reif(array[int] of var bool: positive, array[int] of var bool: negative, var bool: holds);
predicate array_int_maximum(var int: greatest, array[int] of var int: x);
predicate array_int_minimum(var int: least, array[int] of var int: x);

% MiniZinc needs these declared. The solver refuses floats.
predicate array_float_maximum(var float: greatest, array[int] of var float: x);
predicate array_float_minimum(var float: least, array[int] of var float: x);
