% A set variable becomes one Boolean for each value between its least and its greatest.
include "nosets.mzn";
