include "csp.mzn";

predicate fzn_inverse(array [int] of var int: f, array [int] of var int: invf) =
  csp_inverse(csp_from_one(f, index_set(invf)), csp_from_one(invf, index_set(f)));
