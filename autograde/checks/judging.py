"""Runs an exercise's checks through any way of calling the learner's code, and scores them."""

import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TypeVar

import numpy as np

from autograde.checks.conventions import broken_conventions, mended
from autograde.checks.explaining.explainer import Explainer
from autograde.checks.explaining.repairs import EFFORT, Search
from autograde.checks.faults import ODD_VALUE, Trial, find_fault, is_repeated
from autograde.checks.formatting import show, show_call
from autograde.checks.model import Call, Case, Check, Exercise, Explanation, Task
from autograde.checks.picture import picture_of
from autograde.checks.results import CheckResult, Failure, Outcome, Status, TaskResult

Invoke = Callable[[Call], Outcome]
# Makes the first call and any number of the next, but none after one that does not run its course.
InvokeSome = Callable[[Sequence[Call]], Sequence[Outcome]]
Found = TypeVar("Found")

CHARGED_ONCE = "This costs one check. The others were judged as if it had been put right."


def judge_task(
    exercise: Exercise,
    task: Task,
    invoke: Invoke,
    may_search: Callable[[], bool] = lambda: True,
    invoke_some: InvokeSome | None = None,
) -> TaskResult:
    """`may_search` is asked before a search for a repair, which is no use if a helper is broken."""
    by_check = _try_checks(task, invoke_some or (lambda calls: [invoke(calls[0])]))
    failures = _failures(exercise, task, by_check, invoke, may_search)
    checks = tuple(
        CheckResult(check.name, check.points, failure)
        for check, failure in zip(task.checks, failures, strict=True)
    )
    reread = f'Chapter {exercise.chapter}, "{task.reread}"'
    return TaskResult(task.function, _status(task, _joined(by_check)), checks, reread)


def with_advice(result: TaskResult, used: Sequence[TaskResult]) -> TaskResult:
    """If a function that this one calls fails too, the fault may lie there, so none is named."""
    culprit = next((other for other in used if other.status != "passed"), None)
    if result.status != "failed" or culprit is None:
        return result
    caller, helper = f"`{result.function}`", f"`{culprit.function}`"
    advice = (
        f"{caller} is waiting for {helper}, which does not pass yet, so fix that first. "
        f"Handed in like this, {helper} would lose {culprit.points - culprit.score} of its "
        f"{culprit.points} points. "
        f"The grader would judge {caller} with a working {helper}, so the "
        f"{result.points - result.score} missing here would be lost only to faults of its own."
    )
    checks = tuple(
        replace(check, failure=replace(check.failure, mistake="", diagnosis="", witness=""))
        if check.failure
        else check
        for check in result.checks
    )
    return replace(result, checks=checks, advice=advice, waiting_for=culprit.function)


def _obstacle(task: Task, so_far: list[list[Trial]]) -> list[Trial]:
    """Earlier failures that make the next check pointless to run, and so count for it too."""
    is_gate = task.first_is_gate and len(so_far) == 1
    if is_gate and _fails(mended(broken_conventions(task, so_far[0]), so_far[0])):
        return so_far[0]
    return [trial for trial in so_far[-1] if trial.outcome.ending == "stopped"]


def _try_checks(task: Task, invoke_some: InvokeSome) -> list[list[Trial]]:
    ready: deque[Outcome] = deque()

    def try_cases(cases: Sequence[Case], later: Sequence[Check]) -> Iterator[Trial]:
        for place, case in enumerate(cases):
            if not ready:
                ahead = chain(cases[place:], *(check.cases for check in later))
                ready.extend(invoke_some([each.call for each in ahead]))
            outcome = ready.popleft()
            yield Trial(case, outcome, find_fault(case, outcome))
            # Which of the other cases raise too is evidence.
            if not outcome.ran_its_course:
                return ready.clear()

    by_check: list[list[Trial]] = []
    obstacle: list[Trial] = []
    for number, check in enumerate(task.checks, start=1):
        later = () if task.first_is_gate and number == 1 else task.checks[number:]
        by_check.append(obstacle or list(try_cases(check.cases, later)))
        obstacle = obstacle or _obstacle(task, by_check)
    return by_check


