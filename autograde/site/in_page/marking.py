"""The Check button: the whole notebook, marked by the rule of `course check`."""

import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from autograde.checks import notebook as imported
from autograde.checks.captured_output import FirstPrints
from autograde.checks.model import Suite
from autograde.checks.report import as_html
from autograde.checks.results import TaskResult
from autograde.notebook_runner.marking_rule import mark
from autograde.notebook_runner.reading import Notebook
from autograde.site.in_page.host import Host
from autograde.site.in_page.worker import PageWorker, Stops


@dataclass(frozen=True)
class Mark:
    score: int
    attempted: bool
    report: str  # HTML
    cells: int | None  # how many, from the top, the score rests on, unless it is all of them


@dataclass(frozen=True)
class Marks:
    functions: dict[str, Mark]
    notes: list[str]


class Marker:
    def __init__(self, host: Host) -> None:
        self._host, self._stops = host, Stops()

    def mark(self, notebook: Notebook, suite: Suite, labels: Sequence[str], pressed: str) -> Marks:
        """`labels` are the page's names for the cells, which have no numbers there."""
        prints, check = FirstPrints(), imported.check
        # As in the grader, test cells have nothing to do, and there is no screen.
        vars(imported)["check"] = vars(builtins)["display"] = lambda *_, **__: None
        try:
            run = mark(
                notebook, suite, {}, lambda _: PageWorker(self._host, self._stops, prints, pressed)
            )
        finally:
            vars(imported)["check"] = check
        marks = {
            result.function: Mark(
                result.score,
                result.status != "not attempted",
                as_html(_relabelled(prints.added_to(result), labels)),
                run.settled.get(result.function),
            )
            for result in run.results
        }
        return Marks(marks, [_named(note, labels) for note in run.notes])


def _named(text: str, labels: Sequence[str]) -> str:
    names = {f"cell {number}": label for number, label in enumerate(labels, start=1)}
    return re.sub(r"(?:(?<=in )|(?<=after ))cell \d+", lambda m: names.get(m[0], m[0]), text)


def _relabelled(result: TaskResult, labels: Sequence[str]) -> TaskResult:
    checks = tuple(
        replace(check, failure=replace(failure, problem=_named(failure.problem, labels)))
        if (failure := check.failure)
        else check
        for check in result.checks
    )
    return replace(result, checks=checks)
