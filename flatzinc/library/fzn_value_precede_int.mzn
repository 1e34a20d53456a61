include "csp.mzn";

predicate fzn_value_precede_int(int: s, int: t, array [int] of var int: x) =
  csp_value_precede_chain_int([s, t], x);
