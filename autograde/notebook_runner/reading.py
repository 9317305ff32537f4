"""Reading a notebook, or the script that it was downloaded as, as people save it.

This avoids `nbformat`, which is slow to import and rejects damage that is harmless here.
"""

import json
import re
from functools import cache
from typing import Any

from autograde.errors import CourseError
from autograde.notebook_runner.course_files import CELL_ID, without_course_files
from autograde.notebook_runner.pictures import take_pictures
from autograde.notebook_runner.scripts import is_script, script_cells
from autograde.paths import stub_path

Notebook = dict[str, Any]
Cell = dict[str, Any]

MAX_BYTES = 64 * 2**20
MAX_CELLS = 2_000
MAX_CODE = 200_000  # characters
MAX_TEXT = 2_000_000

SKIP_TAG = "skip-execution"
CHECK_CALL = re.compile(r"""\bcheck\(\s*["'](\w+)["']\s*,\s*["'](\w+)["']""")
FENCE = re.compile(r"^[ \t]*```.*$", re.MULTILINE)
# With text around it, such as a chat's code fence.
PASTED_NOTEBOOK = re.compile(rb'^\{\s*+"(cells|nbformat)"\s*:', re.MULTILINE)
CONFLICT = re.compile(rb"^<{7} .*$", re.MULTILINE)

OTHER_FORMATS = {
    rb"%PDF": "a PDF",
    rb"PK\x03\x04": "a zip archive or an Office document",
    rb"\s*<[^<]": "a web page",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
}


class UnreadableNotebook(CourseError):
    """A file that cannot be graded. The message gives the cause."""


def read_notebook(data: bytes) -> Notebook:
    """The file's cells as a valid version 4 notebook, without outputs or foreign metadata.

    The cell of course files is emptied, not dropped, so that the others keep their numbers.
    """
    document = _parse(data)
    found = document.get("cells") if isinstance(document, dict) else None
    if not isinstance(found, list):
        raise UnreadableNotebook("The file is JSON but has no cells. Save it again from Jupyter.")
    if len(found) > MAX_CELLS:
        raise UnreadableNotebook(f"The notebook has more than {MAX_CELLS:,} cells. Delete some.")
    cells = [_read_cell(cell, number) for number, cell in enumerate(found, start=1)]
    take_pictures(cells, [each.get("attachments") for each in found])
    for kind, limit in (("code", MAX_CODE), ("markdown", MAX_TEXT)):
        if sum(len(cell["source"]) for cell in cells if cell["cell_type"] == kind) > limit:
            raise UnreadableNotebook(
                f"The notebook has more than {limit:,} characters of {kind}. Delete some."
            )
    version = ".".join(map(str, python_version(document)))
    metadata = {"language_info": {"name": "python", "version": version}} if version else {}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


@cache
def read_stub(exercise: str) -> Notebook:
    """The notebook as it is handed out. Callers share the result, so they must not change it."""
    return read_notebook(stub_path(exercise).read_bytes())


def role(cell: Cell) -> str:
    """The id that the cell claims to have had in the stub, such as `centre-answer`."""
    return cell["metadata"].get("nbgrader", {}).get("grade_id", "")


def code_of(notebook: Notebook) -> list[str]:
    return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]


def as_code(cell: Cell) -> str:
    """The source of a code cell, or of a text cell that holds code, perhaps between fences."""
    if cell["cell_type"] == "code":
        return cell["source"]
    parts = FENCE.split(cell["source"])
    return "".join(parts[1::2] or parts).strip("\n")


def python_version(notebook: Notebook) -> tuple[int, ...]:
    """The major and minor version that last ran the notebook, if it says."""
    match notebook:
        case {"metadata": {"language_info": {"version": str(version)}}}:
            return tuple(map(int, re.findall(r"\d{1,3}", version)[:2]))
    return ()


def _parse(data: bytes) -> Any:
    if len(data) > MAX_BYTES:
        raise UnreadableNotebook(
            f"The file is larger than {MAX_BYTES >> 20} MB. Clear its outputs and save it again."
        )
    if not data.strip():
        raise UnreadableNotebook("The file is empty. Save the notebook again from Jupyter.")
    for signature, kind in OTHER_FORMATS.items():
        if re.match(signature, data):
            raise UnreadableNotebook(f"The file is {kind}, not a notebook. Use the .ipynb file.")
    try:
        if not is_script(data):
            return json.loads(data)
        if pasted := PASTED_NOTEBOOK.search(data):
            return json.loads(data[pasted.start() : data.rfind(b"}") + 1])
        return {"cells": list(script_cells(data))}
    except json.JSONDecodeError as error:
        if CONFLICT.search(data):
            raise UnreadableNotebook(
                f"The file holds Git's conflict markers, from line {error.lineno}, so Jupyter "
                "cannot open it. Keep one version with `git checkout --ours FILE` or "
                "`git checkout --theirs FILE`, or delete the other in a text editor."
            ) from None
        if error.pos == 0:
            raise UnreadableNotebook(
                "The file is text, but neither a notebook nor a script that defines a function."
            ) from None
        cause = f"is cut short or damaged: its JSON breaks at line {error.lineno}"
    except UnicodeDecodeError:
        cause = "is not UTF-8 text"
    except (RecursionError, ValueError):
        cause = "holds JSON that no notebook has"
    raise UnreadableNotebook(f"The file {cause}. Save the notebook again from Jupyter.")


def _read_cell(found: Any, number: int) -> Cell:
    source = (found.get("source") or "") if isinstance(found, dict) else None
    lines: list[Any] = source if isinstance(source, list) else [source]
    if not all(isinstance(line, str) for line in lines):
        raise UnreadableNotebook(f"Cell {number} is damaged. Save the notebook again from Jupyter.")
    # JSON can spell half a surrogate pair, which nothing downstream could write out.
    text = "".join(lines).encode("utf-8", "replace").decode("utf-8")
    claim = _claimed_role(found)
    cell: Cell = {
        "cell_type": "markdown",
        "id": f"cell-{number}",
        "metadata": {"nbgrader": {"grade_id": "" if claim == CELL_ID else claim}},
        "source": without_course_files(re.sub(r"\r\n?", "\n", text), claim),
    }
    if found.get("cell_type") == "code":
        cell.update(cell_type="code", execution_count=None, outputs=[])
    match found:
        case {"metadata": {"tags": list(tags)}} if SKIP_TAG in tags:
            cell["metadata"]["tags"] = [SKIP_TAG]
    return cell


def _claimed_role(found: Cell) -> str:
    """Editors lose the nbgrader metadata or the cell's id, but seldom both."""
    match found:
        case {"metadata": {"nbgrader": {"grade_id": str(claim)}}} | {"id": str(claim)}:
            return claim if re.fullmatch(r"[\w-]{1,64}", claim, re.ASCII) else ""
    return ""
