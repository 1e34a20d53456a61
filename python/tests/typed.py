"""What a user's type checker sees. Only mypy reads this."""

from typing import assert_type

import csp_engine as csp
from csp_engine import sudoku

model = csp.Model()
day, guests, rain = model.var("day", ["Sat", "Sun"]), model.var("guests", range(20)), model.bool("rain")
rows = model.vars(range(8), range(8))
model.add((day == "Sun").implies(2 * guests + rain <= 4), sum(rows) == 28, csp.all_different(rows))
model.add(sum(row == 1 for row in rows) <= 1, (row > 0 for row in rows))

if solution := model.maximize(sum(rows) - guests, time_limit=1, method="learning"):
    assert_type(solution[day], str)
    assert_type(solution[guests + 1], int)
    assert_type(solution[rain & (guests > 2)], bool)

assert_type(sudoku.solve("." * 16).solution, sudoku.Board | None)
assert_type(sudoku.convert("." * 16, "bin"), bytes)

model.solve(timeout=1)  # type: ignore[call-arg]
model.add(guests + 1)  # type: ignore[arg-type]
