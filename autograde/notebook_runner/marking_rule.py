"""The rule by which a notebook is marked, for every command that marks one.

The notebook runs as under Run All. If a function fails there, and may have needed code that the run
left out, a second and more forgiving run takes that code in. The better result counts.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from autograde.checks.judging import judge_task, with_advice
from autograde.checks.model import Suite, Task
from autograde.checks.results import Outcome, TaskResult
from autograde.notebook_runner import limits
from autograde.notebook_runner.cells import Cell, cells_of, in_pieces
from autograde.notebook_runner.held_marks import reason_to_hold
from autograde.notebook_runner.helper_files import Files
from autograde.notebook_runner.kernel import Launch
from autograde.notebook_runner.notes import (
    Note,
    note_on_forgiving,
    notes_on_mishaps,
    notes_on_versions,
)
from autograde.notebook_runner.reading import Notebook, python_version
from autograde.notebook_runner.run_all import Judgement, Plan, RunAll, rank
from autograde.notebook_runner.skipped_code import Mishap, bearing_on

# A missing import of a type then costs nothing, as from Python 3.14 on.
LAZY_ANNOTATIONS = Cell(0, "from __future__ import annotations")


@dataclass(frozen=True)
class Run:
    results: tuple[TaskResult, ...]
    remarks: tuple[Note, ...]  # none when the notebook ran as it stood
    held: tuple[str, ...] = ()  # the functions that a person must mark
    # The functions that pass whatever follows a cell, with its number.
    settled: dict[str, int] = field(default_factory=dict)

    @property
    def notes(self) -> tuple[str, ...]:
        """For both student and instructor."""
        return tuple(" ".join(filter(None, note)) for note in self.remarks)


def mark(notebook: Notebook, suite: Suite, helpers: Files, launch: Launch) -> Run:
    cells = cells_of(notebook, suite.exercise)
    first = last = RunAll(Plan(cells, suite.tasks), suite, helpers, launch).run()
    verdicts, notes = dict(first.best), []
    if first.finished and (missed := _missed(first)):
        last = RunAll(_forgiving(first, missed), suite, helpers, launch).run()
        for name, verdict in last.best.items():
            if rank(verdict.result) > rank(verdicts[name].result):
                verdicts[name] = verdict
                notes.append(note_on_forgiving(name, missed[name]))

    results: dict[str, TaskResult] = {}
    held, still_missed = {}, _missed(last)
    pictures = {cell.number for cell in cells if cell.kind == "picture"}
    for task in suite.tasks:
        name = task.function
        result = results[name] = (
            _advised(task, verdicts[name], results, suite)
            if name in verdicts
            else _not_reached(suite, task)
        )
        if result.status == "passed":
            continue
        own = [each for each in still_missed.get(name, ()) if each.cell.number not in pictures]
        reason = reason_to_hold(result, own, python_version(notebook))
        if reason := reason if last.finished else _too_long():
            held[name] = Note(f"`{name}` is held for a person to mark.", reason)
    notes = [*held.values(), *notes, *map(Note, notes_on_versions(cells, verdicts))]
    notes += notes_on_mishaps(first.mishaps, notes)
    settled = {n: best.cell for n, best in first.best.items() if best.result.status == "passed"}
    return Run(tuple(results.values()), tuple(notes), tuple(held), settled)


def _advised(
    task: Task, verdict: Judgement, earlier: Mapping[str, TaskResult], suite: Suite
) -> TaskResult:
    """A student's suite has no working versions, so there a caller is said to be waiting."""
    if not suite.working:
        called = [earlier[name] for name in task.uses if name in verdict.uses]
        return with_advice(verdict.result, called)
    broken = [f"`{name}`" for name in verdict.supplied if earlier[name].status != "passed"]
    advice = f"This was judged with a working {' and '.join(broken)} in place of yours."
    return replace(verdict.result, advice=advice) if broken else verdict.result


def _missed(run: RunAll) -> dict[str, list[Mishap]]:
    """For each function that failed, what it may have needed of the code that did not run."""
    return {
        name: bearing
        for name, verdict in run.best.items()
        if verdict.result.status != "passed"
        if (bearing := bearing_on(verdict.uses, run.mishaps, run.plan.cells, run.exercise.points))
    }


def _forgiving(first: RunAll, missed: Mapping[str, Sequence[Mishap]]) -> Plan:
    bearing = {mishap for mishaps in missed.values() for mishap in mishaps}
    stopped = {each for each in first.mishaps if each.kind == "stopped"}
    broken = {each.cell for each in first.mishaps if each.kind == "syntax" and not each.is_conflict}
    wanted = {each.cell for each in bearing}

    def taken_in(cell: Cell) -> Iterator[Cell]:
        if cell in broken or (cell.kind == "text" and cell in wanted):
            yield from in_pieces(cell)
        else:
            yield replace(cell, kind="code") if cell in wanted else cell

    return Plan(
        [LAZY_ANNOTATIONS, *(piece for cell in first.plan.cells for piece in taken_in(cell))],
        [task for task in first.plan.tasks if task.function in missed],
        passed=[name for name, best in first.best.items() if best.result.status == "passed"],
        carry_on=True,
        needed={each.code for each in stopped & bearing},
        left_out={each.code: each.cause for each in stopped - bearing},
    )


def _too_long() -> str:
    return (
        f"The notebook's cells take over {limits.NOTEBOOK_SECONDS:g} s to run, or more than "
        f"{limits.STOPPED_STATEMENTS} statements hang or crash."
    )


def _not_reached(suite: Suite, task: Task) -> TaskResult:
    return judge_task(suite.exercise, task, lambda _: Outcome("stopped", detail=_too_long()))
