include "csp.mzn";

predicate fzn_disjunctive(array [int] of var int: s, array [int] of var int: d) =
  forall (v in d) (v >= 0) /\ csp_cumulative(s, d, [1 | v in d], 1);
