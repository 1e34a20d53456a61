% The shortest round trip of five towns on one road is there and back.
% expect: 38
% expect: ==========
include "circuit.mzn";

enum Town = {Ash, Birch, Cedar, Elm, Fir};
array [Town] of int: milestone = [7, 1, 20, 12, 4];
array [Town] of var Town: next;
var int: miles = sum (town in Town) (abs(milestone[town] - milestone[next[town]]));

constraint circuit(next);
solve :: int_search(next, first_fail, indomain_max) minimize miles;
output ["\(miles)\n"];
