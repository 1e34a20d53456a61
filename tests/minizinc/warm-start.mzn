% The first solution is the one that is suggested, whatever the arrays' types and indexes.
% expect: [2, 1, 3, 0] true true {2}
include "subcircuit.mzn";

enum Tree = {Ash, Fir};
array [0..3] of var 0..3: next;
array [0..0] of var bool: is_tour;
array [Tree] of var Tree: swap;
var set of 1..3: chosen;

constraint is_tour[0] <-> subcircuit(next);
solve :: warm_start_array([
  warm_start(array1d(next), [2, <>, 3, 0]),
  warm_start(is_tour, array1d(0..0, [true])),
  warm_start(swap, array1d(Tree, [Fir, Ash])),
  warm_start([chosen], [{2}])
]) satisfy;
output ["\([fix(v) | v in next]) \(is_tour[0]) \(fix(swap[Ash]) = Fir) {\(max(fix(chosen)))}\n"];
