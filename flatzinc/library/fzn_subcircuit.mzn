include "csp.mzn";

predicate fzn_subcircuit(array [int] of var int: x) =
  csp_subcircuit(csp_from_one(x, index_set(x)));
