include "csp.mzn";

predicate fzn_regular_set_reif(
  array [int] of var int: x,
  int: Q,
  set of int: S,
  array [int, int] of int: d,
  int: q0,
  set of int: F,
  var bool: b
) =
  csp_regular_reif(csp_from_one(x, S), Q, max(S) - min(S) + 1, csp_moves(Q, S, d), q0, F, b);

predicate fzn_regular_reif(
  array [int] of var int: x,
  int: Q,
  set of int: S,
  array [int, int] of int: d,
  int: q0,
  set of int: F,
  var bool: b
) =
  fzn_regular_set_reif(x, Q, S, d, q0, F, b);
