"""Which of a student's copies of an exercise counts, for `check`, `submit` and `grade` alike."""

import re
from datetime import datetime
from itertools import compress
from pathlib import PurePath
from typing import NamedTuple

SET_ASIDE = re.compile(r"\.old-\d+\.ipynb$")  # by `course reset`


class Rank(NamedTuple):
    """The copy with the highest counts."""

    is_current: bool
    has_work: bool
    naming: int
    serial: int  # of the hand-in, where an LMS numbers them
    answers: int
    saved: datetime
    file: str

    def why_below(self, winner: "Rank") -> str:
        lower = (self[: place + 1] < winner[: place + 1] for place in range(len(REASONS)))
        return next(compress(REASONS, lower), LAST)


LAST = "was saved no later"
REASONS = (
    "was set aside by `course reset`",
    "has no answers in it",
    "is not named after the exercise",
    "was handed in earlier",
    "has fewer answers",
)


def rank_of(file: str, exercise: str, answers: int, saved: datetime, serial: int = 0) -> Rank:
    named = _naming(file, exercise)
    return Rank(not is_set_aside(file), answers > 0, named, serial, answers, saved, file)


def is_set_aside(file: str) -> bool:
    return bool(SET_ASIDE.search(file))


def _naming(file: str, exercise: str) -> int:
    name = PurePath(file).name
    # An LMS puts its own words in front, and Canvas numbers a name that is handed in again.
    named = re.search(rf"(^|[_ ]){exercise}(-\d+)?\.(ipynb|py)$", name)
    return (name == f"{exercise}.ipynb") + bool(named) + name.endswith(".ipynb")
