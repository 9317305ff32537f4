"""Picks the assignment that a command is about, and writes the command's options into its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from autograde.errors import CourseError
from autograde.grading.assignments.columns import named_column
from autograde.grading.assignments.files import due_value, save
from autograde.grading.assignments.model import Assignment
from autograde.grading.assignments.proposing import Proposer
from autograde.grading.assignments.toml_file import TIME
from autograde.grading.lms.sheets import Sheet, letters
from autograde.grading.record.files import File
from autograde.grading.record.folder import Folder


@dataclass(frozen=True)
class Choices:
    """The options that `course grade` and `course export` share."""

    assignment: str | None = None
    roster: Path | None = None
    column: str | None = None
    exercises: tuple[str, ...] = ()
    section: str | None = None
    due: datetime | None = None


def for_download(
    proposer: Proposer,
    assignments: Sequence[Assignment],
    choices: Choices,
    sheet: Sheet | None,
    with_worksheet: Sequence[str],
) -> Assignment:
    """A proposal, if the download belongs to no assignment so far."""
    if choices.assignment:
        found, seen = _called(choices.assignment, assignments), proposer.seen_before(with_worksheet)
        # A new name for the very same download must not lose its dates and weights.
        if not found and seen and proposer.is_all_of(seen):
            found = replace(seen, name=choices.assignment)
    elif not (found := proposer.seen_before(with_worksheet)):
        among = assignments
        if choices.column:
            same = _with_column(assignments, choices.column, sheet)
            among = same or [each for each in assignments if not each.column]
            found = same[-1] if same else None
        if choices.exercises and not found:
            equal = [each for each in among if set(each.exercises) == set(choices.exercises)]
            found = equal[-1] if equal else None
        elif not found:
            found = proposer.find(among)
    if found is None:
        return proposer.propose(choices.assignment, choices.exercises)
    return found if choices.exercises else proposer.extend(found)


def for_export(
    assignments: Sequence[Assignment],
    files: Sequence[File],
    choices: Choices,
    sheet: Sheet | None,
    fitting: Sequence[Assignment],
) -> Assignment:
    """The one graded last, unless the options point to another. The sheet suits the `fitting`."""
    if choices.assignment:
        if (found := _called(choices.assignment, assignments)) is None:
            known = ", ".join(each.id for each in assignments)
            raise CourseError(f"There is no assignment {choices.assignment!r}. There are: {known}.")
        return found
    among = fitting or assignments
    if choices.column:
        among = _with_column(among, choices.column, sheet) or among
    if wanted := set(choices.exercises):
        holders = {file.assignment for file in files if file.work and file.exercise in wanted}
        among = (
            [each for each in among if set(each.exercises) == wanted]
            or [each for each in among if each.id in holders and wanted & set(each.exercises)]
            or [each for each in among if each.id in holders]
        )
        if not among:
            raise CourseError(f"Nobody has handed in {' or '.join(wanted)}. Check --exercise.")
    return among[-1]


def write_choices(
    folder: Folder, wanted: Assignment, before: Assignment | None, choices: Choices
) -> list[str]:
    """`before` is what its file says now. Returns what the instructor should be told."""
    path, notices = folder.assignment(wanted.id), []
    if choices.exercises and not _only_moves_dates(wanted, choices):
        wanted = replace(wanted, exercises=choices.exercises, undecided=())
    dates = dict(wanted.due)
    if before and len(shared := {before.due.get(name) for name in before.exercises}) == 1:
        dates |= {name: time for name in wanted.exercises for time in shared if time}
    if due := choices.due:
        is_named = choices.exercises or choices.assignment
        for name in choices.exercises or wanted.exercises:
            if is_named or dates.setdefault(name, due) == due:
                dates[name] = due
            else:
                notices.append(
                    f"{name} stays due {dates[name]:{TIME}}. To move it, add --exercise {name}. "
                    f"To give one section longer, add an extension to {path}."
                )
    old = _values(before, before.due) if before else {}
    values = _values(replace(wanted, column=choices.column or wanted.column), dates)
    if changes := {key: value for key, value in values.items() if old.get(key) != value}:
        save(folder, wanted.id, **changes)
    if before is None or before.exercises != wanted.exercises:
        verb = "now counts" if before else "is a new assignment, and counts"
        counted = " + ".join(wanted.exercises) or "nothing so far"
        notices.insert(0, f'"{wanted.name}" {verb} {counted}. To change that, edit {path}.')
    return notices


def _values(assignment: Assignment, dates: Mapping[str, datetime]) -> dict[str, Any]:
    return {
        "name": assignment.name,
        "exercises": list(assignment.exercises),
        "undecided": list(assignment.undecided) or None,
        "due": due_value(dates, assignment.exercises),
        "column": assignment.column,
    }


def _only_moves_dates(assignment: Assignment, choices: Choices) -> bool:
    """`--due TIME --exercise NAME` must not also drop the assignment's other exercises."""
    dates = {assignment.due.get(name) for name in choices.exercises}
    return bool(choices.due) and None not in dates and dates != {choices.due}


def _called(name: str, assignments: Sequence[Assignment]) -> Assignment | None:
    wanted = name.removesuffix(".toml").casefold()
    by_id = (each for each in assignments if each.id.casefold() == wanted)
    by_name = (each for each in reversed(assignments) if each.name.casefold() == wanted)
    return next(by_id, None) or next(by_name, None)


def _with_column(
    assignments: Sequence[Assignment], wanted: str, sheet: Sheet | None
) -> list[Assignment]:
    def is_meant(column: str) -> bool:
        if sheet and not sheet.is_for_one_assignment:
            return sheet.columns_called(column) == [named_column(sheet, wanted)]
        title, _, id = column.rpartition(" (")
        return letters(wanted) in map(letters, (column, title, id))

    return [each for each in assignments if each.column and is_meant(each.column)]
