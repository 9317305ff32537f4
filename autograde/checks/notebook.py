"""What an exercise's notebook imports."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from linecache import getline
from traceback import format_exception_only, walk_tb
from typing import Any

from autograde.checks.captured_output import FirstPrints
from autograde.checks.catalogue import public_suite
from autograde.checks.judging import judge_task, with_advice
from autograde.checks.libraries import observe_answer
from autograde.checks.references import references
from autograde.checks.report import as_html, as_text
from autograde.checks.results import TaskResult
from autograde.errors import CourseError

STOPPED = "This cell could not finish."


class Score:
    """A test cell's value. nbgrader reads its plain text as the points earned."""

    def __init__(self, result: TaskResult) -> None:
        self.result = result

    def __repr__(self) -> str:
        return str(self.result.score)

    def _repr_html_(self) -> str:
        return f"{self.result.score} of {self.result.points} points"


def check(exercise: str, function: str) -> Score:
    """Check the function of that name, as it is defined now, and show the result."""
    result = check_in(sys._getframe(1).f_globals, exercise, function)
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        bundle = {"text/plain": as_text(result), "text/html": as_html(result)}
        ipython.display.display(bundle, raw=True)
    else:
        print(as_text(result))
    return Score(result)


def check_in(namespace: dict[str, Any], exercise: str, function: str) -> TaskResult:
    suite = public_suite(exercise)
    tasks = {task.function: task for task in suite.tasks}
    if function not in tasks:
        raise CourseError(f"{exercise} has no function {function!r}. It has: {', '.join(tasks)}.")
    prints, observe = FirstPrints(), partial(observe_answer, suite.exercise, namespace=namespace)
    judge = partial(judge_task, suite.exercise, invoke=lambda c: prints.note(c, observe(c)))

    @cache
    def used() -> list[TaskResult]:
        named = {
            key for holder, key, _ in references(namespace.get(function)) if holder is namespace
        }
        return [
            judge(tasks[n], may_search=lambda: False) for n in tasks[function].uses if n in named
        ]

    result = judge(tasks[function], may_search=lambda: all(r.status == "passed" for r in used()))
    result = prints.added_to(result)
    return with_advice(result, used()) if result.status == "failed" else result


@contextmanager
def needs_answers() -> Iterator[None]:
    """Around code that uses the learner's functions: a few plain lines, not a traceback."""
    try:
        yield
    except Exception as error:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        print(_why_it_stopped(error))


def _why_it_stopped(error: Exception) -> str:
    _, cell, *deeper = walk_tb(error.__traceback__)
    frame, line = [each for each in (cell, *deeper) if each[0].f_globals is cell[0].f_globals][-1]
    function = frame.f_code.co_name
    if isinstance(error, NotImplementedError):
        return f"Not attempted yet: this cell will work once you have written {function}."
    place = f"In {function}" if function.isidentifier() else "At"
    code = getline(frame.f_code.co_filename, line).strip() or f"line {line}"
    advice = (
        "Have you run all the cells above?"
        if isinstance(error, NameError)
        else "If a check above fails, mend that function first."
    )
    return f"{STOPPED} {advice}\n  {place}: {code}\n  {format_exception_only(error)[0].strip()}"
