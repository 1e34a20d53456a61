"""Variables, the constraints on them, and the ways to solve them."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Iterable
from itertools import repeat
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from .declarations import Declarations, tell
from .errors import ModelError
from .expr import BoolVar, Constraint, Integer, Truths, Var, constant, integer, truths
from .incremental import Incremental
from .interval import Interval
from .options import Options, settings, unless_limited
from .postfix import Tokens, flat, show
from .solution import Progress, Solution, Stats

if TYPE_CHECKING:
    from typing_extensions import Unpack

H = TypeVar("H", bound=Hashable)

#: The most solutions that an enumeration finds before they are asked for.
_MOST_AHEAD = 1024


class Model:
    """Variables and the constraints on them.

    Solving does not change a model, so it can be solved from many threads at once, and added to in
    between. Each way to solve it takes `Options`, and `assume`: constraints for that call alone.
    `None` always means that there is proved to be no solution. Where a limit leaves the answer
    unknown, `LimitReached` is raised.

    A model can be copied and pickled, and the copy accepts the variables that it had then.
    """

    def __init__(self) -> None:
        self._declarations = Declarations()
        self._constraints: list[Tokens] = []
        self._names: list[str | None] = []
        self._built: _native.Model | None = None

    def var(self, name: Hashable, values: Iterable[H]) -> Var[H]:
        """Declares a variable that takes one of `values`. A `range` with no gaps may be of any width.

        Unless all the values are integers, they are *labels*: any hashable values, which have only
        `==` and `!=`. Each variable needs a `name` of its own, which may be any hashable too.
        """
        return self.vars((name,), values)[0]

    def vars(self, names: Iterable[Hashable], values: Iterable[H]) -> list[Var[H]]:
        """Declares a variable for each of `names`, all with the same `values`."""
        new = self._declarations.make(list(names), values)
        engine = self._engine()
        try:
            for var in new:
                tell(engine, var)
            for var in new:
                self._declarations.keep(var)
        except BaseException:
            self._built = None
            raise
        return new

    def bool(self, name: Hashable) -> BoolVar:
        """Declares a variable that is true or false. It can stand wherever a constraint can."""
        var = self.var(name, (False, True))
        assert isinstance(var, BoolVar)
        return var

    def interval(self, name: Hashable, window: range, duration: int) -> Interval:
        """Declares the start of an interval of this `duration`, which lies within `window`.

        For a duration that varies, declare the variables and make an `Interval` of them.
        """
        if not isinstance(window, range):
            raise TypeError(f"a window is a range, not {window!r}")
        if window.step < 0 or constant(duration) < 0:
            raise ModelError(f"interval `{name}` runs backward")
        starts = range(window.start, window.stop - constant(duration) + 1, window.step)
        return Interval(self.var(name, starts), duration)

    def add(self, *constraints: Truths, name: str | None = None) -> None:
        """Requires each of `constraints`, or each in a list of them, to hold in every solution.

        `why_not` blames constraints by `name`, and those that share one as a whole. If one is
        refused, none is added.
        """
        size = len(self._constraints)
        try:
            for item in constraints:
                for constraint in (item,) if isinstance(item, Constraint) else truths(item):
                    tokens = constraint._tokens
                    self._engine().add(tokens, name)
                    self._constraints.append(tokens)
                    self._names.append(name)
        except BaseException:
            del self._constraints[size:], self._names[size:]
            self._built = None
            raise

    def solve(self, *, assume: Truths = (), **options: Unpack[Options]) -> Solution | None:
        """A solution, or `None` if there is none."""
        return self._best(*self._finish(self._start("solve", 0, assume, options)))

    def solutions(
        self, *, limit: int | None = None, assume: Truths = (), **options: Unpack[Options]
    ) -> Generator[Solution, None, None]:
        """Every solution, or the first `limit` of them, each once.

        It is lazy: the search is never further ahead than the number of solutions already taken.
        """
        return self._enumerate(self._start("solutions", 0, assume, options, limit), limit)

    def count(self, *, limit: int | None = None, assume: Truths = (), **options: Unpack[Options]) -> int:
        """The number of solutions, or `limit` if there are at least so many."""
        reached, count = self._finish(self._start("count", 0, assume, options, limit))
        if count != limit:
            unless_limited(reached, count)
        return int(count)

    def minimize(
        self,
        objective: Integer,
        *,
        gap_limit: float | None = None,
        on_solution: Callable[[Solution], object] | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        assume: Truths = (),
        **options: Unpack[Options],
    ) -> Solution | None:
        """A solution with the least `objective`, or `None` if there is no solution.

        At a limit it gives the best so far, whose `is_optimal`, `bound` and `gap` say how good that is.
        A `gap_limit` of 0.01 settles for one that is proved to be within 1% of the best.

        `on_solution` gets each better solution, and `on_progress=print` logs the search. Both are
        called on the caller's thread.
        """
        search = self._start("minimize", objective, assume, options, gap_limit=gap_limit)
        return self._best(*self._finish(search, on_solution, on_progress))

    def maximize(
        self,
        objective: Integer,
        *,
        gap_limit: float | None = None,
        on_solution: Callable[[Solution], object] | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        assume: Truths = (),
        **options: Unpack[Options],
    ) -> Solution | None:
        """As `minimize`, for the greatest `objective`."""
        search = self._start("maximize", objective, assume, options, gap_limit=gap_limit)
        return self._best(*self._finish(search, on_solution, on_progress))

    def why_not(self, *, assume: Truths = (), **options: Unpack[Options]) -> list[str] | None:
        """The names of constraints that conflict, and would not if any one were dropped.

        It is `None` if there is a solution. Constraints without a name are taken as given, so the list
        is empty if they conflict by themselves.
        """
        reached, names = self._finish(self._start("why_not", 0, assume, options))
        unless_limited(reached)
        return None if names is None else list(names)

    def incremental(self, **options: Unpack[Options]) -> Incremental:
        """A solver for many related questions, which keeps what it learns from one to the next."""
        return Incremental(self, options)

    def __repr__(self) -> str:
        variables, constraints = len(self._declarations.by_name), len(self._constraints)
        return f"<Model: variables={variables}, constraints={constraints}>"

    def __str__(self) -> str:
        """A line for each variable, and then for each constraint."""
        lines = [f"{var} in {var.values}" for var in self._declarations.by_name.values()]
        for tokens, name in zip(self._constraints, self._names, strict=True):
            lines.append(f"{name}: {show(tokens)}" if name else show(tokens))
        return "\n".join(lines)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {
            "_declarations": self._declarations.copy(),
            "_constraints": [tuple(flat(tokens)) for tokens in self._constraints],
            "_names": self._names.copy(),
            "_built": None,
        }

    def _engine(self) -> _native.Model:
        """The engine's model. That cannot forget a mistake, so after one it is built again."""
        if self._built is None or not self._built.is_sound():
            # The old one gives up its memory first.
            self._built = None
            engine = _native.Model(self._declarations.codes)
            for var in self._declarations.by_name.values():
                tell(engine, var)
            for tokens, name in zip(self._constraints, self._names, strict=True):
                engine.add(tokens, name)
            self._built = engine
        return self._built

    def _start(
        self,
        question: str,
        objective: Integer,
        assume: Truths,
        options: Options,
        solution_limit: int | None = None,
        gap_limit: float | None = None,
    ) -> _native.Search:
        chosen = settings(self._declarations, options, solution_limit, gap_limit)
        assumptions = list(truths(assume))
        return _native.Search(self._engine(), question, integer(objective), assumptions, chosen)

    def _enumerate(self, search: _native.Search, limit: int | None) -> Generator[Solution, None, None]:
        taken = wanted = 0
        try:
            while taken != limit:
                if taken == wanted:
                    more = max(1, min(taken, _MOST_AHEAD))
                    search.want(more)
                    wanted += more
                for kind, event in search.events():
                    if kind == "solutions":
                        taken += len(event)
                        yield from map(Solution, repeat(self._declarations), event)
                    elif kind == "end":
                        return unless_limited(event[0], taken) if taken != limit else None
        finally:
            search.cancel()

    def _finish(
        self,
        search: _native.Search,
        on_solution: Callable[[Solution], object] | None = None,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> tuple[str | None, Any]:
        """Waits for the end of `search`, and gives the limit that it reached and its answer."""
        try:
            while True:
                for kind, event in search.events():
                    if kind == "end":
                        return event[0], event[1]
                    if kind == "solution" and on_solution is not None:
                        on_solution(Solution(self._declarations, event))
                    if kind == "progress" and on_progress is not None:
                        objective, bound, gap, source, stats, line = event
                        on_progress(Progress(objective, bound, gap, source, Stats(*stats), line))
        finally:
            search.cancel()

    def _best(self, reached: str | None, found: _native.Found | None) -> Solution | None:
        if found is None:
            unless_limited(reached)
            return None
        return Solution(self._declarations, found)
