% A short window is a sum of its own, which gives shorter reasons than running totals do.
predicate fzn_sliding_sum(int: low, int: up, int: seq, array [int] of var int: vs) =
  let { array [int] of var int: x = array1d(vs); int: n = length(x) } in
  if seq <= 32 then
    forall (i in 0..n - seq) (
      let { array [int] of var int: window = [x[i + j] | j in 1..seq] } in
      low <= sum(window) /\ sum(window) <= up
    )
  else
    let { array [0..n] of var int: total } in
    total[0] = 0 /\
    forall (i in 1..n) (total[i] = total[i - 1] + x[i]) /\
    forall (i in 0..n - seq) (low <= total[i + seq] - total[i] /\ total[i + seq] - total[i] <= up)
  endif;
