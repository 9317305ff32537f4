"""Who needs the instructor's attention, most pressing first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from autograde.grading.assignments.model import Assignment, is_written
from autograde.grading.record.exported import Fall
from autograde.grading.record.files import File
from autograde.grading.record.students import Enrolled
from autograde.grading.report.wording import duration, number, review_note
from autograde.grading.scoring.grades import Grade
from autograde.grading.scoring.term import Term

FELL, NOT_GRADED, HELD, REVIEW, ELSEWHERE, DRAFT, NOTHING, MISSING, LATE, STRUGGLING = KINDS = (
    "Grade fell",
    "Not graded",
    "Held for you to mark",
    "Check the mark",
    "Handed in with another assignment",
    "Draft, not submitted",
    "Handed in nothing",
    "Not handed in",
    "Late",
    "Under half marks",
)
NOBODY = Enrolled("", "", "")


@dataclass(frozen=True)
class Concern:
    kind: str
    student: Enrolled
    detail: str


def concerns(term: Term, assignment: Assignment, falls: Sequence[Fall]) -> list[Concern]:
    """Apart from falls and marks to give, these are about the one assignment."""
    found = [
        Concern(FELL, term.students[fall.student], _fall(term, fall))
        for fall in falls
        if fall.is_new or fall.assignment == assignment.id
    ]
    found += [
        Concern(NOT_GRADED, NOBODY, f"{file.path}: {file.reason}")
        for file in ownerless(term)
        if file.assignment == assignment.id
    ]
    for grade in whole_class(term, assignment):
        found += [Concern(kind, grade.student, detail) for kind, detail in _about(term, grade)]
    for grade, entry in term.entries.values():
        if entry.exercise in grade.entries and entry.student.id not in term.left:
            if held := [part for part in entry.shown.unmarked if not is_written(part)]:
                found.append(Concern(HELD, entry.student, f"{entry.exercise}: {', '.join(held)}"))
            if entry.shown.to_review:
                found.append(
                    Concern(REVIEW, entry.student, f"{entry.exercise}: {review_note(entry)}")
                )
    return sorted(found, key=lambda concern: KINDS.index(concern.kind))


def whole_class(term: Term, assignment: Assignment) -> list[Grade]:
    return [*term.grades[assignment.id].values(), *_absent(term, assignment)]


def ownerless(term: Term) -> list[File]:
    """Files that name no student, or a group whose members are not known."""
    reason = "No members are known for this group. Grade it with a worksheet that names it once."
    return [
        replace(file, reason=reason) if file.team else file
        for file in term.files
        if not file.owners and file.assignment in term.assignments
    ]


def _fall(term: Term, fall: Fall) -> str:
    name = term.assignments[fall.assignment].name if fall.assignment in term.assignments else ""
    now = "no grade" if fall.now is None else f"{number(100 * fall.now)}%"
    return f"{name or fall.assignment}: from {number(100 * fall.before)}% to {now}"


def _absent(term: Term, assignment: Assignment) -> list[Grade]:
    """Without a sheet, the class is everyone seen so far, provided that their ids last."""
    present = term.grades[assignment.id].keys()
    others = {id for key, grades in term.grades.items() if key != assignment.id for id in grades}
    if term.people[assignment.id].listings or 2 * len(others & present) < len(present):
        return []
    return [Grade(assignment, term.students[id]) for id in sorted(others - present)]


def _about(term: Term, grade: Grade) -> Iterator[tuple[str, str]]:
    for file in grade.unusable:
        yield NOT_GRADED, f"{file.path}: {file.reason}"
    for name in {*grade.missing, *grade.practice}:
        holder, entry = term.entries.get((grade.student.id, name), (grade, None))
        homes = [each.id for each in term.assignments.values() if name in each.exercises]
        if entry and homes and name in holder.practice and entry.counted.file.answered:
            yield (
                ELSEWHERE,
                (
                    f'{name} came with "{holder.assignment.name}". To count it, put '
                    f'"{holder.assignment.id}" under also_from in assignments/{homes[-1]}.toml'
                ),
            )
    if grade.draft:
        yield DRAFT, "graded as it stands" if grade.files else "not in the download"
    if not grade.files:
        yield NOTHING, grade.assignment.name
    elif missing := [n for n in grade.missing if n not in {f.exercise for f in grade.unusable}]:
        yield MISSING, ", ".join(missing)
    if late := [entry.counted for entry in grade.entries.values() if entry.counted.lateness]:
        lost = number(sum(each.penalty for each in late))
        cost = "with no penalty" if lost == "0" else f"with a penalty of {lost}"
        yield LATE, f"by {duration(max(each.lateness for each in late))}, {cost}"
    final = {name: e.counted for name, e in grade.entries.items() if not e.shown.unmarked}
    if sum(each.earned for each in final.values()) < sum(e.max_score for e in final.values()) / 2:
        scores = (f"{name} {number(e.earned)}/{number(e.max_score)}" for name, e in final.items())
        yield STRUGGLING, ", ".join(scores)
