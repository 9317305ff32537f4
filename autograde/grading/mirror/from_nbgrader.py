"""Takes from nbgrader's tables what was done there: marks entered, and `nbgrader autograde` run."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from autograde.checks.catalogue import exercises
from autograde.grading.assignments.files import read_assignments
from autograde.grading.assignments.model import graded_cell, is_written, parts_of
from autograde.grading.lms.model import HandIn, Student
from autograde.grading.notebook_repair import results_in
from autograde.grading.record.files import File, read_files, save_files
from autograde.grading.record.folder import Folder
from autograde.grading.record.gradebook import Gradebook, begin, loaded_time
from autograde.grading.record.marks import Mark, next_sitting, save_marks
from autograde.grading.record.results import save_results
from autograde.grading.scoring.term import in_order
from autograde.grading.submitted_answers import Answers, keep, store
from autograde.notebook_runner.helper_files import files_in, helper_files
from autograde.notebook_runner.reading import UnreadableNotebook, read_notebook

State = list[Any]  # a mark, extra credit, a comment, and whether the mark needs checking
UNMARKED: State = [None, None, "", False]
SUBMISSIONS = """
    SELECT n.id, student_id AS key, coalesce(typed_id, student_id) AS student, a.name AS exercise,
           timestamp, w.file, w.work, w.marks
    FROM submitted_notebook n JOIN submitted_assignment s ON s.id = n.assignment_id
    JOIN assignment a ON a.id = s.assignment_id LEFT JOIN course_student c ON c.id = student_id
    LEFT JOIN course_shown w ON w.id = n.id"""


def mark_state(manual: float | None, extra: float | None, comment: str, flagged: bool) -> State:
    return [manual, extra, comment, bool(flagged) and manual is not None]


def collect_changes(book: Gradebook, folder: Folder) -> None:
    """Leaves a transaction open, in which formgrader can change nothing more."""
    begin(book)
    _collect_autograding(book, folder)
    entered, sitting, marks = _entered(book), next_sitting(book), []
    for row in book.execute(f"{SUBMISSIONS} WHERE w.id IS NOT NULL").fetchall():
        before, now = json.loads(row["marks"]), entered.get(row["id"], {})
        if before == now:
            continue
        for part in before.keys() | now.keys():
            if (state := now.get(part, UNMARKED)) != before.get(part, UNMARKED):
                marks.append(
                    Mark(row["student"], row["exercise"], part, row["work"], sitting, *state)
                )
        book.execute("UPDATE course_shown SET marks = ? WHERE id = ?", [json.dumps(now), row["id"]])
    save_marks(book, marks)


def adopt(
    book: Gradebook, folder: Folder, row: sqlite3.Row, like: File, notes: list[str] | None = None
) -> File:
    """Make an attempt of what nbgrader's tables and folders hold for one submission.

    It takes its owner and assignment from `like`, and its scores from the gradebook.
    """
    exercise, slot = row["exercise"], (row["key"], row["exercise"])
    graded = folder.autograded(*slot)
    results = results_in(json.loads(graded.read_bytes())) if graded.exists() else ()
    data = _handed_in(folder, *slot)
    notebook = read_notebook(data or b'{"cells": []}')
    helpers = helper_files(notebook, files_in(folder.submitted(*slot).parent))
    answers = Answers.of(exercise, notebook, helpers, like.documents)
    shares = dict(_shares(book, row["id"], exercise))
    if notes is None:
        notes = list(answers.repaired.notes)
        shares = {part: share for part, share in shares.items() if not is_written(part)}
    key = answers.key if data else row["id"]
    # With no fingerprint, the next `course grade` of this exercise runs it again.
    save_results(book, [store(folder, key, answers, results, shares, notes, "")])
    return replace(
        like,
        kind="attempt",
        exercise=exercise,
        kept=keep(folder, row["key"], f"{exercise}.ipynb", data) if data else "",
        work=key,
        answered=bool(answers.work.answered),
        helpers={name: keep(folder, row["key"], name, each) for name, each in helpers.items()},
    )


def set_shown(book: Gradebook, row: sqlite3.Row, file: File) -> None:
    marks = row["marks"] or "{}"
    book.execute(
        "REPLACE INTO course_shown VALUES (?, ?, ?, ?, '', '')",
        [row["id"], file.id, file.work, marks],
    )


def _collect_autograding(book: Gradebook, folder: Folder) -> None:
    """A notebook that the instructor mended in submitted/ takes the place of the student's."""
    rows = book.execute(
        f"{SUBMISSIONS} WHERE n.id IN (SELECT id FROM course_autograded)"
    ).fetchall()
    if not rows:
        return
    files, known = read_files(book), {exercise.name for exercise in exercises()}
    by_id, assignments = (
        {file.id: file for file in files},
        in_order(read_assignments(folder), files),
    )
    for row in (row for row in rows if row["exercise"] in known):
        if (old := by_id.get(row["file"])) is None:
            holders = [each for each in assignments if row["exercise"] in each.exercises]
            hand_in = HandIn(Student(row["student"], ""), submitted=loaded_time(row["timestamp"]))
            old = File(
                "attempt",
                hand_in,
                f"{row['exercise']}.ipynb",
                student=row["student"],
                assignment=(holders or assignments)[-1].id,
                batch=files[-1].batch if files else 0,
            )
        new = adopt(book, folder, row, old)
        if new.work == old.work:
            new = old
        else:
            # Every sighting of the old work goes, and the new work takes its time.
            same = [f for f in files if (f.assignment, f.work) == (old.assignment, old.work)]
            same = [f for f in same if f.sender == old.sender]
            times = [f.hand_in.submitted for f in same if f.hand_in.submitted]
            new = replace(new, hand_in=replace(new.hand_in, submitted=min(times))) if times else new
            save_files(book, [*(replace(f, kind="replaced") for f in same), new])
        set_shown(book, row, new)
    book.execute("DELETE FROM course_autograded")


