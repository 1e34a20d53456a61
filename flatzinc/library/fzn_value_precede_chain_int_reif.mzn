include "csp.mzn";

predicate fzn_value_precede_chain_int_reif(
  array [int] of int: c,
  array [int] of var int: x,
  var bool: b
) =
  csp_value_precede_chain_int_reif(c, x, b);
