"""A graded notebook's answers, as they are compared. They are read once and kept beside it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from autograde.checks.building.fingerprints import code_digest, digest
from autograde.checks.building.suite import plan_of
from autograde.checks.catalogue import find
from autograde.checks.results import TaskResult
from autograde.grading.copying.published import program
from autograde.grading.copying.traits import Answer
from autograde.grading.notebook_repair import results_in
from autograde.grading.record.files import File
from autograde.grading.record.folder import Folder, write_shared
from autograde.grading.work_digests import is_students_code, source_of
from autograde.notebook_runner.reading import MAX_CODE, Notebook, as_code, role
from autograde.notebook_runner.recognising import may_hold_code

Answers = dict[str, Answer | None]  # by function; None if it could not be followed
# Anybody can make these in any function: an added epsilon, and mishandling a running total.
USUAL_SLIPS = {"only:tiny", "slip:accumulates", "slip:not-reset", "slip:overwrites"}


def answers_of(folder: Folder, file: File, run: str) -> Answers:
    """`run` tells one grading of the work from another."""
    kept, edition = folder.traits(file.work), [_edition(), run]
    with suppress(FileNotFoundError, ValueError):
        made_by, found = json.loads(kept.read_bytes())
        if made_by == edition:
            return {function: facts and Answer(*facts) for function, facts in found.items()}
    try:
        graded = json.loads(folder.graded(file.work).read_bytes())
        helpers = [folder.root / p for name, p in file.helpers.items() if name.endswith(".py")]
        modules = [path.read_text("utf-8-sig", "replace")[:MAX_CODE] for path in helpers]
    except FileNotFoundError:  # deleted; the next `course grade` makes it again
        return {}
    answers = answers_in(graded, file.exercise, modules)
    found = {name: each and (each.lines, each.length, each.bug) for name, each in answers.items()}
    write_shared(kept, json.dumps([edition, found]))
    return answers


def answers_in(graded: Notebook, exercise: str, modules: Sequence[str] = ()) -> Answers:
    """As in grading, a function is taken as it stands at its test cell, or else from below."""
    cells = graded["cells"]
    added = (c | {"source": source_of(c)} for c in cells if not role(c))
    texts = [as_code(c) for c in added if c["cell_type"] != "code" and may_hold_code(c)]
    code = program(exercise)
    for module in modules:
        code.add(module, is_module=True)
    for text in (*texts, *map(source_of, filter(is_students_code, cells))):
        code.add(text)
    bugs = {result.function: bug_in(exercise, result) for result in results_in(graded)}
    answers: Answers = {}
    functions = find(exercise).points
    for cell in cells:
        function = role(cell).removesuffix("-check")
        if is_students_code(cell):
            code.add(source_of(cell))
        elif function in functions:
            try:
                if answer := code.answer(function):
                    answers[function] = replace(answer, bug=bugs.get(function, ""))
            except Exception:  # odd code must not cost the class its grades; the report lists it
                answers[function] = None
    return answers


def bug_in(exercise: str, result: TaskResult) -> str:
    """A digest of the wrong values, unless the course knows this mistake to be a usual one."""
    failures = [check.failure for check in result.checks if check.failure]
    if not any(each.expected for each in failures):
        return ""
    tasks = (task for task in plan_of(exercise).tasks if task.function == result.function)
    listed = {mistake.name for task in tasks for mistake in task.mistakes}
    if any(each.mistake in listed | USUAL_SLIPS for each in failures):
        return ""
    return digest(f"{each.call} {each.returned}" for each in failures)


@cache
def _edition() -> str:
    return code_digest(Path(__file__).parent.glob("*.py"))
