predicate fzn_table_int_reif(array [int] of var int: x, array [int, int] of int: t, var bool: b) =
  b <-> exists (row in index_set_1of2(t)) (forall (i in index_set(x)) (x[i] = t[row, i]));
