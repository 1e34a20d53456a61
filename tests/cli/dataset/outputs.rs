//! What a job may write over, and when it has nothing to do.

use std::fs::{self, File};
use std::path::Path;

use super::{Folder, names};
use crate::{PUZZLE, Run, csp};

fn contents(folder: &Path) -> Vec<(Vec<u8>, String)> {
    names(folder).into_iter().map(|name| (fs::read(folder.join(&name)).unwrap(), name)).collect()
}

#[test]
fn earlier_levels_go_only_when_told() {
    let folder = Folder::new();
    folder.run("prepare train.csv --out out");
    fs::write(folder.join("out/notes.txt"), "mine").unwrap();
    let before = contents(&folder.join("out"));
    folder.write("other.csv", |_, puzzle, answer| format!("{puzzle},{answer},7"));
    let table = fs::read_to_string(folder.join("train.csv")).unwrap();
    fs::write(folder.join("short.csv"), table.trim_end().rsplit_once('\n').unwrap().0).unwrap();
    for job in ["other.csv", "short.csv", "train.csv --copies 1", "train.csv --shard 0/2"] {
        folder.run(&format!("prepare {job} --out out")).is(2, &[], "give --replace");
        assert!(contents(&folder.join("out")) == before, "{job}");
    }

    fs::remove_file(folder.join("out/lvl-5-outputs.npy")).unwrap();
    folder.run("prepare train.csv --out out").is(0, &[], "60 pairs");
    assert!(contents(&folder.join("out")) == before);

    fs::create_dir(folder.join("out/.partial")).unwrap();
    folder.run("prepare other.csv --out out --replace").is(0, &[], "7 (60)");
    let arrays = ["index", "inputs", "outputs", "ratings"].map(|it| format!("lvl-7-{it}.npy"));
    let left = [&[".partial".into()][..], &arrays, &["notes.txt".into()]].concat();
    assert_eq!(names(&folder.join("out")), left);
}

#[test]
fn a_trace_of_bad_rows_alone_replaces_nothing() {
    let folder = Folder::new();
    folder.run("trace train.csv --out out/t.jsonl --max-steps 1");
    let before = contents(&folder.join("out"));
    for (row, status) in [(&PUZZLE[1..], 2), (&".".repeat(81), 1)] {
        fs::write(folder.join("bad.txt"), row).unwrap();
        folder.run("trace bad.txt --out out/t.jsonl").is(status, &[], "stays as it was");
        assert!(contents(&folder.join("out")) == before);
    }
}

#[test]
fn an_input_is_never_the_output() {
    let folder = Folder::new();
    for name in ["a.jsonl", ".b.jsonl.partial"] {
        fs::write(folder.join(name), PUZZLE).unwrap();
    }
    fs::hard_link(folder.join("a.jsonl"), folder.join("hard.jsonl")).unwrap();
    let mut jobs = vec!["a.jsonl --out ./a.jsonl", "hard.jsonl --out a.jsonl", "- --out a.jsonl"];
    jobs.push(".b.jsonl.partial --out b.jsonl");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.jsonl", folder.join("soft.jsonl")).unwrap();
        jobs.extend(["a.jsonl --out soft.jsonl", "soft.jsonl --out a.jsonl", "--out soft.jsonl"]);
    }
    let before = contents(folder.path.path());
    for job in jobs {
        let mut command = csp(&format!("dataset trace {job}"));
        command.current_dir(&folder.path).stdin(File::open(folder.join("a.jsonl")).unwrap());
        Run::from(command.output().unwrap()).is(2, &[], "also an input");
        assert!(contents(folder.path.path()) == before, "{job}");
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_trace_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let path = folder.join("t.jsonl");
    fs::write(&path, "old").unwrap();
    for (mode, status) in [(0o400, 2), (0o600, 0)] {
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(folder.run("trace train.csv --out t.jsonl --max-steps 1").status, status);
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_rerun_skips_only_the_same_finished_shard() {
    let folder = Folder::new();
    for (command, other, output) in [
        ("trace train.csv --out t.jsonl", "--max-steps 2", "t.jsonl"),
        ("prepare train.csv --out out", "--copies 1 --replace", "out/lvl-0-inputs.npy"),
    ] {
        let is_skipped = |options: &str| {
            let done = folder.run(&format!("{command} --shard 0/2 {options}"));
            assert_eq!(done.status, 0, "{done:?}");
            done.err.contains("already finished")
        };
        assert_eq!([is_skipped(""), is_skipped("--threads 1")], [false, true]);
        for shard in ["1/2", "0/3"] {
            folder.run(&format!("{command} --shard {shard}")).is(2, &[], "holds shard 0/2");
        }
        fs::write(folder.join(output), "cut").unwrap();
        assert!(!is_skipped(""));

        // Two rows change places, and the file keeps its size and its time.
        let (path, before) = (folder.join("train.csv"), fs::read(folder.join(output)).unwrap());
        let time = fs::metadata(&path).unwrap().modified().unwrap();
        let table = fs::read_to_string(&path).unwrap();
        let mut lines = Vec::from_iter(table.split_inclusive('\n'));
        lines.swap(1, 4);
        fs::write(&path, lines.concat()).unwrap();
        File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
        assert!(!is_skipped("") && fs::read(folder.join(output)).unwrap() != before);

        assert_eq!([is_skipped(other), is_skipped(other)], [false, true]);
    }
}

#[test]
fn a_shard_replaces_only_its_own_levels() {
    let folder = Folder::new();
    let job = "prepare train.csv --out out --shard 0/2";
    folder.run(job);
    fs::write(folder.join("out/lvl-mine-inputs.npy"), "mine").unwrap();
    folder.write("train.csv", |_, puzzle, answer| format!("{puzzle},{answer},7"));
    folder.run(job).is(2, &[], "give --replace");
    fs::remove_file(folder.join("out/lvl-mine-inputs.npy")).unwrap();
    folder.run(job).is(0, &[], "30 pairs, by bucket: 7 (30)");
    assert_eq!(names(&folder.join("out")).len(), 5);
}

#[cfg(target_os = "linux")]
#[test]
fn another_build_makes_a_shard_again() {
    let folder = Folder::new();
    let job = "trace train.csv --out t.jsonl --max-steps 1 --shard 0/2";
    folder.run(job);
    let script = format!(
        "cp \"$0\" other && ./other dataset {job} && echo >>other && ./other dataset {job}"
    );
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_csp")]).current_dir(&folder.path);
    let done = Run::from(shell.output().unwrap());
    assert!(done.status == 0 && done.err.starts_with("t.jsonl is already finished"), "{done:?}");
    assert_eq!(done.err.matches("already finished").count(), 1, "{done:?}");
}
