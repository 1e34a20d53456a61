% Constraints on arrays that do not count from 1 and on empty ones, each alone and as a condition.
include "globals.mzn";

int: parts = 76;
% The standard library does not reify the later parts, or reifies them with another meaning.
int: conditions = 70;
string: form;
int: part;
array [0..3] of var -1..3: x;
array [1..3] of var bool: b;
array [1..3] of var int: starts = array1d(x[0..2]);
array [1..3] of var opt int: tasks = [x[0], if b[1] then x[1] else <> endif, if b[2] then x[2] else <> endif];
array [int] of var int: none = [];
array [int, int] of int: moves = [| 1, 2 | 0, 3 | 2, 1 |];
array [int, int] of int: rows = [| 0, 1, 2, 3 | 3, 3, -1, 0 | 9, 1, 1, 1 |];

predicate holds(int: p) =
  if p = 1 then all_different(x)
  elseif p = 2 then circuit(x)
  elseif p = 3 then circuit(array1d(-1..2, x))
  elseif p = 4 then inverse(array1d(2..3, x[0..1]), array1d(-1..0, x[2..3]))
  elseif p = 5 then table(array1d(x), rows)
  elseif p = 6 then table(b, [| true, false, true | false, false, true |])
  elseif p = 7 then regular(x, 3, 2, moves, 1, {1, 3})
  elseif p = 8 then regular(x, 3, -1..0, array2d(1..3, -1..0, moves), 1, {2})
  elseif p = 9 then cumulative(starts, [2, 1, 2], [1, 2, b[1] + 1], x[3])
  elseif p = 10 then disjunctive(starts, [2, abs(x[3]), 1])
  elseif p = 11 then disjunctive_strict(starts, [2, x[3], 0])
  elseif p = 12 then global_cardinality(x[0..2], [1, 3], [x[3], 1])
  elseif p = 13 then global_cardinality_closed(x, [0, 2, 3], [0, 1, -1], [2, 9, 1])
  elseif p = 14 then lex_less(x[0..1], x[1..3]) /\ lex_lesseq(b[1..2], b[2..3])
  elseif p = 15 then lex_lesseq(x[0..2], x[2..3]) /\ lex_less(b[1..2], b[2..3])
  elseif p = 16 then all_different(none) /\ inverse(none, none) /\ lex_lesseq(none, x)
  elseif p = 17 then global_cardinality(none, [1], [x[0]])
  elseif p = 18 then b[1] <-> all_different(x)
  elseif p = 19 then b[1] \/ table(array1d(x), rows) \/ lex_less(x[0..1], x[2..3])
  elseif p = 20 then b[2] -> cumulative(starts, [2, 1, 2], [1, 2, 1], 2)
  elseif p = 21 then x[0] < x[1] \/ x[2] in {0, 2} \/ (b[1] xor b[2]) \/ sum(x) = 4
  elseif p = 22 then x[x[0]] = x[1] div x[2] \/ x[0] mod x[3] = 1
  elseif p = 23 then max(x) - min(x) = moves[x[0], x[1]]
  elseif p = 24 then forall (i in 0..3) (count(x, i, x[i]))
  elseif p = 25 then count_leq(x, 1, x[0]) /\ count_gt(x, 2, x[1]) /\ count_neq(x, 1, 2)
  elseif p = 26 then count_lt(x, 0, x[0]) /\ count_geq(x, 0, x[1]) /\ count(x, 9, 0)
  elseif p = 27 then count_leq(x, x[3], x[0]) /\ count_gt(x, x[2], x[1]) /\ count(x, x[1], 1)
  elseif p = 28 then count_lt(x, x[3], x[0]) /\ count_geq(starts, 1, x[1]) /\ count(none, 1, 0)
  elseif p = 29 then (b[1] <-> count(x, 1) = 2) /\ (b[2] -> count(x, 1) > x[0]) /\ not count(x, 2, 1)
  elseif p = 30 then count(x, 0) <= 1 /\ count(x, 3) >= 1 /\ count(x, 2) = 1
  elseif p = 31 then alldifferent_except_0(x) /\ sum (v in x) (v = 0) >= x[1]
  elseif p = 32 then (b[1] /\ x[0] != 2) \/ (b[2] < b[3] /\ x[1] <= x[2]) \/ (b[1] = b[3] /\ x[3] = 1)
  elseif p = 33 then regular(none, 3, 2, moves, 1, {1}) /\ not regular(none, 3, 2..3, array2d(1..3, 2..3, moves), 1, {2})
  elseif p = 34 then regular([v + 1 | v in x], "1* (2 | 3)+ 4?")
  elseif p = 35 then circuit(array1d(3..3, [x[0]]))
  elseif p = 36 then inverse(x[0..1], starts)
  elseif p = 37 then inverse_in_range(x[0..1], x[2..3])
  elseif p = 38 then table(x, array2d(5..7, 0..3, rows))
  elseif p = 39 then table(array1d(0..2, b), array2d(0..1, 0..2, [true, true, false, false, true, false]))
  elseif p = 40 then table(starts, array2d(1..0, 1..3, []))
  elseif p = 41 then cumulative(x, array1d(0..3, [1, 2, 0, b[1]]), array1d(0..3, [2, 1, 3, 1]), 2)
  elseif p = 42 then cumulative(none, none, none, x[0])
  elseif p = 43 then disjunctive(x, array1d(0..3, [1, 2, 0, b[1]])) /\ disjunctive_strict(none, none)
  elseif p = 44 then disjunctive([x[0], if b[1] then x[1] else <> endif], [2, 1])
  elseif p = 45 then cumulative([x[0], x[2], if b[1] then x[1] else <> endif], [2, 1, 2], [1, 1, 1], 2)
  elseif p = 46 then global_cardinality(x, array1d(0..1, [2, 0]), array1d(0..1, [1, 0]), array1d(0..1, [2, 1]))
  elseif p = 47 then global_cardinality_closed(x[0..2], array1d(4..5, [1, 3]), array1d(4..5, [x[3], 1]))
  elseif p = 48 then global_cardinality(x, [1, 2]) = [b[1] + 0, 2]
  elseif p = 49 then global_cardinality(x, [], none) /\ lex_less(none, x) /\ circuit(none)
  elseif p = 50 then distribute([x[0], 1], [x[1], 2], x)
  elseif p = 51 then count(x, 1) >= 2 /\ count(x, 2) < 2 /\ count(b, true) = 1 /\ among(x, {0, 1}) = 3
  elseif p = 52 then lex_greater(x, starts) /\ lex_greatereq(array1d(0..2, b), [false, true])
  elseif p = 53 then lex_chain_less(array2d(0..1, 2..3, x)) /\ lex2(array2d(1..2, 1..2, x))
  elseif p = 54 then strict_lex2(array2d(1..2, 1..2, x)) /\ lex_chain_lesseq(array2d(1..1, 1..3, b))
  elseif p = 55 then all_different_except(x, {0, 3}) /\ all_different([x[0], if b[1] then x[1] else <> endif])
  elseif p = 56 then value_precede(2, 0, x) /\ value_precede(1, 3, starts)
  elseif p = 57 then value_precede_chain([3, -1, 1], x)
  elseif p = 58 then seq_precede_chain(x)
  elseif p = 59 then sliding_sum(1, 4, 2, x) /\ sliding_sum(1, 1, 2, b) /\ sliding_sum(9, 9, 5, x)
  elseif p = 60 then sliding_sum(2, 20, 33, [x[i mod 4] | i in 0..35])
  elseif p = 61 then disjunctive(tasks, [2, abs(x[3]), 1])
  elseif p = 62 then disjunctive_strict(tasks, [2, x[3], 0])
  elseif p = 63 then cumulative(tasks, [2, 1, 2], [1, 2, b[3] + 1], abs(x[3]))
  elseif p = 64 then diffn(starts, [x[3], 1, 0], [2, 1, b[1] + 0], [1, b[2] + 1, 2])
  elseif p = 65 then diffn_nonstrict(starts, [x[3], 1, 0], [2, 1, b[1] + 0], [b[2] + 0, 2, 2])
  elseif p = 66 then diffn([x[0], x[1]], [0, 1], [x[2], 2], [2, 2]) /\ diffn_nonstrict([x[0], x[1]], [0, 1], [3, 3], [x[3], 1])
  elseif p = 67 then diffn(none, none, none, none) /\ diffn(x, x, array1d(0..3, [1, 2, 0, 1]), array1d(0..3, [1, 1, 1, 2]))
  elseif p = 68 then bin_packing(4, x, array1d(0..3, [3, 2, 0, 2]))
  elseif p = 69 then bin_packing_capa(array1d(0..2, [3, 0, 5]), x, array1d(0..3, [3, 2, 0, 2]))
  elseif p = 70 then bin_packing_load(array1d(-1..0, x[2..3]), [x[0], x[1]], [1, 2])
  elseif p = 71 then regular_nfa(x, 2, 2, [| {1, 2}, {1} | {}, {2} |], 1, {2})
  elseif p = 72 then symmetric_all_different(x)
  elseif p = 73 then sort(x[0..1], [x[2], x[3]])
  elseif p = 74 then subcircuit(x)
  elseif p = 75 then subcircuit(array1d(-1..2, x))
  elseif p = 76 then subcircuit(array1d(3..3, [x[0]])) /\ subcircuit(none)
  else abort("no such part")
  endif;

predicate condition(int: p) = if p <= conditions then holds(p) else false endif;

array [1..parts] of var bool: on;
array [1..parts + 7] of var int: shown :: add_to_output = on ++ array1d(x) ++ b;

constraint
  if form = "plain" then holds(part) /\ forall (p in 1..parts) (on[p] = (p = part))
  elseif form = "reified" then forall (p in 1..parts) (on[p] <-> condition(p))
  else sum(on) = 1 /\ forall (p in 1..parts) (on[p] -> condition(p))
  endif;
solve satisfy;
