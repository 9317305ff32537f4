"""Which kinds of problem go on a paper or into the banks."""

import random
from collections import Counter
from collections.abc import Collection, Sequence

from autograde.errors import CourseError
from autograde.exams.model import Request
from autograde.phrases import did_you_mean
from autograde.problems.catalogue import kinds
from autograde.problems.model import Kind

USUAL_MINUTES = 25


def named(name: str) -> Kind:
    known = {kind.name: kind for kind in kinds()}
    if name not in known:
        help_ = did_you_mean(name, known) or "`course exam --list` shows them."
        raise CourseError(f"There is no kind of problem called {name!r}. {help_}")
    return known[name]


def of_chapters(chapters: Collection[int]) -> list[Kind]:
    known = sorted({kind.chapter for kind in kinds()})
    if missing := sorted(set(chapters) - set(known)):
        choices = ", ".join(map(str, known))
        raise CourseError(f"Chapter {missing[0]} has no problems. These chapters do: {choices}.")
    return [kind for kind in kinds() if kind.chapter in chapters]


def all_asked_for(request: Request) -> list[Kind]:
    """Or else every kind."""
    wanted = {*of_chapters(request.chapters), *map(named, request.kinds)}
    return [kind for kind in kinds() if kind in wanted or not wanted]


def for_paper(request: Request, seed: str) -> list[Kind]:
    """The kinds named, a code question, each chapter once, and then whatever else fits."""
    wanted = [named(name) for name in request.kinds]
    if not request.chapters:
        return wanted
    pool = of_chapters(request.chapters)
    random.Random(seed).shuffle(pool)
    minutes = request.minutes or USUAL_MINUTES
    chosen = _covering(wanted, pool)
    if request.minutes and _length(chosen) > minutes:
        chosen = _covering(wanted, sorted(pool, key=lambda kind: kind.minutes))
        if _length(chosen) > minutes:
            raise CourseError(
                f"A paper on all of that takes {_length(chosen)} minutes. "
                "Allow more with --minutes, or name fewer chapters."
            )
    while fitting := [k for k in pool if k not in chosen and _length([*chosen, k]) <= minutes]:
        asked = Counter(kind.chapter for kind in chosen)
        chosen.append(min(fitting, key=lambda kind: (kind.shows_code, asked[kind.chapter])))
    return sorted(chosen, key=lambda kind: (kind.shows_code, kinds().index(kind)))


def _covering(wanted: Sequence[Kind], pool: Sequence[Kind]) -> list[Kind]:
    chosen = list(wanted)
    if not any(kind.shows_code for kind in chosen):
        chosen += [kind for kind in pool if kind.shows_code][:1]
    for kind in sorted(pool, key=lambda kind: kind.shows_code):
        if all(kind.chapter != other.chapter for other in chosen):
            chosen.append(kind)
    return chosen


def _length(chosen: Sequence[Kind]) -> int:
    return sum(kind.minutes for kind in chosen)
