"""The little of a submission's results that the reports on the whole class need."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import NamedTuple

from autograde.checks.results import TaskResult


class Mistake(NamedTuple):
    function: str
    name: str
    diagnosis: str
    reread: str


class TriedCheck(NamedTuple):
    function: str
    check: str
    passed: bool


@dataclass(frozen=True)
class Findings:
    mistakes: frozenset[Mistake]
    checks: tuple[TriedCheck, ...]
    zeros: tuple[str, ...]  # why each function that earned nothing did so


def findings_in(results: Sequence[TaskResult]) -> Findings:
    mistakes = frozenset(
        Mistake(task.function, check.failure.mistake, check.failure.diagnosis, task.reread)
        for task in results
        for check in task.checks
        if check.failure and check.failure.mistake
    )
    checks = tuple(
        TriedCheck(task.function, check.name, check.failure is None)
        for task in results
        if task.status != "not attempted"
        for check in task.checks
    )
    return Findings(mistakes, checks, tuple(_why(task) for task in results if not task.score))


def _why(task: TaskResult) -> str:
    failure = task.checks[0].failure
    if task.status == "not attempted" or failure is None:
        return f"{task.function}: not attempted."
    return (
        f"{task.function}: {shorten(failure.diagnosis or failure.problem, 160, placeholder='...')}"
    )
