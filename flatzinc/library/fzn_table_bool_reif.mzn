predicate fzn_table_bool_reif(
  array [int] of var bool: x,
  array [int, int] of bool: t,
  var bool: b
) =
  b <-> exists (row in index_set_1of2(t)) (forall (i in index_set(x)) (x[i] = t[row, i]));