def _status(task: Task, trials: Sequence[Trial]) -> Status:
    if not _fails(trials):
        return "passed"
    untouched = all(
        trial.outcome.ending == "not attempted" and trial.outcome.detail == task.function
        for trial in trials
    )
    return "not attempted" if untouched else "failed"


def _failures(
    exercise: Exercise,
    task: Task,
    by_check: list[list[Trial]],
    invoke: Invoke,
    may_search: Callable[[], bool],
) -> list[Failure | None]:
    """Each broken convention fails the first check that nothing else fails."""
    if not _fails(_joined(by_check)):
        return [None] * len(by_check)
    conventions = broken_conventions(task, _joined(by_check))
    kept = [mended(conventions, trials) for trials in by_check]

    def is_wrong(case: Case, outcome: Outcome) -> bool:
        trial = Trial(case, outcome, find_fault(case, outcome))
        fault = mended(conventions, [trial])[0].fault
        return fault is not None and fault.kind != "cost"

    cases = [case for check in task.checks for case in check.cases]
    effort = EFFORT[exercise.level]
    search = Search(cases, _joined(kept), invoke, is_wrong, effort, may_search, bool(conventions))
    explainer = Explainer(exercise.name, task, _joined(kept), invoke, search)
    failures: list[Failure | None] = []
    for trials in kept:
        failures.append(_explained(task, trials, explainer, failures) if _fails(trials) else None)
    for count, convention in enumerate(conventions):
        for index, trials in enumerate(by_check):
            before = mended(conventions[:count], trials)
            if failures[index] is None and _fails(before):
                shown = next(trial for trial in before if trial.fault)
                why = convention.explanation._replace(witness=CHARGED_ONCE)
                failures[index] = _failure(task, shown, why)
                break
    return failures


def _explained(
    task: Task, trials: Sequence[Trial], explainer: Explainer, earlier: Sequence[Failure | None]
) -> Failure:
    failed = [trial for trial in trials if trial.fault]
    shown, why = _if_possible(partial(explainer.explain, failed)) or (failed[0], None)
    # A report shows only the first check that fails for each reason.
    is_new = not why or why.key not in {failure.mistake for failure in earlier if failure}
    return _failure(task, shown, why, drawn=is_new)


def _failure(task: Task, shown: Trial, why: Explanation | None, drawn: bool = True) -> Failure:
    case, outcome, fault = shown
    assert fault
    if fault.kind in ("not attempted", "missing", "library"):
        return Failure(fault.problem, where=outcome.where)
    wrong_value = fault.kind == "value"
    one_result = not (is_repeated(case) or case.call.watch)
    workings = f"\nby way of {case.workings}" if case.workings else ""
    key, diagnosis, witness = why or Explanation("", "")
    return Failure(
        problem=fault.problem,
        call=show_call(case.call),
        note=case.note,
        returned=show(outcome.value) if wrong_value and one_result else "",
        expected=f"{case.judge.describe()}{workings}" if wrong_value else "",
        where=outcome.where,
        printed=outcome.printed,
        mistake=key,
        diagnosis=diagnosis,
        witness=witness,
        picture=_if_possible(partial(picture_of, task, shown)) if wrong_value and drawn else None,
    )


def _if_possible(find: Callable[[], Found]) -> Found | None:
    """A result too odd to explain must still be graded, and nbgrader takes a warning as failure."""
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        try:
            return find()
        except ODD_VALUE:
            return None


def _fails(trials: Sequence[Trial]) -> bool:
    return any(trial.fault for trial in trials)


def _joined(by_check: Sequence[Sequence[Trial]]) -> list[Trial]:
    """Each case once, although checks behind an obstacle share its trials."""
    return list({id(trial.case): trial for trials in by_check for trial in trials}.values())
