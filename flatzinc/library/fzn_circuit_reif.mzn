include "csp.mzn";

predicate fzn_circuit_reif(array [int] of var int: x, var bool: b) =
  csp_circuit_reif(csp_from_one(x, index_set(x)), b);
