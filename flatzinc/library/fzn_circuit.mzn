include "csp.mzn";

predicate fzn_circuit(array [int] of var int: x) =
  csp_circuit(csp_from_one(x, index_set(x)));
