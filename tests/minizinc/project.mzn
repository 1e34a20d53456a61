% Six tasks share a crew of four. The makespan has no declared bounds.
% flags: -f -p 2 -r 7 --method learning
% expect: 11
% expect: ==========
include "cumulative.mzn";

array [1..6] of int: days = [3, 2, 4, 2, 3, 1];
array [1..6] of int: crew = [2, 3, 2, 4, 1, 3];
array [1..6] of var 0..20: start;
var int: makespan;

constraint cumulative(start, days, crew, 4);
constraint start[1] + days[1] <= start[4] /\ start[2] + days[2] <= start[3];
constraint start[4] + days[4] <= start[5];
constraint forall (task in 1..6) (start[task] + days[task] <= makespan);
solve minimize makespan;
output ["\(makespan)\n"];
