include "csp.mzn";

predicate fzn_disjunctive_strict(array [int] of var int: s, array [int] of var int: d) =
  forall (v in d) (v >= 0) /\ csp_disjunctive_strict(s, d);
