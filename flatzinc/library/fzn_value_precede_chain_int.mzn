include "csp.mzn";

predicate fzn_value_precede_chain_int(array [int] of int: c, array [int] of var int: x) =
  csp_value_precede_chain_int(c, x);
