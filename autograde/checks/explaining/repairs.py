"""Searches for one or two small edits to the learner's own code that make its results right.

The learner's process makes the edits and runs them. Every result is judged here, and whatever else
comes back is only text to show.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from autograde.checks.editing.experiments import Experiment, Made
from autograde.checks.editing.stages import STAGES
from autograde.checks.explaining.slips import worded
from autograde.checks.faults import ODD_VALUE, Trial
from autograde.checks.function_call import LEFTOVER
from autograde.checks.model import Call, Case, Explanation, Rng
from autograde.checks.results import Outcome

# In lines of Python, or what other work comes to, so that every machine finds the same.
EFFORT = {"core": 150_000, "further": 300_000, "advanced": 300_000}
PER_REQUEST, PER_VERDICT = 100, 15
MOST_MISSED = 0.6  # of the failing calls, by an edit that is worth telling of
FEWEST_CURED = 3
USUAL_STAGES = 5

WHOLE = "With {} put right, your function gives the right result in every check{}."
BUT_FOR_FORM = ", apart from its form"
PARTIAL = (
    "With that put right, {} of the {} failing calls come right and none goes wrong, so there is "
    "something else to mend too."
)


class Repair(NamedTuple):
    explanation: Explanation
    missed: list[Case]  # the cases that still fail
    is_usual: bool  # a whole repair of a common kind, which is unlikely to work by a roundabout way


Findings = tuple[Repair | None, Explanation | None]


class _Candidate(NamedTuple):
    made: Made
    missed: list[Case]


class _Unavailable(Exception):
    """The effort is spent, or the learner's process cannot go on."""


