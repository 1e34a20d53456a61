"""The programs in the docs, the docstrings and `examples/` run, and do what they say."""

import doctest
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from csp_engine import sudoku

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_docs(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


@pytest.mark.parametrize("module", ["", ".colouring", ".cpmpy", ".futoshiki", ".sudoku"])
def test_the_docstrings(module):
    failed, attempted = doctest.testmod(importlib.import_module("csp_engine" + module))
    assert attempted and not failed


def test_dask_rates_a_data_set(tmp_path):
    good = [sudoku.generate(difficulty=it, seed=1).line for it in ("easy", "medium", "hard")]
    (tmp_path / "in").mkdir()
    for number, puzzles in enumerate([good, ["." * 81, None]]):
        pd.DataFrame({"puzzle": puzzles}).to_parquet(tmp_path / f"in/{number}.parquet")
    script = ROOT / "python/examples/rate_with_dask.py"
    subprocess.run([sys.executable, script, tmp_path / "in", tmp_path / "out"], check=True, timeout=300)
    rated = pd.read_parquet(tmp_path / "out")
    assert list(rated.difficulty[:3]) == ["easy", "medium", "hard"]
    assert list(rated.se[:3]) == [sudoku.rate(it).se for it in good]
    assert list(rated.error.notna()) == [False] * 3 + [True] * 2
