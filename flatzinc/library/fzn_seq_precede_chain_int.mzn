include "csp.mzn";

% A list has no room for a chain longer than itself.
predicate fzn_seq_precede_chain_int(array [int] of var int: x) =
  let {
    int: last = max([0] ++ [if has_bounds(v) then min(ub(v), length(x)) else length(x) endif | v in x]);
  } in
  forall (v in x) (v <= last) /\ csp_value_precede_chain_int([v | v in 1..last], x);