def _handed_in(folder: Folder, key: str, exercise: str) -> bytes:
    """The original has the student's outputs, but knows nothing of the instructor's edits."""
    found = []
    for where in (folder.submitted, folder.original, folder.autograded):
        try:
            data = where(key, exercise).read_bytes()
            found.append((data, [cell["source"] for cell in read_notebook(data)["cells"]]))
        except (FileNotFoundError, UnreadableNotebook):
            continue
    is_unedited = len(found) == 3 and found[0][1] == found[1][1]
    return found[is_unedited][0] if found else b""


def _shares(book: Gradebook, id: str, exercise: str) -> Iterator[tuple[str, float | None]]:
    parts = {graded_cell(part): part for part in parts_of(exercise)}
    for cell, score, points in book.execute(
        """SELECT name, auto_score, max_score FROM grade
           JOIN base_cell c ON c.id = cell_id JOIN grade_cells k ON k.id = cell_id
           WHERE grade.notebook_id = ?""",
        [id],
    ):
        if cell in parts:
            yield parts[cell], None if score is None else score / (points or 1)


def _entered(book: Gradebook) -> Mapping[str, dict[str, State]]:
    """By submission and part, wherever a person has entered something."""
    entered: dict[str, dict[str, State]] = defaultdict(dict)
    for id, cell, manual, extra, flagged in book.execute(
        """SELECT g.notebook_id, name, manual_score, extra_credit, needs_manual_grade
           FROM grade g JOIN base_cell c ON c.id = cell_id
           WHERE manual_score IS NOT NULL OR extra_credit IS NOT NULL"""
    ):
        entered[id][cell.removesuffix("-check")] = mark_state(manual, extra, "", flagged)
    for id, cell, comment in book.execute(
        """SELECT m.notebook_id, name, manual_comment
           FROM comment m JOIN base_cell c ON c.id = cell_id WHERE manual_comment != ''"""
    ):
        entered[id].setdefault(cell.removesuffix("-answer"), UNMARKED.copy())[2] = comment
    return entered
