% compare 32 cases: arrays that do not count from 1, empty ones, and conditions.
include "globals.mzn";

int: part;
array [0..3] of var -1..3: x;
array [1..3] of var bool: b;
array [1..3] of var int: starts = array1d(x[0..2]);
array [int] of var int: none = [];
array [int, int] of int: moves = [| 1, 2 | 0, 3 | 2, 1 |];
array [int, int] of int: rows = [| 0, 1, 2, 3 | 3, 3, -1, 0 | 9, 1, 1, 1 |];

constraint
  if part = 1 then all_different(x)
  elseif part = 2 then circuit(x)
  elseif part = 3 then circuit(array1d(-1..2, x))
  elseif part = 4 then inverse(array1d(2..3, x[0..1]), array1d(-1..0, x[2..3]))
  elseif part = 5 then table(array1d(x), rows)
  elseif part = 6 then table(b, [| true, false, true | false, false, true |])
  elseif part = 7 then regular(x, 3, 2, moves, 1, {1, 3})
  elseif part = 8 then regular(x, 3, -1..0, array2d(1..3, -1..0, moves), 1, {2})
  elseif part = 9 then cumulative(starts, [2, 1, 2], [1, 2, b[1] + 1], x[3])
  elseif part = 10 then disjunctive(starts, [2, abs(x[3]), 1])
  elseif part = 11 then disjunctive_strict(starts, [2, x[3], 0])
  elseif part = 12 then global_cardinality(x[0..2], [1, 3], [x[3], 1])
  elseif part = 13 then global_cardinality_closed(x, [0, 2, 3], [0, 1, -1], [2, 9, 1])
  elseif part = 14 then lex_less(x[0..1], x[1..3]) /\ lex_lesseq(b[1..2], b[2..3])
  elseif part = 15 then lex_lesseq(x[0..2], x[2..3]) /\ lex_less(b[1..2], b[2..3])
  elseif part = 16 then all_different(none) /\ inverse(none, none) /\ lex_lesseq(none, x)
  elseif part = 17 then global_cardinality(none, [1], [x[0]])
  elseif part = 18 then b[1] <-> all_different(x)
  elseif part = 19 then b[1] \/ table(array1d(x), rows) \/ lex_less(x[0..1], x[2..3])
  elseif part = 20 then b[2] -> cumulative(starts, [2, 1, 2], [1, 2, 1], 2)
  elseif part = 21 then x[0] < x[1] \/ x[2] in {0, 2} \/ (b[1] xor b[2]) \/ sum(x) = 4
  elseif part = 22 then x[x[0]] = x[1] div x[2] \/ x[0] mod x[3] = 1
  elseif part = 23 then max(x) - min(x) = moves[x[0], x[1]]
  elseif part = 24 then forall (i in 0..3) (count(x, i, x[i]))
  elseif part = 25 then count_leq(x, 1, x[0]) /\ count_gt(x, 2, x[1]) /\ count_neq(x, 1, 2)
  elseif part = 26 then count_lt(x, 0, x[0]) /\ count_geq(x, 0, x[1]) /\ count(x, 9, 0)
  elseif part = 27 then count_leq(x, x[3], x[0]) /\ count_gt(x, x[2], x[1]) /\ count(x, x[1], 1)
  elseif part = 28 then count_lt(x, x[3], x[0]) /\ count_geq(starts, 1, x[1]) /\ count(none, 1, 0)
  elseif part = 29 then (b[1] <-> count(x, 1) = 2) /\ (b[2] -> count(x, 1) > x[0]) /\ not count(x, 2, 1)
  elseif part = 30 then count(x, 0) <= 1 /\ count(x, 3) >= 1 /\ count(x, 2) = 1
  elseif part = 31 then alldifferent_except_0(x) /\ sum (v in x) (v = 0) >= x[1]
  else (b[1] /\ x[0] != 2) \/ (b[2] < b[3] /\ x[1] <= x[2]) \/ (b[1] = b[3] /\ x[3] = 1)
  endif;
solve satisfy;
output ["\(x) \(b)\n"];
