//! The solver configuration and library that MiniZinc looks for.

use std::path::PathBuf;

use serde_json::json;

/// The folder of the library, beside the configuration.
const LIBRARY: &str = "csp-library";

macro_rules! library {
    ($($name:literal),+ $(,)?) => {
        [$((concat!($name, ".mzn"), include_str!(concat!("../library/", $name, ".mzn")))),+]
    };
}

/// The files that register a solver called `csp`, each with its path in a folder that MiniZinc
/// searches. The configuration comes last, so that it is never written without its library.
///
/// `command` is a program and its first arguments. MiniZinc appends the standard flags and the
/// name of a FlatZinc file, and takes any exit status but 0 for an error.
pub fn minizinc_files(command: &[&str]) -> Vec<(PathBuf, String)> {
    let library = library![
        "csp",
        "fzn_all_different_int",
        "fzn_bin_packing",
        "fzn_bin_packing_capa",
        "fzn_bin_packing_load",
        "fzn_circuit",
        "fzn_circuit_reif",
        "fzn_count_eq",
        "fzn_count_geq",
        "fzn_count_gt",
        "fzn_count_leq",
        "fzn_count_lt",
        "fzn_cumulative",
        "fzn_cumulative_opt",
        "fzn_diffn",
        "fzn_diffn_nonstrict",
        "fzn_disjunctive",
        "fzn_disjunctive_opt",
        "fzn_disjunctive_strict",
        "fzn_disjunctive_strict_opt",
        "fzn_global_cardinality",
        "fzn_global_cardinality_low_up",
        "fzn_inverse",
        "fzn_lex_less_bool",
        "fzn_lex_less_int",
        "fzn_lex_lesseq_bool",
        "fzn_lex_lesseq_int",
        "fzn_regular",
        "fzn_regular_reif",
        "fzn_regular_set",
        "fzn_regular_set_reif",
        "fzn_seq_precede_chain_int",
        "fzn_seq_precede_chain_int_reif",
        "fzn_sliding_sum",
        "fzn_sliding_sum_reif",
        "fzn_subcircuit",
        "fzn_subcircuit_reif",
        "fzn_table_bool",
        "fzn_table_bool_reif",
        "fzn_table_int",
        "fzn_table_int_reif",
        "fzn_value_precede_chain_int",
        "fzn_value_precede_chain_int_reif",
        "fzn_value_precede_int",
        "fzn_value_precede_int_reif",
        "redefinitions",
        "redefinitions-2.0"
    ];
    let configuration = json!({
        "id": "rs.csp.csp",
        "name": "csp",
        "description": "A constraint solver with clause learning",
        "version": env!("CARGO_PKG_VERSION"),
        "executable": command,
        "mznlib": LIBRARY,
        "tags": ["cp", "lcg", "int", "set"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t", "-v"],
        "extraFlags": [
            ["--method", "How to search", "opt:auto:backtracking:learning", "auto"],
            ["--gap", "Settle for a solution this close to the best", "float:0:1", "0"],
        ],
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    let library = library.map(|(name, text)| ([LIBRARY, name].iter().collect(), text.to_owned()));
    library.into_iter().chain([("csp.msc".into(), format!("{configuration:#}\n"))]).collect()
}
