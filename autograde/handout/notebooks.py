"""Notebooks that need nothing of the course's installed: each carries its checks and data."""

import base64
import gzip
import io
import json
import re
import zlib
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import nbformat
import numpy as np
from nbformat import NotebookNode

from autograde import datasets, paths
from autograde.checks.catalogue import exercises, frozen_path
from autograde.checks.model import Exercise
from autograde.drafts import write_bytes
from autograde.handout import contents, unpacking
from autograde.handout.imports import Files, imported_by, modules_needed
from autograde.handout.overwriting import require_unedited, stamped
from autograde.notebook_runner import course_files

FOLDED = {
    "cellView": "form",  # Colab
    "jupyter": {"source_hidden": True},
    "_kg_hide-input": True,  # Kaggle
    "deletable": False,
    "editable": False,
}
OWN = "autograde.mine"
CLASS_IN_CASES = re.compile(r'"class":"([\w.]+):')


def write_self_contained(
    path: Path, exercises: Sequence[Exercise], third_hints: bool = True
) -> None:
    files = {path / f"{exercise.name}.ipynb": exercise for exercise in exercises}
    require_unedited(files)
    for file, exercise in files.items():
        write_bytes(file, stamped(nbformat.v4.writes(self_contained(exercise, third_hints))))


def self_contained(exercise: Exercise, third_hints: bool = True) -> NotebookNode:
    """The stub, with one more cell above its first code cell."""
    notebook = nbformat.v4.reads(contents.stub_file(exercise, third_hints).decode())
    libraries = contents.libraries_for([exercise])
    cell = _carrier(files_for(exercise), f"checks for {exercise.name}", libraries)
    notebook.cells.insert([each.cell_type for each in notebook.cells].index("code"), cell)
    return notebook


def data_cells(code: str) -> list[NotebookNode]:
    """A cell that carries the data sets that this code loads, if it loads any."""
    imports_own = OWN in imported_by(code)
    if not (names := _data_for(code)) and not imports_own:
        return []
    # The learner's functions call the ready-made ones of their exercises.
    package = contents.package_files(exercises() if imports_own else [], ())
    wanted = [datasets.__name__, "autograde.given", *[OWN] * imports_own]
    files = modules_needed(wanted, package)
    cell = _carrier(files | {name: package[name] for name in names}, "data sets", [])
    cell.source = cell.source.replace("the checks and ", "", 1)
    return [cell]


def _carrier(files: Files, holds: str, libraries: list[str]) -> NotebookNode:
    source = course_files.SOURCE.format(
        needs=f" This notebook also needs {', '.join(libraries)}." if libraries else "",
        packed=_packed(files | _unpacker(holds, libraries)),
    )
    cell = {"cell_type": "code", "id": course_files.CELL_ID, "metadata": FOLDED, "source": source}
    return nbformat.from_dict(cell | {"execution_count": None, "outputs": []})


def files_for(exercise: Exercise) -> Files:
    """As much of a class handout as this one notebook can reach."""
    package = contents.package_files([exercise], ())
    frozen = frozen_path(exercise.name)
    code = contents.stub_code([exercise])
    judges = CLASS_IN_CASES.findall(gzip.decompress(frozen.read_bytes()).decode())
    properties = f"autograde.checks.properties.{exercise.name}"
    files = modules_needed(
        [*imported_by(code), *judges, properties, "autograde.given", OWN], package
    )
    names = [_name(frozen), *_data_for(code)]
    return files | {name: _lighter(name, package[name]) for name in names}


def _data_for(code: str) -> list[str]:
    data = datasets.files_used(code)
    credits = [datasets.FOLDER / "README.md", *datasets.FOLDER.glob("licences/*")] if data else []
    return [_name(path) for path in (*data, *credits)]


def _name(path: Path) -> str:
    return path.relative_to(paths.PACKAGE.parent).as_posix()


def _lighter(name: str, content: bytes) -> bytes:
    """Kaggle takes notebooks of up to 1 MB. The embeddings fit once rounded, and are only drawn."""
    if not name.endswith("_vectors.npy"):
        return content
    np.save(file := io.BytesIO(), np.round(np.load(io.BytesIO(content)) * 256) / 256)
    return file.getvalue()


def _unpacker(holds: str, libraries: list[str]) -> Files:
    python = metadata.metadata(paths.DISTRIBUTION)["Requires-Python"]
    needs = {module: name for module, name in contents.LIBRARIES.items() if name in libraries}
    about = {
        "holds": holds,
        "release": _release(),
        "python": [int(part) for part in re.findall(r"\d+", python)[:2]],
        "needs": {"numpy": "numpy", **needs},
    }
    script = Path(unpacking.__file__)
    return {script.name: script.read_bytes(), unpacking.ABOUT: json.dumps(about).encode()}


@cache
def _release() -> str:
    """The same for notebooks whose files can be mixed."""
    return contents.digest_of(contents.package_files([], ()))


def _packed(files: Files) -> str:
    """Compressed as a whole, which is smaller than file by file, and undated."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content)
    return base64.b64encode(zlib.compress(buffer.getvalue())).decode()
