"""Putting a submission back into the stub's shape, and writing its results into it.

The student's cells keep their order. The course's cells come from the stub alone.
"""

import html
import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from autograde.checks.model import Exercise
from autograde.checks.report import as_html, as_text
from autograde.checks.results import CheckResult, Failure, TaskResult
from autograde.grading.blanks import doubtful_blanks
from autograde.grading.cell_matching import Match, match_cells
from autograde.notebook_runner.hints import handed_out, has_third_hints
from autograde.notebook_runner.pictures import pictures_in, with_pictures
from autograde.notebook_runner.reading import SKIP_TAG, Cell, Notebook, role

RESULTS_KEY = "course_results"
HELD_KEY = "course_held"  # the functions that a person must mark


@dataclass(frozen=True)
class Repaired:
    notebook: Notebook
    notes: tuple[str, ...]
    doubtful: tuple[str, ...]  # empty boxes, which now show what may be their answers


def repair(notebook: Notebook, exercise: Exercise, documents: Sequence[str] = ()) -> Repaired:
    """`notebook` is as `read_notebook` returned it. `documents` were handed in beside it."""
    # Students get this back, so it must not bring a hint that their handout left out.
    stub = handed_out(exercise.name, has_third_hints(notebook))
    theirs = [cell for cell in notebook["cells"] if cell["source"].strip() or role(cell)]
    match = match_cells(theirs, stub["cells"])
    doubtful = doubtful_blanks(theirs, stub["cells"], match, documents)
    match.texts |= doubtful
    cells = with_pictures(_merged(theirs, stub["cells"], match), pictures_in(theirs))
    notes = [
        *_notes(theirs, stub["cells"], match),
        *(
            f"The box for `{name.removesuffix('-written')}` is empty, but the answer may be "
            "elsewhere, so a person marks it."
            for name in doubtful
        ),
    ]
    return Repaired({**stub, "cells": cells}, tuple(notes), tuple(doubtful))


def with_results(
    repaired: Notebook,
    results: Sequence[TaskResult],
    held: Collection[str] = (),
    notes: Collection[str] = (),
) -> Notebook:
    """The notebook as if its test cells had been run, which is how nbgrader reads a score."""
    outputs = {f"{result.function}-check": _outputs(result) for result in results}
    cells = [
        {**cell, "outputs": outputs[cell["id"]]} if cell["id"] in outputs else cell
        for cell in repaired["cells"]
    ]
    if notes:
        # One block of HTML, so that nothing which a note quotes is read as Markdown.
        items = "".join(f"<li>{html.escape(' '.join(note.split()))}</li>" for note in notes)
        source = f'<div class="tex2jax_ignore"><p>Notes from the grader:</p><ul>{items}</ul></div>'
        cells.insert(0, {"cell_type": "markdown", "id": "notes", "metadata": {}, "source": source})
    kept = {RESULTS_KEY: json.dumps(results, default=vars), HELD_KEY: list(held)}
    return {**repaired, "cells": cells, "metadata": {**repaired["metadata"], **kept}}


def results_in(autograded: Notebook) -> tuple[TaskResult, ...]:
    """What `with_results` was given, or nothing if the notebook did not come from it."""

    def check(name: str, points: int, failure: dict[str, Any] | None) -> CheckResult:
        return CheckResult(name, points, Failure(**failure) if failure else None)

    return tuple(
        TaskResult(**{**task, "checks": tuple(check(**each) for each in task["checks"])})
        for task in json.loads(autograded["metadata"].get(RESULTS_KEY, "[]"))
    )


def unabridged(result: TaskResult) -> TaskResult:
    """A report says each thing once. In a grade, every failed check needs its reason."""
    checks = tuple(
        replace(check, failure=replace(check.failure, mistake=check.name))
        if check.failure
        else check
        for check in result.checks
    )
    return replace(result, checks=checks)


def _merged(theirs: list[Cell], stub: list[Cell], match: Match) -> Iterator[Cell]:
    """The student's cells, with each of the stub's missing ones after the cell that it follows."""
    missing_after: dict[str, list[Cell]] = {"": []}
    following = missing_after[""]
    for cell in stub:
        if cell["id"] in match.positions:
            following = missing_after[cell["id"]] = []
        else:
            following.append(_replacement(cell, match))
    course = {match.positions[cell["id"]]: cell for cell in stub if cell["id"] in match.positions}

    yield from missing_after[""]
    for position, cell in enumerate(theirs):
        if original := course.get(position):
            yield {**original, "source": match.texts.get(original["id"], original["source"])}
        if position in match.added:
            yield {**cell, "id": f"added-{position}", "metadata": {}}
        if original:
            yield from missing_after[original["id"]]


def _replacement(cell: Cell, match: Match) -> Cell:
    if cell["id"].endswith("-answer"):
        # A stub here would replace a function that is defined further up.
        return {**cell, "source": "# The submission has no cell of its own for this function."}
    return {**cell, "source": match.texts.get(cell["id"], cell["source"])}


def _notes(theirs: list[Cell], stub: list[Cell], match: Match) -> Iterator[str]:
    claims = Counter(role(cell) for cell in theirs)
    code_ids = [cell["id"] for cell in stub if cell["cell_type"] == "code"]
    labelled = any(claims[name] for name in code_ids)
    if not labelled:
        yield "The cells had lost their ids and metadata, and were matched by content."
    for name in (cell["id"] for cell in stub):
        subject, _, kind = name.rpartition("-")
        cell = theirs[match.positions[name]] if name in match.positions else None
        if kind == "answer" and claims[name] > 1:
            yield f"The answer cell of `{subject}` was copied or split."
        elif kind == "answer" and cell is None:
            yield f"`{subject}` has no cell of its own."
        elif kind == "answer" and cell and labelled and role(cell) != name:
            yield f"`{subject}` was taken from outside its answer cell."
        elif kind == "written" and name in match.gathered:
            yield f"The written answer `{subject}` was gathered from the cells around it."
        elif kind == "check" and (fault := _tampering(name, cell, claims[name], match)):
            yield f"The test cell of `{subject}` was {fault}; the course's own was used."
    if any(not name.endswith(("-answer", "-check")) for name in match.edited & set(code_ids)):
        yield "Code that the course provides was edited, or is from another release."
    new = [n for n in match.added if theirs[n]["cell_type"] == "code"]
    if count := sum(role(theirs[n]) not in code_ids for n in new):
        yield f"{count} added code {'cell was' if count == 1 else 'cells were'} read as well."


def _tampering(name: str, cell: Cell | None, claims: int, match: Match) -> str:
    if cell is None:
        return "missing"
    if name in match.edited:
        return "edited"
    if SKIP_TAG in cell["metadata"].get("tags", ()):
        return "tagged to be skipped"
    return "copied" if claims > 1 else ""


def _outputs(result: TaskResult) -> list[dict[str, Any]]:
    whole = unabridged(result)
    report = {"text/plain": as_text(result), "text/html": as_html(whole)}
    # The student's code may have printed half a surrogate pair, which cannot be saved.
    report = {kind: text.encode("utf-8", "replace").decode() for kind, text in report.items()}
    score = {"text/plain": str(result.score)}
    return [
        {"output_type": "display_data", "data": report, "metadata": {}},
        {"output_type": "execute_result", "data": score, "metadata": {}, "execution_count": None},
    ]
