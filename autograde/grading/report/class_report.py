"""report.html for the whole class, and a page like it for each section."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from autograde.drafts import write_text
from autograde.grading.assignments.model import Assignment
from autograde.grading.record.folder import Folder
from autograde.grading.record.students import free_key
from autograde.grading.report.attention import Concern, whole_class
from autograde.grading.report.findings import Findings
from autograde.grading.report.overview import Overview, overview
from autograde.grading.report.pages import render
from autograde.grading.report.similar import Cases
from autograde.grading.scoring.grades import Grade
from autograde.grading.scoring.term import Term


@dataclass(frozen=True)
class Group:
    section: str | None  # None for the whole class
    file: str
    grades: list[Grade]

    @property
    def handed_in(self) -> int:
        return sum(bool(grade.files) for grade in self.grades)

    @property
    def median(self) -> float | None:
        scores = [grade.score for grade in self.grades if not grade.held]
        return median(scores) if scores else None


def write_class_reports(
    folder: Folder,
    term: Term,
    assignment: Assignment,
    findings: dict[str, Findings],
    concerns: Sequence[Concern],
    similar: Cases,
    unmarked: str,
    clutter: Sequence[Sequence[str]],
) -> Overview:
    """Returns the whole class's overview of the assignment."""
    grades = whole_class(term, assignment)
    groups, taken = [Group(None, folder.class_report.name, grades)], set[str]()
    sections = sorted({grade.student.section for grade in grades})
    for section in sections if sections[1:] else ():
        key = free_key(section or "no-section", taken)
        taken.add(key.lower())
        groups.append(
            Group(
                section, f"report-{key}.html", [g for g in grades if g.student.section == section]
            )
        )
    for stale in folder.root.glob("report-*.html"):
        stale.unlink()

    others = [
        entry
        for _, entry in term.entries.values()
        if entry.exercise not in assignment.exercises and entry.student.id not in term.left
    ]
    for group in reversed(groups):
        latest = overview([e for grade in group.grades for e in grade.entries.values()], findings)
        page = render(
            "report.html",
            assignment=assignment,
            group=group,
            groups=groups,
            latest=latest,
            earlier=overview(
                [e for e in others if group.section in (None, e.student.section)], findings
            ),
            concerns=[each for each in concerns if group.section in (None, each.student.section)],
            similar=similar.of_section(group.section),
            unmarked=unmarked,
            out=folder.option,
            clutter=clutter if group.section is None else (),
        )
        write_text(folder.root / group.file, page)
    return latest
