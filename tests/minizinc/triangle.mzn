% A triangle cannot be coloured with two colours, and MiniZinc must not take that for an error.
% expect: =====UNSATISFIABLE=====
array [1..3] of var 1..2: colour;

constraint forall (a, b in 1..3 where a < b) (colour[a] != colour[b]);
solve satisfy;
