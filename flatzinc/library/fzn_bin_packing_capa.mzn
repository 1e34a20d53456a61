include "csp.mzn";

predicate fzn_bin_packing_capa(
  array [int] of int: c,
  array [int] of var int: bin,
  array [int] of int: w
) =
  csp_bin_packing_capa(c, csp_from_one(bin, index_set(c)), w);
