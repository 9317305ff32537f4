"""Evidence of copying, as similar.csv and as cases for the class report. Students see neither."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from autograde.grading.copying.searching import Likeness, Similar
from autograde.grading.record.students import Enrolled
from autograde.grading.report.spreadsheets import write_csv

COLUMNS = ("exercise", "function", "student", "source", "evidence")
MOST_CASES = 200  # shown side by side on one page


@dataclass
class Case:
    """All that one student or team has in common with one source, in one exercise."""

    exercise: str
    students: list[Enrolled]
    source: list[Enrolled] | str
    likenesses: dict[str, Likeness] = field(default_factory=dict)  # by function

    @property
    def everyone(self) -> list[Enrolled]:
        return self.students if isinstance(self.source, str) else self.students + self.source


@dataclass(frozen=True)
class Cases:
    cases: list[Case]
    unread: list[tuple[Enrolled, str]]

    @property
    def students(self) -> int:
        return len({student.id for case in self.cases for student in case.everyone})

    @property
    def shown(self) -> list[Case]:
        return self.cases[:MOST_CASES]

    def of_section(self, section: str | None) -> "Cases":
        return Cases(
            [c for c in self.cases if any(section in (None, s.section) for s in c.everyone)],
            [each for each in self.unread if section in (None, each[0].section)],
        )


def write_similar(
    path: Path, found: Iterable[Similar], students: Mapping[str, Enrolled], current: Iterable[str]
) -> Cases:
    """The cases of the `current` exercises come first, and among them, those between students."""
    rows, unread, latest = [], [], set(current)
    cases: dict[tuple[str, frozenset[object]], Case] = {}
    for similar in found:
        unread += [(students[author[0]], function) for author, function in similar.unread]
        for each in similar.likenesses:
            is_public = isinstance(each.source, str)
            named = str(each.source) if is_public else each.source[0]
            rows += [(each.exercise, each.function, id, named, each.evidence) for id in each.author]
            author = [students[id] for id in each.author]
            source = named if is_public else [students[id] for id in each.source]
            key = each.exercise, frozenset([each.author, each.source])
            case = cases.setdefault(key, Case(each.exercise, author, source))
            case.likenesses.setdefault(each.function, each)
    write_csv(path, COLUMNS, sorted(rows))
    ordered = sorted(
        cases.values(), key=lambda c: (c.exercise not in latest, isinstance(c.source, str))
    )
    return Cases(ordered, list(dict.fromkeys(unread)))
