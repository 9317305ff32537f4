"""The closing summary: how the class did, who needs attention, and what was written."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from autograde.grading.assignments.model import Assignment
from autograde.grading.record.folder import Folder
from autograde.grading.report.attention import Concern
from autograde.grading.report.overview import Overview
from autograde.grading.report.wording import number, with_out
from autograde.grading.scoring.grades import Grade
from autograde.phrases import counted, printable

SHOWN_OF_EACH_KIND = 4
LONGEST_LINE = 200


@dataclass
class Reports:
    assignment: Assignment
    notices: list[str]
    grades: list[Grade] = field(default_factory=list)  # in that assignment
    overview: Overview | None = None
    concerns: list[Concern] = field(default_factory=list)
    unmarked: str = ""  # what a person has yet to mark
    similar: int = 0  # students in similar.csv
    uploads: list[Path] = field(default_factory=list)
    problem: str = ""  # why there is no sheet, if one was given
    checked_by: set[tuple[str, str]] = field(default_factory=set)  # exercises and fingerprints
    is_stale: bool = False  # some scores come from checks that have changed since


def summarise(headline: str, reports: Reports, folder: Folder, own: Sequence[Grade] = ()) -> None:
    """`own` are the grades to give in full: those of whoever sent work by itself."""
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    console.print(headline, style="bold")
    for grade in own:
        score = f"{number(grade.score)} of {number(grade.assignment.out_of)}"
        line = f"{grade.student.label} now has {score} for {grade.assignment.name}"
        console.print(printable(f"{line} ({grade.held})." if grade.held else f"{line}."))
    if reports.overview:
        _scores(console, reports.overview)
    _attention(console, reports.concerns)
    console.print()
    steps = [reports.problem]
    if reports.is_stale:
        steps.append(
            "The checks have changed since these scores were given. "
            f"Run `course grade --assignment {reports.assignment.id}`."
        )
    if reports.unmarked:
        steps.append(f"{reports.unmarked} to mark: run `course mark`, then `course export`.")
    for notice in [*reports.notices, *(with_out(step, folder.option) for step in steps if step)]:
        console.print(printable(notice), style="yellow")
    console.print(f"Grades        {folder.grades}")
    console.print(f"Totals        {folder.totals}")
    console.print(f"Class report  {folder.class_report}")
    if reports.similar:
        whose = counted(reports.similar, "student")
        console.print(f"Similar code  {folder.similar} ({whose}), side by side in the class report")
    console.print(f"Feedback      {folder.feedback_page('<student>')}")
    for path in reports.uploads:
        console.print(f"To upload     {path}")


def _scores(console: Console, overview: Overview) -> None:
    if not overview.spreads:
        return
    table = Table("Exercise", box=None, pad_edge=False)
    for heading in ("Graded", "Median", "Full marks"):
        table.add_column(heading, justify="right")
    for spread in overview.spreads:
        middle = f"{number(spread.median)}/{number(spread.max_score)}"
        table.add_row(spread.exercise.name, str(spread.count), middle, str(spread.bands[-1]))
    console.print()
    console.print(table)
    for lesson in overview.lessons[:1]:
        console.print(
            f"\nWorth teaching again: {lesson.reread} ({counted(lesson.students, 'student')})"
        )


def _attention(console: Console, concerns: list[Concern]) -> None:
    for kind, group in groupby(concerns, key=lambda concern: concern.kind):
        found = list(group)
        console.print(Text(f"\n{kind} ({len(found)})", style="bold"))
        for concern in found[:SHOWN_OF_EACH_KIND]:
            line = Text(printable(f"  {concern.student.label or 'Nobody'}: {concern.detail}"))
            line.truncate(LONGEST_LINE, overflow="ellipsis")
            console.print(line)
        if len(found) > SHOWN_OF_EACH_KIND:
            console.print(f"  and {len(found) - SHOWN_OF_EACH_KIND} more in the class report")
