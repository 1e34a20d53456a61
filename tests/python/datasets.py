"""Opens what `csp dataset` writes with the real NumPy and PyArrow: datasets.py PATH-TO-CSP"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

CSP = Path(sys.argv[1]).resolve()
MANUAL = Path(__file__).resolve().parents[2] / "docs/datasets.md"
COMPAT = Path(__file__).resolve().parents[1] / "compat"


def csp(arguments, status=0):
    done = subprocess.run([CSP, *arguments.split()], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout.split()


def cells(lines):
    return np.array([[int(cell) for cell in line.replace(".", "0")] for line in lines]).reshape(-1, 9, 9)


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def check_arrays(puzzles, answers):
    csp("dataset prepare train.csv --out buckets")
    for kind, lines in (("inputs", puzzles), ("outputs", answers)):
        array = np.load(f"buckets/lvl-1-{kind}.npy", mmap_mode="r")
        assert array.dtype == np.uint8 and np.array_equal(array, cells(lines[1::2]))
    index, ratings = (np.load(f"buckets/lvl-1-{kind}.npy") for kind in ("index", "ratings"))
    assert index.dtype == np.int64 and list(index) == list(range(1, len(puzzles), 2)) and set(ratings) == {1.0}
    np.save("buckets/lvl-own-inputs.npy", cells(puzzles[:3]).astype(np.uint8))
    csp("dataset trace buckets --level own --out own.jsonl")
    assert [json.loads(line)["puzzle"] for line in Path("own.jsonl").read_text().splitlines()] == puzzles[:3]


def check_rules():
    """The rules stand beside the arrays, which stay plain ones."""
    Path("tall.txt").write_text("\n".join(csp("sudoku generate --box 3x2 --variant diagonal --level 1 --format line")))
    csp("dataset prepare tall.txt --box 3x2 --variant diagonal --out tall")
    assert np.load("tall/lvl-1-inputs.npy").shape == (1, 6, 6)
    rules = {"box": [3, 2], "variant": "diagonal"}
    assert json.loads(Path("tall/lvl-1-rules.json").read_text()) == rules
    csp("dataset trace tall --level 1 --out tall.parquet")
    assert pq.read_table("tall.parquet", columns=list(rules)).to_pylist() == [rules]


def check_formats(arguments, status=0):
    """Every format holds the same records."""
    for ending in ("jsonl", "jsonl.zst", "parquet"):
        csp(f"dataset trace {arguments} --out steps.{ending}", status)
    text = Path("steps.jsonl").read_bytes()
    assert pa.input_stream("steps.jsonl.zst").read() == text
    table = pq.read_table("steps.parquet")
    table.validate(full=True)
    assert without_nulls(table.to_pylist()) == [without_nulls(json.loads(line)) for line in text.splitlines()]


def columns(path):
    return {(column.path, column.physical_type, str(column.logical_type)) for column in pq.ParquetFile(path).schema}


def main():
    puzzles = csp("sudoku generate --count 200 --seed 1 --source fresh --minimal")
    Path("puzzles.txt").write_text("\n".join(puzzles))
    answers = csp("sudoku solve puzzles.txt")
    rows = [f"{puzzle},{answer},{row % 2}" for row, (puzzle, answer) in enumerate(zip(puzzles, answers))]
    Path("train.csv").write_text("\n".join(["question,answer,rating", *rows]))
    check_arrays(puzzles, answers)
    check_rules()

    Path("odd.txt").write_text("\n".join([puzzles[0][1:], "." * 81, answers[0], puzzles[1]]))
    check_formats("odd.txt", status=2)
    Path("long.txt").write_text("\n".join(puzzles * 100))
    check_formats("long.txt --max-steps 1 --omit grid_state,pattern,sentence")
    assert pq.ParquetFile("steps.parquet").num_row_groups > 1
    check_formats("puzzles.txt --shard 250/300")
    check_formats("train.csv --ladder se --omit pattern")
    shutil.copy(COMPAT / "games/diagonal.json", ".")
    check_formats("diagonal.json")
    check_formats("train.csv")
    assert columns(COMPAT / "datasets/steps.parquet") <= columns("steps.parquet")
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1], {})  # noqa: S102


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
