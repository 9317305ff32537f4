"""The class report: what went wrong most, and what to teach again."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import median

from autograde.checks.catalogue import exercises
from autograde.checks.model import Exercise
from autograde.grading.record.students import Enrolled
from autograde.grading.report.findings import Findings, Mistake
from autograde.grading.scoring.grades import Entry

HARDEST_SHOWN = 8
BANDS = 10  # of a histogram, with one more for full marks


@dataclass(frozen=True)
class SharedMistake:
    exercise: str
    mistake: Mistake
    students: list[Enrolled]


@dataclass(frozen=True)
class Lesson:
    """A section of the book, with the mistakes that send students back to it."""

    reread: str
    mistakes: list[SharedMistake]

    @property
    def students(self) -> int:
        return len({student for shared in self.mistakes for student in shared.students})


@dataclass(frozen=True)
class HardCheck:
    exercise: str
    function: str
    check: str
    failed: int
    tried: int


@dataclass(frozen=True)
class Spread:
    """An exercise's scores before late penalties, which say nothing about understanding."""

    exercise: Exercise
    count: int
    median: float
    max_score: float
    bands: list[int]
    unmarked: int


@dataclass(frozen=True)
class Overview:
    students: int
    lessons: list[Lesson]
    hardest: list[HardCheck]
    spreads: list[Spread]


def overview(entries: list[Entry], findings: dict[str, Findings]) -> Overview:
    """`findings` are by work."""
    students = len({entry.student for entry in entries})
    return Overview(
        students, _lessons(entries, findings), _hardest(entries, findings), _spreads(entries)
    )


def _lessons(entries: list[Entry], findings: dict[str, Findings]) -> list[Lesson]:
    made_by = defaultdict(list)
    for entry in entries:
        for mistake in findings[entry.counted.file.work].mistakes:
            made_by[entry.exercise, mistake].append(entry.student)
    by_section = defaultdict(list)
    for key in sorted(made_by, key=lambda key: (-len(made_by[key]), key)):
        by_section[key[1].reread].append(SharedMistake(*key, made_by[key]))
    lessons = [Lesson(reread, mistakes) for reread, mistakes in by_section.items()]
    return sorted(lessons, key=lambda lesson: -lesson.students)


def _hardest(entries: list[Entry], findings: dict[str, Findings]) -> list[HardCheck]:
    tried: Counter[tuple[str, str, str]] = Counter()
    failed: Counter[tuple[str, str, str]] = Counter()
    for entry in entries:
        for function, check, passed in findings[entry.counted.file.work].checks:
            tried[entry.exercise, function, check] += 1
            failed[entry.exercise, function, check] += not passed
    # One for each function, since a wrong function tends to fail all its checks.
    hardest: dict[tuple[str, str], HardCheck] = {}
    for key, count in (+failed).most_common():
        hardest.setdefault(key[:2], HardCheck(*key, count, tried[key]))
    return list(hardest.values())[:HARDEST_SHOWN]


def _spreads(entries: list[Entry]) -> list[Spread]:
    by_exercise = defaultdict(list)
    for entry in entries:
        by_exercise[entry.exercise].append(entry)
    return [_spread(each, by_exercise[each.name]) for each in exercises() if by_exercise[each.name]]


def _spread(exercise: Exercise, entries: list[Entry]) -> Spread:
    most = max(entry.counted.max_score for entry in entries)
    scores = [entry.counted.earned for entry in entries]
    counts = Counter(max(0, min(BANDS, int(BANDS * score / (most or 1)))) for score in scores)
    bands = [counts[band] for band in range(BANDS + 1)]
    unmarked = sum(bool(entry.shown.unmarked) for entry in entries)
    return Spread(exercise, len(entries), median(scores), most, bands, unmarked)
