"""Sets a wrong result beside the right one, member by member."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograde.arrays import Array
from autograde.checks.faults import Trial, is_repeated, objection
from autograde.checks.judges.values import Close, is_close
from autograde.checks.model import Judge


@dataclass(frozen=True)
class Pair:
    """One wrong array of real numbers, and the right one. Their shapes may differ."""

    got: Array
    right: Array
    given: dict[str, Any]  # the call's arguments
    rtol: float
    atol: float

    @property
    def aligned(self) -> bool:
        return self.got.shape == self.right.shape

    @property
    def blank(self) -> bool:
        """Whether only zeros were returned, up to rounding. They fit many a rule by accident."""
        return bool((np.abs(self.got) <= 1e-7 * np.abs(self.right * 1.0).max(initial=0)).all())

    def agrees(self, other: Any) -> Array:
        return is_close(self.got, np.asarray(other), 2 * self.rtol, 2 * self.atol)

    def is_like(self, other: Any) -> bool:
        """Whether `other` is what was returned, and far more nearly so than the right value is."""
        if other is None or np.shape(other) != self.got.shape or not self.agrees(other).all():
            return False
        if not self.aligned:
            return True
        return bool(np.abs(self.got - other).max() <= np.abs(self.got - self.right).max() / 50)


def numbers(value: Any) -> Array | None:
    """`value` as an array of real numbers, if that is what it holds."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    if array.dtype.kind == "c" and not (np.abs(array.imag) > 1e-9).any():
        return array.real
    return array if array.dtype.kind in "biuf" else None


def members_of(trial: Trial) -> Iterator[tuple[str, Any, Judge | None]]:
    """The name, value and judge of each member. A result that is no tuple has one, named ""."""
    judge, value = trial.case.judge, trial.outcome.value
    if trial.outcome.ending != "returned" or is_repeated(trial.case) or trial.case.call.watch:
        return
    if not (judges := judge.members()):
        yield "", value, judge
    elif isinstance(value, list) and len(value) == len(judges):
        for (name, member_judge), member in zip(judges.items(), value, strict=True):
            yield name, member, member_judge


def wrong_members(trial: Trial) -> list[str]:
    return [name for name, value, judge in members_of(trial) if judge and objection(judge, value)]


def pairs_for(member: str, trials: Sequence[Trial]) -> list[Pair]:
    """A pair from each trial in which that member is wrong and can be compared."""
    pairs = []
    for trial in trials:
        for name, value, judge in members_of(trial) if trial.fault else ():
            got = numbers(value) if name == member else None
            if got is None or judge is None or not objection(judge, value):
                continue
            if (right := judge.nearest(got)) is not None:
                rule = judge if isinstance(judge, Close) else Close(right)
                given = trial.case.call.given
                pairs.append(Pair(got * 1.0, np.asarray(right), given, rule.rtol, rule.atol))
    return pairs


def variety(pairs: Sequence[Pair]) -> int:
    """How many different wrong numbers were returned, where fractions were wanted."""
    real = [pair for pair in pairs if pair.aligned and pair.right.dtype.kind == "f"]
    return len({value for p in real for value in p.got[~p.agrees(p.right)].round(9).tolist()})
