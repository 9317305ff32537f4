"""What an author writes to describe an exercise's checks."""

import ast
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from autograde.checks.building.solution import Solution
from autograde.checks.judges.values import Close
from autograde.checks.model import Judge, Level, Rng, Role
from autograde.errors import CourseError

FAR = 1e7

MakeJudge = Callable[[Any], Judge]


class Example:
    """The arguments of one call. Those not listed here are passed on to the function.

    `judge` replaces the task's: either a maker, which is given the solution's result, or a
    finished judge, for when no single result is the right one. A finished judge knows a mistake
    by failing it in the same words, or by `lookalikes`: a judge that the mistake's results satisfy.
    `kind` is "ties", "eigenvalues" or "underflow", for inputs built to have that difficulty.
    `noisy` says that a mistake's result depends on rounding or on a choice of eigenvectors, as is
    assumed far from the origin. Such a case can point to a mistake, but not rule it out.
    With `watch`, the judge is given the first argument of each call to that helper. With
    `watch_results` too, it is given the function's result and a list of the helper's results.
    """

    def __init__(
        self,
        *arguments: Any,
        note: str = "",
        kind: str = "",
        noisy: bool = False,
        judge: Judge | MakeJudge | None = None,
        lookalikes: Mapping[str, Judge] | None = None,
        max_lines: int = 0,
        max_bytes: int = 0,
        watch: str = "",
        watch_results: bool = False,
        **keywords: Any,
    ) -> None:
        self.arguments = [_as_argument(value) for value in arguments]
        self.keywords = {name: _as_argument(value) for name, value in keywords.items()}
        self.note = note
        self.kind = kind
        self.noisy = noisy or any(map(is_far, self.arguments)) or kind == "eigenvalues"
        self.judge = judge
        self.lookalikes = lookalikes or {}
        self.max_lines = max_lines
        self.max_bytes = max_bytes
        self.watch, self.watch_results = watch, watch_results


def is_far(value: Any) -> bool:
    """Whether it lies far from the origin. Infinity and NaN mark gaps, so they do not count."""
    if not isinstance(value, np.ndarray):
        return False
    sizes = np.abs(value[np.isfinite(value)])
    return bool(2 * np.count_nonzero(sizes > FAR) > sizes.size)


def _as_argument(value: Any) -> Any:
    if isinstance(value, list):
        return np.array(value)
    return value.item() if isinstance(value, np.generic) else value


def generators(rng: np.random.Generator, count: int = 1, *, repeat_first: bool = False) -> Rng:
    """An `rng` argument. With several, the function is called once with each."""
    seeds = rng.integers(2**31, size=count).tolist()
    return Rng(tuple(seeds[:repeat_first] + seeds))


@dataclass(frozen=True)
class CheckPlan:
    """At least one example must change with the seed, so that memorising earns nothing."""

    name: str
    points: int
    examples: Sequence[Example]


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that learners give: the solution with text swapped, or a whole new body."""

    name: str
    diagnosis: str
    swap: Mapping[str, str] = field(default_factory=dict)
    body: str = ""
    raises: str = ""  # the exception that it is meant to raise, if it never returns

    def source(self, solution: Solution, function: str) -> str:
        body = solution.bodies[function]
        if self.body:
            body = textwrap.indent(textwrap.dedent(self.body).strip(), "    ") + "\n"
        for old, new in self.swap.items():
            if body.count(old) != 1:
                raise CourseError(
                    f"The mistake {self.name!r} swaps {old!r}, which must occur exactly once in "
                    f"the solution of {function}, but occurs {body.count(old)} times."
                )
            body = body.replace(old, new)
        source = solution.with_body(function, body)
        try:
            compile(source, function, "exec", ast.PyCF_ONLY_AST)
        except SyntaxError as error:
            raise CourseError(
                f"The mistake {self.name!r} no longer fits the solution of {function}: {error.msg}."
            ) from None
        return source


@dataclass(frozen=True)
class TaskPlan:
    function: str
    reread: str  # the heading of the section that teaches it
    checks: Callable[[np.random.Generator, Any], Sequence[CheckPlan]]  # (rng, solution)
    mistakes: Sequence[Mistake]
    judge: MakeJudge = Close
    uses: tuple[str, ...] = ()
    cpu_seconds: float = 2.0
    first_is_gate: bool = False  # later checks mean nothing, and are not run, if the first fails
    draws: tuple[Role, ...] = ()  # what the result, or each of its first members, is in a picture
    # For a result that is one number: the solution's variables on the way, by the text's symbols.
    workings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ExercisePlan:
    title: str
    level: Level
    minutes: int
    chapter: int
    step: int
    tasks: Sequence[TaskPlan]
    written_points: dict[str, int] = field(default_factory=dict)
    from_scratch: bool = True
