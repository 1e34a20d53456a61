% Every way to split 1..6 into three pairs with equal sums, up to the order of the pairs.
% flags: -a
% expect: [{1,6}, {2,5}, 3..4]
% expect: ==========
include "partition_set.mzn";

array [1..3] of var set of 1..6: team;

constraint partition_set(team, 1..6);
constraint forall (t in team) (card(t) = 2 /\ sum (player in t) (player) = 7);
constraint team[1] < team[2] /\ team[2] < team[3];
solve :: set_search(team, input_order, indomain_min) satisfy;
output ["\(team)\n"];