@dataclass
class Search:
    cases: Sequence[Case]  # all of the task's
    trials: Sequence[Trial]
    invoke: Callable[[Call], Outcome]
    is_wrong: Callable[[Case, Outcome], bool]
    effort: int
    is_allowed: Callable[[], bool]
    overlooks_form: bool  # `is_wrong` first mends a convention that the results break
    _hardest: dict[int, int] = field(default_factory=dict)  # edits that each case has ruled out

    def findings(self, far: bool) -> Findings:
        """A repair or, failing that, a remark on the code. Rarer edits are tried only if `far`."""
        faulty = [t for t in self.trials if t.fault and t.fault.kind != "cost"]
        if not (all(_is_worth_searching(t.outcome) for t in faulty) and self.is_allowed()):
            return None, None
        failed = [trial.case for trial in faulty]
        # Among the many rarer edits, one would mend a call or two by luck.
        stages = len(STAGES) if far and len(failed) >= FEWEST_CURED else USUAL_STAGES
        repair = self._repair(failed, stages)
        return repair, None if repair or not far else self._told(_probe(failed), "remark", (), "")

    def glance(self) -> Explanation | None:
        """A plain fault in the code, which costs no run."""
        return self._told(self.cases[0], "glance", (), "") if self.is_allowed() else None

    def _repair(self, failed: list[Case], stages: int) -> Repair | None:
        best = None
        with suppress(_Unavailable, *ODD_VALUE):
            # A fault that the copy does not share lies in something other than the code.
            if self.is_wrong(probe := _probe(failed), self._ask(probe, aim="open")):
                tried = {id(trial.case) for trial in self.trials}
                untried = (case for case in self.cases if id(case) not in tried)
                failed = failed + [case for case in untried if self.is_wrong(case, self._ask(case))]
                for better in self._better_and_better(failed, stages):
                    best = better
        if best is None:
            return None
        whole = WHOLE.format(
            "both" if best.made[1:] else "that", BUT_FOR_FORM * self.overlooks_form
        )
        partial = PARTIAL.format(len(failed) - len(best.missed), len(failed))
        found = self._told(failed[0], "describe", best.made, partial if best.missed else whole)
        is_usual = not best.missed and all(stage < USUAL_STAGES for stage, _ in best.made)
        return found and Repair(found, best.missed, is_usual)

    def _better_and_better(self, failed: list[Case], stages: int) -> Iterator[_Candidate]:
        allowed = min(int(len(failed) * MOST_MISSED), max(0, len(failed) - FEWEST_CURED))
        best = None
        for stage in range(stages):
            for made in self._survivors(failed, (), stage):
                # A rarer edit that mends only some calls is too likely to be a coincidence.
                if better := self._confirmed(made, failed, allowed if stage < USUAL_STAGES else 0):
                    yield (best := better)
                    if (allowed := len(best.missed) - 1) < 0:
                        return
            if stage == USUAL_STAGES - 1 and best and (pair := self._completed(best)):
                yield pair
                return

    def _completed(self, first: _Candidate) -> _Candidate | None:
        for stage in range(USUAL_STAGES):
            for made in self._survivors(first.missed, first.made, stage):
                if pair := self._confirmed(made, first.missed, allowed=0):
                    return pair
        return None

    def _survivors(self, failed: list[Case], made: Made, stage: int) -> Iterator[Made]:
        """The edits that mend one small call. Some effort is kept back for confirming them."""
        probe, numbers = _probe(failed), list[int]()
        reply = self._ask(probe, aim="survey", made=made, stage=stage, effort=self.effort * 3 // 4)
        for value, modified, edits in reply.value if reply.ending == "returned" else ():
            self._spend(PER_VERDICT)
            if not self.is_wrong(probe, Outcome("returned", value, modified=str(modified))):
                numbers += map(int, edits)
        return ((*made, (stage, number)) for number in sorted(numbers))

    def _confirmed(self, made: Made, failed: list[Case], allowed: int) -> _Candidate | None:
        """Unless it spoils a case, or misses more than are allowed of those that failed."""
        # Luck can mend a small call or a matter of chance, but not the last and largest of them.
        ordinary = [case for case in failed if not case.note]
        may_miss = {id(case) for case in failed if case.exact} - set(map(id, ordinary[-1:]))
        missed = []
        for case in sorted(self.cases, key=lambda case: -self._hardest.get(id(case), 0)):
            # An edit that holds up is followed to the end, whatever effort is left.
            outcome = self._ask(case, made=made, must=True)
            if self.is_wrong(case, outcome):
                self._hardest[id(case)] = self._hardest.get(id(case), 0) + 1
                missed.append(case)
                if (
                    id(case) not in may_miss
                    or len(missed) > allowed
                    or outcome.ending == "unusable"
                ):
                    self._spend(0)
                    return None
        return _Candidate(made, [case for case in self.cases if id(case) in set(map(id, missed))])

    def _told(self, case: Case, aim: str, made: Made, claim: str) -> Explanation | None:
        with suppress(_Unavailable, *ODD_VALUE):
            return worded(
                case.call.function, self._ask(case, True, aim=aim, made=made).value, claim
            )
        return None

    def _ask(self, case: Case, must: bool = False, **request: Any) -> Outcome:
        if not must:
            self._spend(0)
        outcome = self.invoke(Experiment(**vars(replace(case.call, count=None)), **request))
        if outcome.ending in ("missing", "stopped"):
            raise _Unavailable
        self.effort -= PER_REQUEST + max(0, outcome.cost)
        return outcome

    def _spend(self, effort: int) -> None:
        self.effort -= effort
        if self.effort <= 0:
            raise _Unavailable


def _is_worth_searching(outcome: Outcome) -> bool:
    """An unknown name or a leftover `raise` already tells its line and its cause."""
    is_plain = outcome.detail.startswith("NameError") or LEFTOVER in outcome.detail
    return outcome.ending in ("returned", "raised") and not is_plain


def _probe(failed: Sequence[Case]) -> Case:
    """The first case is the smallest, unless it is run with many seeds."""

    def size(case: Case) -> int:
        given = case.call.given.values()
        seeds = max((len(value.seeds) for value in given if isinstance(value, Rng)), default=1)
        return seeds * (1 + sum(v.size for v in given if isinstance(v, np.ndarray)) // 40)

    return min(failed, key=size)
