% A set variable becomes one Boolean for each value that it may hold.
include "nosets.mzn";
