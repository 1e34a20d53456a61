include "csp.mzn";

predicate fzn_disjunctive_strict_opt(array [int] of var opt int: s, array [int] of var int: d) =
  forall (v in d) (v >= 0) /\
  csp_disjunctive_strict_opt([deopt(v) | v in s], d, [occurs(v) | v in s]);
