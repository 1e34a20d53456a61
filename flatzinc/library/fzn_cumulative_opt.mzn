include "csp.mzn";

predicate fzn_cumulative_opt(
  array [int] of var opt int: s,
  array [int] of var int: d,
  array [int] of var int: r,
  var int: b
) =
  csp_cumulative_opt([deopt(v) | v in s], d, r, [occurs(v) | v in s], b);
