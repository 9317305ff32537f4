"""The whole term: read from the grading folder, and worked out afresh."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from autograde.grading.assignments.files import ClassSettings, read_assignments, read_class
from autograde.grading.assignments.model import Assignment
from autograde.grading.assignments.toml_file import Document
from autograde.grading.record.files import File, read_files
from autograde.grading.record.folder import Folder
from autograde.grading.record.gradebook import Gradebook
from autograde.grading.record.late import late_policy
from autograde.grading.record.marks import read_marks
from autograde.grading.record.results import read_results
from autograde.grading.record.sheets import read_sheets
from autograde.grading.record.students import Enrolled, Register
from autograde.grading.scoring.grades import Entry, Facts, Grade, grades_in
from autograde.grading.scoring.people import Directory, People, people_in

EPOCH = datetime(1970, 1, 1)  # SQLAlchemy keeps an interval as the time that long after this


@dataclass(frozen=True)
class Term:
    assignments: dict[str, Assignment]  # the one graded last comes last
    settings: ClassSettings
    students: dict[str, Enrolled]
    files: list[File]
    people: dict[str, People]  # by assignment
    grades: dict[str, dict[str, Grade]]  # by assignment and student, without those who have left
    entries: dict[tuple[str, str], tuple[Grade, Entry]]  # the one for each student and exercise
    left: set[str]
    notices: list[str]

    @property
    def shares(self) -> dict[tuple[str, str], float | None]:
        """Of everyone with work. Those who have left have no grade, but have not lost one."""
        shares: dict[tuple[str, str], float | None]
        shares = {(id, who): None for id in self.assignments for who in self.left}
        return shares | {
            (id, who): grade.share
            for id, grades in self.grades.items()
            for who, grade in grades.items()
            if grade.entries
        }


def in_order(assignments: dict[str, Assignment], files: Sequence[File]) -> list[Assignment]:
    """The one graded last comes last."""
    last = {file.assignment: file.batch for file in files}
    return sorted(assignments.values(), key=lambda each: last.get(each.id, -1))


def read_term(book: Gradebook, folder: Folder) -> Term:
    files, sheets, register = read_files(book), read_sheets(book), Register(book)
    assignments = {each.id: each for each in in_order(read_assignments(folder), files)}
    settings, directory = read_class(folder), Directory(register, sheets)
    facts = Facts(
        register, read_results(book), read_marks(book), _granted(book), late_policy(folder)
    )
    by_assignment = defaultdict(list)
    for file in files:
        by_assignment[file.assignment].append(file)
    term = Term(assignments, settings, register.students, files, {}, {}, {}, set(), [])
    for typed in settings.left:
        if not (found := directory.find(typed)):
            problem = f"{typed!r} is not a student in this folder."
            raise Document(folder.class_file).mistake(problem, "left", typed)
        term.left.update(found)
    for id in by_assignment.keys() - assignments.keys():
        term.notices.append(f"{folder.assignment(id)} is gone, so its hand-ins count for nothing.")

    for id, assignment in assignments.items():
        own = by_assignment[id] + [
            file
            for other in assignment.also_from
            for file in by_assignment[other]
            if other != id and file.exercise in assignment.exercises
        ]
        own = sorted(_not_ignored(folder, assignment, own), key=lambda file: file.batch)
        people = term.people[id] = people_in(folder, assignment, sheets.get(id, ()), own, directory)
        grades = grades_in(assignment, own, people, facts)
        term.grades[id] = {who: grade for who, grade in grades.items() if who not in term.left}
        for grade in grades.values():
            for entry in (*grade.entries.values(), *grade.practice.values()):
                slot = grade.student.id, entry.exercise
                rivals = [(grade, entry), *filter(None, [term.entries.get(slot)])]
                term.entries[slot] = max(rivals, key=_precedence)
    return term


def _precedence(candidate: tuple[Grade, Entry]) -> tuple[bool, bool, float]:
    """nbgrader has room for one: work that counts, and first of all work that awaits a mark."""
    grade, entry = candidate
    counts = entry.exercise in grade.entries
    return counts, counts and bool(entry.shown.unmarked), 0 if counts else entry.counted.score


def _not_ignored(folder: Folder, assignment: Assignment, files: Sequence[File]) -> list[File]:
    for path in set(assignment.ignore) - {file.kept for file in files}:
        problem = f"{path!r} is not one of this assignment's files in handed-in/."
        raise Document(folder.assignment(assignment.id)).mistake(problem, "ignore", path)
    return [file for file in files if file.kept not in assignment.ignore]


def _granted(book: Gradebook) -> dict[tuple[str, str], timedelta]:
    rows = book.execute(
        """SELECT coalesce(typed_id, student_id), a.name, extension
           FROM submitted_assignment s JOIN assignment a ON a.id = s.assignment_id
           LEFT JOIN course_student c ON c.id = student_id WHERE extension IS NOT NULL"""
    )
    return {(id, name): datetime.fromisoformat(time) - EPOCH for id, name, time in rows}
