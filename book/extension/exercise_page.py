"""Rewrites an exercise's stub as a page of the book."""

import json
import re

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from autograde.checks.building.solution import Solution
from autograde.checks.catalogue import public_suite
from autograde.checks.model import Exercise
from autograde.paths import section_address, stub_path
from book.extension.exercise_links import chapter_of

HINT = re.compile(r"<details>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
# The stub's line of level, time and chapter, which the page shows in its bar instead.
FACTS = re.compile(r"\A\s*\*\*[^*]+ minutes[^*]*\*\*")


def exercise_page(exercise: Exercise, with_solutions: bool) -> NotebookNode:
    stub = nbformat.read(stub_path(exercise.name), as_version=4)
    title, _, opening = stub.cells[0].source.partition("\n")
    bar = _directive("exercise-bar", exercise.name, json.dumps(stub))
    cells = [new_markdown_cell(FACTS.sub("", opening))]
    if exercise.from_scratch:
        body = _body(exercise, stub.cells[1:], with_solutions)
        cells = [_slot(""), *cells, _slot(stub.cells[0].id), *body]
    cells = [new_markdown_cell(title), bar, *cells]
    return new_notebook(cells=cells, metadata={"language_info": {"name": "python"}})


def _body(
    exercise: Exercise, cells: list[NotebookNode], with_solutions: bool
) -> list[NotebookNode]:
    name = exercise.name
    sections = {task.function: task.reread for task in public_suite(name).tasks}
    sources = {cell.id: cell.source for cell in cells}
    answers = Solution.read(name).answers if with_solutions else {}
    page = []
    for cell in cells:
        function, _, role = cell.id.rpartition("-")
        if role == "answer":
            parts = {
                "code": cell.source,
                "hints": HINT.findall(sources[f"{function}-hints"]),
                "solution": answers.get(function),
                "section": sections[function],
                "section_url": f"../../{section_address(chapter_of(exercise), sections[function])}",
            }
            page.append(_directive("workbench", function, json.dumps(parts)))
        elif cell.cell_type == "markdown" and role != "hints":
            page.append(new_markdown_cell(cell.source))
        is_code = cell.cell_type == "code" and role != "answer"
        shown = cell.source if is_code and role != "check" else ""
        page.append(_slot(cell.id, shown, can_add=is_code or cell is cells[-1]))
    return page


def _slot(cell: str, code: str = "", can_add: bool = False) -> NotebookNode:
    return _directive("slot", "", json.dumps({"id": cell, "code": code, "can_add": can_add}))


def _directive(name: str, argument: str, line: str) -> NotebookNode:
    return new_markdown_cell(f"```{{{name}}} {argument}\n\n{line}\n```")
