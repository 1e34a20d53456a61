include "csp.mzn";

predicate fzn_seq_precede_chain_int(array [int] of var int: x) =
  forall (v in x) (v <= length(x)) /\ csp_value_precede_chain_int(csp_chain(x), x);
