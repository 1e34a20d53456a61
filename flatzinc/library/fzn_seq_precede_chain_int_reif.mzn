include "csp.mzn";

predicate fzn_seq_precede_chain_int_reif(array [int] of var int: x, var bool: b) =
  b <-> (forall (v in x) (v <= length(x)) /\ csp_value_precede_chain_int(csp_chain(x), x));
