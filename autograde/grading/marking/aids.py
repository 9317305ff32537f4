"""What `course mark` adds to formgrader's view of a notebook. The files stay as they are."""

import json
import re
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from autograde.grading.record.folder import Folder
from autograde.grading.work_digests import source_of
from autograde.notebook_runner.pictures import with_inline_pictures
from autograde.notebook_runner.reading import role

MARKERS = re.compile(r"### (BEGIN|END) SOLUTION")
RUBRIC_BOX = '<div class="alert alert-info">\n\n**Model answer and rubric**\n\n{}\n\n</div>'
BASE64 = re.compile(r"[A-Za-z0-9+/=\s]+", re.ASCII)
MOST_OUTPUTS = 20  # of a cell
LONGEST_TEXT = 5_000


def add_aids(
    folder: Folder, notebook: NotebookNode, resources: dict[str, Any]
) -> tuple[NotebookNode, dict[str, Any]]:
    """An nbconvert preprocessor."""
    exercise = resources["notebook_id"]
    original = folder.original(resources["student"], exercise)
    if original.exists():
        show_saved_outputs(notebook, json.loads(original.read_bytes())["cells"])
    solution = json.loads(folder.source(exercise).read_bytes())
    rubrics = {role(cell): MARKERS.sub("", source_of(cell)) for cell in solution["cells"]}
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        cell.source = with_inline_pictures(cell)
        if role(cell).endswith("-written"):
            cells.append(new_markdown_cell(RUBRIC_BOX.format(rubrics[role(cell)])))
    notebook.cells = cells
    return notebook, resources


def show_saved_outputs(notebook: NotebookNode, saved_cells: list[dict[str, Any]]) -> None:
    """Written answers discuss the student's own tables and plots, so the marker must see them."""
    saved = [cell for cell in saved_cells if isinstance(cell.get("outputs"), list)]
    by_id = {_text(cell.get("id")): cell["outputs"] for cell in saved}
    by_source = {_text(cell.get("source")): cell["outputs"] for cell in saved}
    for cell in notebook.cells:
        if cell.cell_type == "code" and not role(cell).endswith("-check"):
            outputs = by_source.get(cell.source) or by_id.get(cell.id, [])
            inert = (data for output in outputs[:MOST_OUTPUTS] for data in _inert(output))
            cell.outputs = [new_output("display_data", data) for data in inert]


def _inert(output: object) -> Iterator[dict[str, str]]:
    """Only pictures and plain text, neither of which can run in the marker's browser."""
    match output:
        case {"data": {"image/png": picture}} if BASE64.fullmatch(_text(picture)):
            yield {"image/png": _text(picture)}
        case {"data": {"text/plain": text}} | {"text": text}:
            yield {"text/plain": _text(text)[:LONGEST_TEXT]}


def _text(value: object) -> str:
    """A notebook's string, which may be kept as a list of lines, or be anything at all."""
    text = "".join(map(str, value)) if isinstance(value, list) else str(value)
    return text.encode("utf-8", "replace").decode("utf-8")
