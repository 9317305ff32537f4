"""Edits that a release would write over, because they were made in something that it generates."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from nbformat import NotebookNode

from autograde.checks import catalogue
from autograde.paths import stub_path


def stub_digest(stub: NotebookNode) -> str:
    """Running or saving the stub is no edit."""
    cells = [(cell.cell_type, cell.source) for cell in stub.cells]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16]


def digest_path(name: str) -> Path:
    """Holds the digest of the stub as it was released."""
    return catalogue.frozen_path(name).with_name(f"{name}.stub")


def released_digest(name: str) -> str:
    path = digest_path(name)
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""


def stub_edits(name: str, stub: NotebookNode, new: NotebookNode) -> Iterator[str]:
    """`stub` is on disk, and `new` would take its place."""
    if stub_digest(stub) not in (released_digest(name), stub_digest(new)):
        coming = {cell.source for cell in new.cells}
        cells = ", ".join(cell.id for cell in stub.cells if cell.source not in coming)
        yield (
            f"{stub_path(name)} was edited by hand{f' (see {cells})' if cells else ''}. "
            f"Make that edit in solutions/{name}/{name}.ipynb"
        )


def point_edits(
    name: str, solution: NotebookNode, released: Mapping[str, int], planned: Mapping[str, int]
) -> Iterator[str]:
    """The points are by cell."""
    for cell in solution.cells:
        points = cell.metadata.get("nbgrader", {}).get("points")
        if cell.id in released and points not in (None, released[cell.id], planned.get(cell.id)):
            yield (
                f"{cell.id} was given {points} points in the notebook. "
                f"Points are set in autograde/checks/exercises/{name}.py"
            )
