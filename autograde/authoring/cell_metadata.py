"""Gives each cell of a solution the id and nbgrader metadata that its content calls for."""

import re
from collections import Counter
from collections.abc import Mapping

from nbformat import NotebookNode

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
DEFINITION = re.compile(r"^def (\w+)", re.MULTILINE)
CHECK = re.compile(r'check\("\w+", "(\w+)"\)')
MARKER = "### BEGIN SOLUTION"


def name_cells(notebook: NotebookNode, written: Mapping[str, int]) -> None:
    seen: Counter[str] = Counter()
    function, unused_written = "", list(written)
    for cell in notebook.cells:
        if cell.cell_type == "code" and MARKER in cell.source:
            function = DEFINITION.findall(cell.source.partition(MARKER)[0])[-1]
            cell.id = f"{function}-answer"
        elif cell.cell_type == "code" and (checked := CHECK.fullmatch(cell.source.strip())):
            cell.id = f"{checked[1]}-check"
        elif MARKER in cell.source:
            cell.id = unused_written.pop(0)
        elif cell.cell_type == "markdown" and "<summary>Hint" in cell.source:
            cell.id = f"{function}-hints"
        else:
            role = _plain_role(cell, seen)
            seen[role] += 1
            cell.id = role if role == "setup" else f"{role}-{seen[role]}"
    notebook.nbformat_minor = 5
    notebook.metadata = NotebookNode(kernelspec=KERNEL, language_info={"name": "python"})


def add_grading(notebook: NotebookNode, points: Mapping[str, int]) -> None:
    """`points` is by cell id."""
    for cell in notebook.cells:
        is_answer = cell.id.endswith(("-answer", "-written"))
        # Editors leave their own state here. Only tags are the author's.
        tags = cell.metadata.get("tags")
        cell.metadata = NotebookNode(tags=tags) if tags else NotebookNode()
        if cell.cell_type == "code" or is_answer:
            cell.metadata.nbgrader = NotebookNode(
                grade=cell.id in points,
                grade_id=cell.id,
                locked=not is_answer,
                schema_version=3,
                solution=is_answer,
                task=False,
            )
        if cell.id in points:
            cell.metadata.nbgrader.points = points[cell.id]


def _plain_role(cell: NotebookNode, seen: Counter[str]) -> str:
    if cell.cell_type != "code":
        return "text"
    if not seen["setup"]:
        return "setup"
    return "picture" if "with needs_answers():" in cell.source else "given"
