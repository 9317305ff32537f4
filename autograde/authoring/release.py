"""From a solution and its plan: the frozen public cases, the stored outputs and the stub."""

import copy
from collections.abc import Iterator, Sequence
from contextlib import suppress

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbgrader import preprocessors

from autograde.authoring.cell_metadata import add_grading, name_cells
from autograde.authoring.error_messages import located
from autograde.authoring.files import Slip, companions, read_notebook, shown, write_notebook
from autograde.authoring.hand_edits import (
    digest_path,
    point_edits,
    released_digest,
    stub_digest,
    stub_edits,
)
from autograde.authoring.notebook_slips import cell_slips, function_slips, output_slips
from autograde.authoring.plan_slips import clashes, example_slips, plan_slips, property_slips
from autograde.authoring.text_copy import bring_into_step, is_edited
from autograde.checks import catalogue
from autograde.checks.building.fingerprints import fingerprint
from autograde.checks.building.suite import PUBLIC_SEED, build_suite, plan_of, planned_exercises
from autograde.checks.model import Exercise, Suite
from autograde.drafts import write_bytes, write_text
from autograde.errors import CourseError
from autograde.paths import solution_path, stub_path
from autograde.phrases import did_you_mean

# The steps of `nbgrader generate_assignment` that need no gradebook.
STUB_STEPS = (
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.ComputeChecksums,
    preprocessors.CheckCellMetadata,
)


def chosen(names: Sequence[str]) -> Sequence[str]:
    """Those named, or else all, including any that is released but has lost its checks."""
    planned = planned_exercises()
    frozen = catalogue.frozen_path("").parent.glob(f"*{catalogue.SUFFIX}")
    for name in names or [path.name.removesuffix(catalogue.SUFFIX) for path in frozen]:
        if name not in planned:
            leftover = catalogue.frozen_path(name)
            advice = f"{did_you_mean(name, planned)} `course new` starts an exercise.".lstrip()
            raise Slip(
                shown(companions(name)["checks"]),
                f"It is missing. Restore it or, to retire {name}, delete {shown(leftover)} too."
                if leftover.exists()
                else f"It is missing. {advice}",
            )
    return names or planned


def release(name: str, force: bool = False) -> None:
    """Only `force` writes over an edit. A release that fails leaves the last one in place."""
    with located(name):
        bring_into_step(name)
        notebook = read_notebook(solution_path(name))
        _refuse(plan_slips(name))
        _refuse(cell_slips(name, notebook, plan := plan_of(name)))
        name_cells(notebook, plan.written_points)
        _refuse(function_slips(name, notebook, plan))
        write_notebook(notebook, solution_path(name))
        _refuse(example_slips(name))
        suite = build_suite(name, PUBLIC_SEED)
        _refuse(property_slips(suite))
        _write_derived(name, notebook, suite, force)


def _write_derived(name: str, notebook: NotebookNode, suite: Suite, force: bool) -> None:
    frozen = catalogue.frozen_path(name)
    points, before = _cell_points(suite.exercise), frozen.read_bytes() if frozen.exists() else None
    released = {}
    with suppress(Exception):  # there may be no last release, or none that this version can read
        released = _cell_points(catalogue.find(name))
    edits = list(point_edits(name, notebook, released, points))
    add_grading(notebook, points)
    if stub_path(name).exists() and not force:
        edits += stub_edits(name, read_notebook(stub_path(name)), make_stub(notebook))
    if edits and not force:
        raise CourseError(f"{'. '.join(edits)}. To discard what was edited, add --force.")
    write_bytes(frozen, catalogue.frozen_bytes(suite))
    try:
        _execute(name, notebook)
    except BaseException:
        write_bytes(frozen, before) if before else frozen.unlink()
        raise
    write_notebook(notebook, solution_path(name))
    write_notebook(stub := make_stub(notebook), stub_path(name))
    write_text(digest_path(name), f"{stub_digest(stub)}\n")


def drift(name: str) -> str | None:
    """Why the exercise needs releasing, or None if all that derives from it is current."""
    try:
        return _drift(name)
    except Exception:  # the release says where and why
        return "one of its files cannot be read"


def unreleased() -> list[str]:
    return [name for name in planned_exercises() if drift(name)]


def _drift(name: str) -> str | None:
    if not (catalogue.frozen_path(name).exists() and stub_path(name).exists()):
        return "it has never been released"
    if is_edited(name):
        return "its Markdown copy has been edited"
    if catalogue.find(name).fingerprint != fingerprint(name):
        return "its solution or its checks have changed"
    stub = read_notebook(stub_path(name))
    if stub.cells != make_stub(read_notebook(solution_path(name))).cells:
        return "its stub no longer matches its solution"
    if stub_digest(stub) != released_digest(name):
        return "its stub was not written by `course release`"
    if any(clashes(name)):
        return "it clashes with another exercise"
    return None


def make_stub(solution: NotebookNode) -> NotebookNode:
    notebook, resources = copy.deepcopy(solution), dict[str, object]()
    for step in STUB_STEPS:
        notebook, resources = step().preprocess(notebook, resources)
    return notebook


def _cell_points(exercise: Exercise) -> dict[str, int]:
    return {f"{name}-check": n for name, n in exercise.points.items()} | exercise.written_points


def _refuse(slips: Iterator[Slip]) -> None:
    for slip in slips:
        raise slip


def _execute(name: str, notebook: NotebookNode) -> None:
    metadata = copy.deepcopy(notebook.metadata)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs = []
    with suppress(CellExecutionError):  # it is in the cell's outputs too
        NotebookClient(
            notebook,
            record_timing=False,
            coalesce_streams=True,
            extra_arguments=["--IPKernelApp.log_level=ERROR"],
        ).execute()
    notebook.metadata = metadata  # the kernel adds its Python version, which would only churn
    _refuse(output_slips(name, notebook))
