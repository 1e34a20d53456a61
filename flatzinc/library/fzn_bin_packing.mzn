include "csp.mzn";

predicate fzn_bin_packing(int: c, array [int] of var int: bin, array [int] of int: w) =
  let { set of int: Bin = if length(bin) = 0 then {} else lb_array(bin)..ub_array(bin) endif } in
  csp_bin_packing_capa([c | b in Bin], csp_from_one(bin, Bin), w);
