include "csp.mzn";

predicate fzn_subcircuit_reif(array [int] of var int: x, var bool: b) =
  csp_subcircuit_reif(csp_from_one(x, index_set(x)), b);
