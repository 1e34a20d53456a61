include "csp.mzn";

predicate fzn_disjunctive_opt(array [int] of var opt int: s, array [int] of var int: d) =
  let { array [int] of var bool: present = [occurs(s[i]) /\ d[i] > 0 | i in index_set(s)] } in
  forall (v in d) (v >= 0) /\ csp_disjunctive_strict_opt([deopt(v) | v in s], d, present);
