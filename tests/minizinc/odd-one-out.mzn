% MiniZinc declares the result of `symdiff` with no elements.
% flags: -a
% expect: 1..2 3..3
% expect: ==========
var set of 1..2: a;
var set of 2..3: b;

constraint 2 in (a symdiff b) /\ 1 in (a symdiff b) /\ 3 in b /\ card(b) = 1;
solve satisfy;
output ["\(a) \(b)\n"];
