include "csp.mzn";

predicate fzn_bin_packing_load(
  array [int] of var int: load,
  array [int] of var int: bin,
  array [int] of int: w
) =
  csp_bin_packing_load(load, csp_from_one(bin, index_set(load)), w);
