include "csp.mzn";

predicate fzn_value_precede_int_reif(int: s, int: t, array [int] of var int: x, var bool: b) =
  csp_value_precede_chain_int_reif([s, t], x, b);
