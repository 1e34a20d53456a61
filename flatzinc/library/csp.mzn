% The global constraints that the solver takes whole. Indexes and symbols count from 1.

predicate csp_table_int(array [int] of var int: x, array [int] of int: rows);

predicate csp_regular(
  array [int] of var int: x,
  int: Q,
  int: S,
  array [int] of int: d,
  int: q0,
  set of int: F
);

predicate csp_regular_reif(
  array [int] of var int: x,
  int: Q,
  int: S,
  array [int] of int: d,
  int: q0,
  set of int: F,
  var bool: b
);

predicate csp_cumulative(
  array [int] of var int: s,
  array [int] of var int: d,
  array [int] of var int: r,
  var int: b
);

predicate csp_disjunctive_strict(array [int] of var int: s, array [int] of var int: d);

predicate csp_cumulative_opt(
  array [int] of var int: s,
  array [int] of var int: d,
  array [int] of var int: r,
  array [int] of var bool: present,
  var int: b
);

predicate csp_disjunctive_strict_opt(
  array [int] of var int: s,
  array [int] of var int: d,
  array [int] of var bool: present
);

predicate csp_diffn(
  array [int] of var int: x,
  array [int] of var int: y,
  array [int] of var int: dx,
  array [int] of var int: dy
);

predicate csp_diffn_nonstrict(
  array [int] of var int: x,
  array [int] of var int: y,
  array [int] of var int: dx,
  array [int] of var int: dy
);

predicate csp_bin_packing_capa(
  array [int] of int: c,
  array [int] of var int: bin,
  array [int] of int: w
);

predicate csp_bin_packing_load(
  array [int] of var int: load,
  array [int] of var int: bin,
  array [int] of int: w
);

predicate csp_subcircuit(array [int] of var int: x);

predicate csp_subcircuit_reif(array [int] of var int: x, var bool: b);

predicate csp_circuit(array [int] of var int: x);

predicate csp_circuit_reif(array [int] of var int: x, var bool: b);

predicate csp_inverse(array [int] of var int: f, array [int] of var int: g);

predicate csp_global_cardinality(
  array [int] of var int: x,
  array [int] of int: cover,
  array [int] of var int: counts
);

predicate csp_lex_less_int(array [int] of var int: x, array [int] of var int: y);

predicate csp_lex_lesseq_int(array [int] of var int: x, array [int] of var int: y);

predicate csp_value_precede_chain_int(array [int] of int: c, array [int] of var int: x);

predicate csp_value_precede_chain_int_reif(
  array [int] of int: c,
  array [int] of var int: x,
  var bool: b
);

% The chain from 1 that `x` could follow. A list has no room for one longer than itself.
function array [int] of int: csp_chain(array [int] of var int: x) =
  let { array [int] of int: tops = [if has_bounds(v) then ub(v) else length(x) endif | v in x] } in
  [value | value in 1..min(length(x), max([0] ++ tops))];

% Renumbers values that are in `range` to count from 1. The solver does that at no cost.
function array [int] of var int: csp_from_one(array [int] of var int: x, set of int: range) =
  if card(range) = 0 \/ min(range) = 1 then array1d(x) else [v - min(range) + 1 | v in x] endif;

% The moves of an automaton over `min(S)..max(S)`, in which symbols outside `S` fail.
function array [int] of int: csp_moves(int: Q, set of int: S, array [int, int] of int: d) =
  [if s in S then d[q, s] else 0 endif | q in 1..Q, s in min(S)..max(S)];

% Whether to pass a count on whole. The solver gathers the counts over one list.
test csp_counts_whole(array [int] of var int: x, var int: y) = is_fixed(y) /\ length(x) > 3;

% How many of `x` equal `y`.
function var int: csp_count(array [int] of var int: x, int: y) :: promise_total =
  let { var 0..length(x): c; constraint csp_global_cardinality(x, [y], [c]) } in c;

% Whether none of `x` can be negative.
test csp_are_sizes(array [int] of var int: x) = forall (v in x) (has_bounds(v) /\ lb(v) >= 0);
