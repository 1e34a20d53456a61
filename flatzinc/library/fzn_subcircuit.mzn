include "fzn_all_different_int.mzn";
include "fzn_circuit.mzn";

% One circuit goes round the subcircuit from its first node, on to an extra node, through the nodes
% that are left out, and back.
predicate fzn_subcircuit(array [int] of var int: x) =
  if length(x) = 0 then
    true
  else
    let {
      set of int: Node = index_set(x);
      int: extra = min(Node) - 1;
      int: last = max(Node);
      % From each node on, the first that is in the subcircuit, and the first that is left out.
      array [extra + 1..last + 1] of var extra..last: first_in;
      array [extra + 1..last + 1] of var extra..last: first_out;
      array [extra..last] of var extra..last: next;
    } in
    fzn_all_different_int(x) /\
    first_in[last + 1] = extra /\
    first_out[last + 1] = first_in[extra + 1] /\
    next[extra] = first_out[extra + 1] /\
    forall (i in Node) (
      x[i] in Node /\
      first_in[i] = [i, first_in[i + 1]][1 + (x[i] = i)] /\
      first_out[i] = [first_out[i + 1], i][1 + (x[i] = i)] /\
      next[i] = [x[i], first_out[i + 1], extra][1 + (x[i] = i) + 2 * (x[i] = first_in[extra + 1])]
    ) /\
    fzn_circuit(next)
  endif;
