"""What is left to do for a released exercise. None of it stops a release."""

import ast
import re
from collections.abc import Iterator
from importlib import import_module

import numpy as np

from autograde import paths
from autograde.authoring.files import companions, headings, read_notebook, shown
from autograde.authoring.new_exercise import PLACEHOLDER, chapter_page, has_card
from autograde.authoring.places import in_cell, in_checks, in_file, in_solution, in_task
from autograde.authoring.text_copy import text_path
from autograde.checks import properties
from autograde.checks.building.solution import Solution
from autograde.checks.building.suite import plan_of
from autograde.checks.catalogue import public_suite
from autograde.checks.judges.values import Close
from autograde.checks.model import Task

FEWEST = 3  # hints, mistakes and other right answers, for each function


def reminders(name: str) -> Iterator[str]:
    yield from _files(name)
    yield from _text(name)
    answers, path = Solution.read(name).answers, companions(name)["answers"]
    others = path.read_text(encoding="utf-8") if path.exists() else ""
    explained = companions(name)["properties"]
    public_suite.cache_clear()
    for task in public_suite(name).tasks:
        function, place = task.function, in_task(name, task.function)
        named = {n.id for n in ast.walk(ast.parse(answers[function])) if isinstance(n, ast.Name)}
        for helper in sorted(named & answers.keys() - {function, *task.uses}):
            yield f"{place}: `{function}` calls `{helper}`. Add that to its `uses`."
        if len(task.diagnoses) < FEWEST:
            yield f"{place}: `{function}` needs {FEWEST} mistakes."
        if others and others.count(f"def {function}__") < FEWEST:
            yield f"{shown(path)}: Write {FEWEST} right answers named `{function}__<style>`."
        kinds = _kinds_demanded(task)
        if kinds and not hasattr(import_module(f"{properties.__name__}.{name}"), function):
            yield f"{shown(explained)}: Write `def {function}(got, right)`, for wrong results."
        if any({"i", "f"} <= each for each in kinds):
            yield (
                f"{place}: `{function}` returns integers for some examples, where a right answer "
                "in floats would fail. Make the solution return floats."
            )


def _files(name: str) -> Iterator[str]:
    solution = text_path(name) if text_path(name).exists() else paths.solution_path(name)
    files, page = companions(name), chapter_page(plan_of(name).chapter)
    # An exercise's wrong answers may be in any file of attempts.
    for path in (files[kind] for kind in ("hinted", "answers", "test")):
        if not path.exists():
            yield f"{shown(path)}: It is missing. Write it, with centre's as a model."
    if (card := f"{{exercise}} {name}\n{PLACEHOLDER}") in page.read_text(encoding="utf-8"):
        yield f"{in_file(page, card)}: Word the card, and move it to its place."
    for path in (solution, *files.values()):
        if path.exists() and (count := path.read_text(encoding="utf-8").count(PLACEHOLDER)):
            yield f"{in_file(path, PLACEHOLDER)}: {count} {PLACEHOLDER} left."


def _text(name: str) -> Iterator[str]:
    plan, cells = plan_of(name), read_notebook(paths.solution_path(name)).cells
    page = chapter_page(plan.chapter)
    chapter = page.read_text(encoding="utf-8")
    if not has_card(chapter, name):
        yield f"{shown(page)}: Add the card `:::{{exercise}} {name}`."
    for heading in dict.fromkeys(task.reread for task in plan.tasks):
        if heading.replace("’", "'") not in [re.sub("[`*$]", "", h) for h in headings(chapter)]:
            place = in_checks(name, "TaskPlan(", heading)
            yield f'{place}: {shown(page)} has no heading "{heading}".'
    opening = f"# {plan.title}\n\n**{plan.level.title()} · about {plan.minutes} minutes"
    if not cells[0].source.startswith(opening):
        yield f"{in_cell(name, 0)}: To agree with the plan, begin with {opening!r}."
    if "picture-1" not in [cell.id for cell in cells]:
        yield f"{in_solution(name)}: End with a picture, inside `with needs_answers():`."
    for index, cell in enumerate(cells):
        if cell.id.endswith("-hints") and cell.source.count("<summary>Hint") != FEWEST:
            yield f"{in_cell(name, index)}: Give {FEWEST} hints."
        if cell.id.endswith("-answer") and "Returns" not in cell.source:
            yield f'{in_cell(name, index)}: Add a docstring that says what it "Returns".'


def _kinds_demanded(task: Task) -> list[set[str]]:
    """The kinds of dtype of each part of the result that is compared with the solution's."""
    kinds: dict[str, set[str]] = {}
    for case in (case for check in task.checks for case in check.cases):
        for member, judge in (case.judge.members() or {"": case.judge}).items():
            if isinstance(judge, Close) and np.size(judge.expected):
                kinds.setdefault(member, set()).add(np.asarray(judge.expected).dtype.kind)
    return list(kinds.values())
