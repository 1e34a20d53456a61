include "csp.mzn";

predicate fzn_count_gt(array [int] of var int: x, var int: y, var int: c) =
  if csp_counts_whole(x, y) then
    c > csp_count(x, fix(y))
  else
    let { var int: misses :: promise_ctx_monotone = count (v in x) (v != y) } in
    length(x) - c < misses
  endif;
