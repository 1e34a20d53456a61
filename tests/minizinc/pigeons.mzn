% The proof that 40 pigeons need 40 holes outlasts the time limit, so 40 is not called optimal.
% flags: --solver-time-limit 1000
% expect: 40
array [1..40] of var 1..40: hole;
var 1..40: holes = max(hole);

constraint forall (a, b in 1..40 where a < b) (abs(hole[a] - hole[b]) >= 1);
solve :: int_search(hole, input_order, indomain_min) minimize holes;
output ["\(holes)\n"];
