"""The two spreadsheets: grades.csv by exercise, and totals.csv by assignment."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from autograde.checks.catalogue import exercises
from autograde.drafts import write_bytes
from autograde.grading.record.files import File
from autograde.grading.report.attention import NOBODY, ownerless
from autograde.grading.report.findings import Findings
from autograde.grading.report.wording import choice_notes, late_note, number, pending, review_note
from autograde.grading.scoring.grades import Entry, Grade
from autograde.grading.scoring.term import Term

COLUMNS = ("student", "name", "exercise", "score", "max_score", "status", "notes")
TOTAL_COLUMNS = ("student", "name", "section", "assignment", "score", "max_score", "notes")
# Where the separator is a semicolon, a spreadsheet also starts a cell after each of those.
FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])")


def write_grades(path: Path, term: Term, findings: dict[str, Findings]) -> None:
    """A row for each student and exercise, and one for each file without a grade."""
    unusable = defaultdict(list, {"": ownerless(term)})
    for grades in term.grades.values():
        for id, grade in grades.items():
            unusable[id] += grade.unusable
    names = [exercise.name for exercise in exercises()]
    rows = []
    for id in sorted(unusable):
        student, files = term.students.get(id, NOBODY), unusable[id]
        own = [term.entries[id, name] for name in names if (id, name) in term.entries]
        for grade, entry in own:
            attempt, status = entry.counted, "needs marking" if entry.shown.unmarked else "graded"
            notes = " ".join(filter(None, _notes(term, grade, entry, files, findings)))
            scores = number(attempt.score), number(attempt.max_score)
            rows.append((id, student.name, entry.exercise, *scores, status, notes))
        listed = {entry.exercise for _, entry in own}
        again = {entry.exercise: entry.counted.file.batch for _, entry in own}
        for file in (file for file in files if again.get(file.exercise, -1) <= file.batch):
            # A lookup by student and exercise must find one row, and the grade if there is one.
            exercise = "" if file.exercise in listed else file.exercise
            listed.add(exercise)
            rows.append(
                (id, student.name, exercise, "", "", "not graded", f"{file.path}: {file.reason}")
            )
    write_csv(path, COLUMNS, rows)


def write_totals(path: Path, term: Term) -> None:
    """A row for each student and assignment. Where there is no score, the notes say why."""
    rows = [
        (
            *(id, grade.student.name, grade.student.section, grade.assignment.name),
            *(
                "" if grade.held else number(grade.score),
                number(grade.assignment.out_of),
                grade.held,
            ),
        )
        for grades in term.grades.values()
        for id, grade in grades.items()
    ]
    write_csv(path, TOTAL_COLUMNS, sorted(rows, key=lambda row: row[0]))


def without_formulas(value: str) -> str:
    """Keep a spreadsheet from taking what somebody typed for a formula."""
    return FORMULA_START.sub(r"\1'", value)


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    write_bytes(path, csv_bytes([columns, *(map(without_formulas, row) for row in rows)]))


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    csv.writer(sheet := io.StringIO()).writerows(rows)
    text = sheet.getvalue()
    # Excel reads UTF-8 only after a byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def _notes(
    term: Term, grade: Grade, entry: Entry, unusable: list[File], findings: dict[str, Findings]
) -> Iterator[str]:
    name, attempt = entry.exercise, entry.counted
    if name in grade.practice and any(name in each.exercises for each in term.assignments.values()):
        yield f'Does not count, as it came with "{grade.assignment.name}".'
    yield f"{pending(entry)}." if entry.shown.unmarked else ""
    yield review_note(entry)
    yield late_note(attempt)
    yield "Still a draft in the LMS." if grade.draft else ""
    yield f"With {grade.team}." if grade.team else ""
    yield from findings[attempt.file.work].zeros
    yield from choice_notes(entry)
    yield from (f"{file.path} could not be graded." for file in unusable if file.exercise == name)
    yield from attempt.result.notes
