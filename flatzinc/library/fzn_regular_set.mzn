include "csp.mzn";

predicate fzn_regular_set(
  array [int] of var int: x,
  int: Q,
  set of int: S,
  array [int, int] of int: d,
  int: q0,
  set of int: F
) =
  csp_regular(csp_from_one(x, S), Q, max(S) - min(S) + 1, csp_moves(Q, S, d), q0, F);

% The standard library's file has this older name too, and its other files call it.
predicate fzn_regular(
  array [int] of var int: x,
  int: Q,
  set of int: S,
  array [int, int] of int: d,
  int: q0,
  set of int: F
) =
  fzn_regular_set(x, Q, S, d, q0, F);
