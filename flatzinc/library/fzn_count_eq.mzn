include "csp.mzn";

predicate fzn_count_eq(array [int] of var int: x, var int: y, var int: c) =
  if csp_counts_whole(x, y) then
    csp_global_cardinality(x, [fix(y)], [c])
  else
    c = sum (i in index_set(x)) (bool2int(x[i] = y))
  endif;
