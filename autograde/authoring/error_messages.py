"""Turns whatever a release raises into a short error that points into the author's files.

The traceback says where: by its last line of the author's code or, if there is none, by the piece
of the plan that was being worked on.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import FrameSummary, extract_tb, format_exception_only, walk_tb
from typing import Any, TypeVar

from autograde import paths
from autograde.authoring.files import Slip, shown
from autograde.authoring.places import in_checks, in_code, in_solution, in_task
from autograde.checks.building.plans import CheckPlan, Example, Mistake, TaskPlan
from autograde.errors import CourseError

Piece = TypeVar("Piece")

NOTEBOOK_CODE = re.compile(r"<(\w+) -?[0-9a-f]+>")
SOLUTION_FAILED = re.compile(
    r".*? failed: (?P<error>.*) line \d+, in (?P<function>[\w<>]+): (?P<code>.*)", re.DOTALL
)
REMEDIES: dict[type[BaseException], str] = {
    SyntaxError: "Mend the Python there.",
    NameError: "Define or import that name, or mend its spelling.",
    ImportError: "Mend the import.",
    AttributeError: "Check the spelling, and that the name is defined.",
    TypeError: "Compare the call with what the function or class takes.",
    FileNotFoundError: "Add that file, or mend its name.",
}


@contextmanager
def located(name: str) -> Iterator[None]:
    try:
        yield
    except Slip:
        raise
    except Exception as error:
        raise _slip(name, error) from error


def _slip(name: str, error: Exception) -> Slip:
    place, about, advice = _piece_of_plan(name, error)
    if isinstance(error, CourseError):
        failure = SOLUTION_FAILED.fullmatch(str(error))
        if failure and (line := in_code(name, failure["code"], failure["function"])):
            advice = f"{about}mend that line, or the example at {place}."
            return Slip(line, f"{failure['error']}\n    {failure['code']}\n{advice}")
        return Slip(place, f"{about}{error}\n{advice}".strip())
    said = format_exception_only(error)[-1].strip()
    remedy = next((text for kind, text in REMEDIES.items() if isinstance(error, kind)), "")
    frames = list(extract_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(FrameSummary(error.filename, error.lineno, "", line=error.text))
    for frame in reversed(frames):
        if line := _authors_line(name, frame):
            return Slip(line, f"{said}\n    {frame.line}\n{remedy or 'Mend that line.'}")
    return Slip(place, f"{about}{said}\n{advice or '`course release --traceback` shows more.'}")


def _authors_line(name: str, frame: FrameSummary) -> str | None:
    if label := NOTEBOOK_CODE.fullmatch(frame.filename):
        return in_code(name, frame.line or "", label[1])
    path = Path(frame.filename)
    is_own = path.stem == name and path.is_relative_to(paths.PACKAGE)
    # A shared helper that raises was most likely called wrongly, unless it cannot be imported.
    is_broken = frame.name in ("", "<module>") and path.is_relative_to(paths.PACKAGE)
    return f"{shown(path)}:{frame.lineno}" if is_own or is_broken else None


def _piece_of_plan(name: str, error: Exception) -> tuple[str, str, str]:
    """Its place, a phrase that introduces it, and what to try."""
    values = [v for frame, _ in walk_tb(error.__traceback__) for v in frame.f_locals.values()]
    task, check = _innermost(values, TaskPlan), _innermost(values, CheckPlan)
    example, mistake = _innermost(values, Example), _innermost(values, Mistake)
    if task and check and example and example in check.examples:
        number = list(check.examples).index(example) + 1
        about = f"In example {number} of {task.function}'s check {check.name!r}: "
        return in_check(name, task, check), about, "Do the example and its judge suit the solution?"
    if task and mistake:
        return (
            in_mistake(name, task, mistake),
            "",
            "Mend the mistake, add an example, or remove it.",
        )
    if task:
        return in_task(name, task.function), "", ""
    return in_solution(name), "", ""


def in_check(name: str, task: TaskPlan, check: CheckPlan) -> str:
    return in_checks(name, f"def {getattr(task.checks, '__name__', '')}(", f'"{check.name}"')


def in_mistake(name: str, task: TaskPlan, mistake: Mistake) -> str:
    """Several functions may have a mistake of one name, so its list is followed from the top."""
    leading = list(task.mistakes)[: list(task.mistakes).index(mistake) + 1]
    return in_checks(name, *(f'"{each.name}"' for each in leading))


def _innermost(values: list[Any], kind: type[Piece]) -> Piece | None:
    return next((value for value in reversed(values) if isinstance(value, kind)), None)
