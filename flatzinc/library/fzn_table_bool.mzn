include "csp.mzn";

predicate fzn_table_bool(array [int] of var bool: x, array [int, int] of bool: t) =
  if length(x) = 0 then card(index_set_1of2(t)) > 0 else csp_table_int(x, array1d(t)) endif;
