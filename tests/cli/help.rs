//! The help of every command, and what is made from it: completions and the manual page.

use std::sync::LazyLock;

use crate::{csp, run};

/// The words of every command, groups and the top level included, each with its `--help`.
static TREE: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let (mut tree, mut waiting) = (Vec::new(), vec![String::new()]);
    while let Some(command) = waiting.pop() {
        let help = run(&format!("{command} --help")).out;
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let listed = listed.take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        let names = names.filter(|name| !["", "help"].contains(name));
        waiting.extend(names.map(|name| format!("{command} {name}")));
        tree.push((format!("csp{command}"), help));
    }
    assert!(tree.iter().any(|(command, _)| command == "csp dataset daily"));
    tree
});

/// The examples in `help`, without their comments.
fn examples(help: &str) -> Vec<&str> {
    let lines = help.lines().skip_while(|&line| line != "Examples:").skip(1);
    let lines = lines.take_while(|line| !line.is_empty());
    lines.map(|line| line.trim_start().split("  ").next().unwrap()).collect()
}

#[test]
fn every_command_has_an_example_and_gives_its_statuses() {
    for (command, help) in &*TREE {
        assert!(examples(help).iter().any(|example| example.contains(command)), "{help}");
        assert!(examples(help).iter().all(|example| example.starts_with("csp ")), "{help}");
        // A line that is too long is wrapped, and so is no longer the last.
        let last = help.lines().last().unwrap();
        assert!(help.contains("Commands:") || last.starts_with("Exit status: 0 done, "), "{help}");
    }
}

/// A doc comment on a struct of shared options would take the place of the command's own.
#[test]
fn a_command_describes_itself_as_its_group_does() {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    for (command, help) in &TREE[1..] {
        let (group, name) = command.rsplit_once(' ').unwrap();
        let (_, list) = TREE.iter().find(|(command, _)| command == group).unwrap();
        let summary = words(help.split("\n\n").next().unwrap());
        let entry = format!("{name} {}", summary.trim_end_matches('.'));
        assert!(words(list).contains(&entry), "{entry}");
    }
}

#[cfg(unix)]
#[test]
fn every_example_works_in_a_shell() {
    use std::fs;
    use std::path::Path;
    use std::process::{Command, Stdio};

    // What would listen or download has only its options read.
    const SETTING: &str = r#"
        csp() {
            case "$1 $2" in
                "serve "* | "dataset fetch") "$CSP" "$@" --help >/dev/null && echo train.csv ;;
                *) "$CSP" "$@" ;;
            esac
        }
        mkdir -p .zfunc .config/fish/completions .local/share/bash-completion/completions \
            .local/share/man/man1
    "#;
    let (home, root) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    for (name, sample) in [
        ("puzzles.txt", "data/sudoku/batch.txt"),
        ("puzzle.txt", "data/sudoku/sample.txt"),
        ("diagonal.txt", "data/sudoku/diagonal.txt"),
        ("game.txt", "tests/compat/games/game.hodoku"),
        ("killer.json", "tests/compat/variants/killer.fpuzzles.json"),
        ("train.csv", "tests/compat/train.csv"),
        ("futoshiki.txt", "data/futoshiki/five-line.txt"),
        ("borders.txt", "data/colouring/australia.txt"),
        ("graph.col", "data/colouring/petersen.col"),
        ("map.geojson", "data/colouring/island.geojson"),
        ("model.fzn", "data/flatzinc/queens.fzn"),
    ] {
        fs::copy(root.join(sample), home.path().join(name)).unwrap();
    }
    let all = TREE.iter().flat_map(|(_, help)| examples(help));
    for example in ["csp dataset prepare train.csv --out buckets"].into_iter().chain(all) {
        let mut shell = Command::new("sh");
        shell.args(["-ec", &format!("{SETTING}{example}")]).current_dir(&home);
        shell.env("CSP", env!("CARGO_BIN_EXE_csp")).env("HOME", home.path());
        let done = shell.stdin(Stdio::null()).output().unwrap();
        let errors = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.success() && !errors.contains("error"), "{example}: {errors}");
    }
}

#[test]
fn the_manual_page_has_every_command_option_and_example() {
    let page = run("man").out.replace("\\-", "-").replace("\\*(Aq", "'");
    assert_eq!(page.matches(".TH ").count(), 1);
    assert!(page.contains(".SH \"EXIT STATUS\"") && page.contains(".SH \"ENVIRONMENT\""));
    for (command, help) in &TREE[1..] {
        let heading = format!("\"{}\"\n", command.to_uppercase());
        let section = page.split(".SH ").find(|it| it.starts_with(&heading)).expect(command);
        let options = help.lines().filter_map(|line| line.strip_prefix("      --"));
        let options = options.map(|rest| rest.split([' ', '[']).next().unwrap());
        for part in options.chain(examples(help)) {
            assert!(section.contains(part), "{command}: {part}");
        }
    }
}

#[test]
fn a_sudoku_command_without_its_group_points_to_it() {
    run("solve puzzles.txt").is(2, &[], "try 'csp sudoku solve'");
    run("rate").is(2, &[], "try 'csp sudoku rate'");
    run("help hint").is(2, &[], "try 'csp sudoku hint'");
    for other in ["futoshiki hint", "dataset solve", "sudok", "help"] {
        assert!(!run(other).err.contains("try 'csp sudoku"), "{other}");
    }
}

#[test]
fn each_shell_has_completions() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let done = run(&format!("completions {shell}"));
        assert!(done.status == 0 && done.out.contains("require-unique"), "{shell}");
    }
    run("completions dos").is(2, &[], "possible values: bash");
}

#[test]
fn no_color_overrules_a_call_for_colour() {
    for arguments in [
        "--help",
        "sudoku solve --wrong",
        "sudoku solve --format grid",
        "sudoku explain --candidates --max-steps 1",
        "sudoku rate --format grid data/sudoku/sample.txt",
        "sudoku strategies --format grid",
        "sudoku generate --solution --format grid",
        "futoshiki solve --format grid data/futoshiki/drawn.txt",
    ] {
        let is_coloured = |no_color| {
            let mut command = csp(arguments);
            let done = command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output();
            done.map(|done| [done.stdout, done.stderr].concat().contains(&0x1b)).unwrap()
        };
        assert_eq!([is_coloured(""), is_coloured("1")], [true, false], "{arguments}");
    }
}
