% The standard library's definition leaves `b` free.
predicate fzn_sliding_sum_reif(
  int: low,
  int: up,
  int: seq,
  array [int] of var int: vs,
  var bool: b
) =
  let { array [int] of var int: x = array1d(vs) } in
  b <-> forall (i in 0..length(x) - seq) (sum (j in 1..seq) (x[i + j]) in low..up);
