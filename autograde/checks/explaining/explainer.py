"""Chooses what to say about each failed check, from the evidence of the whole task."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from autograde.checks.explaining.broken_properties import (
    broken_property,
    broken_symmetry,
    likely_cause,
    remaining_suspect,
    with_question,
)
from autograde.checks.explaining.comparing import members_of, pairs_for, variety, wrong_members
from autograde.checks.explaining.errors import meaning_of_error, raised_in_helper
from autograde.checks.explaining.inputs import (
    ACCIDENTAL,
    fails_on_integers,
    kind_that_fails,
    special_case,
)
from autograde.checks.explaining.mistakes import known_mistake
from autograde.checks.explaining.places import place
from autograde.checks.explaining.relations import relation
from autograde.checks.explaining.repairs import Findings, Search
from autograde.checks.faults import Trial
from autograde.checks.model import Call, Explanation, Task
from autograde.checks.results import Outcome

MOST_SAID = 3
FIRM = 8  # different wrong numbers
# The kinds of input that are themselves the best clue to the fix.
DECISIVE = ("only:far", "only:tiny", "only:underflow")


@dataclass(frozen=True)
class Explainer:
    exercise: str
    task: Task
    trials: Sequence[Trial]
    invoke: Callable[[Call], Outcome]
    search: Search

    def explain(self, failed: Sequence[Trial]) -> tuple[Trial, Explanation] | None:
        """One of a check's failed trials to show, and the most telling finding about it.

        That is the smallest, unless a later one shows more. Other findings join the witness.
        """
        if self.mistake:
            return failed[0], self.mistake
        shown, findings = self._most_telling(failed)
        if shown.fault and shown.fault.kind in ("value", "raised", "modified"):
            findings = self._with_the_code(shown, findings)
        if not findings:
            return None
        first, *others = findings[:MOST_SAID]
        rest = [first.witness, *(text for other in others for text in other[1:])]
        return shown, first._replace(witness=" ".join(filter(None, rest)))

    def _most_telling(self, failed: Sequence[Trial]) -> tuple[Trial, list[Explanation]]:
        for shown in sorted(failed, key=self._first_wrong_member):
            if findings := [finding for finding in self._findings(shown) if finding]:
                return shown, findings
        suspect = remaining_suspect(self.exercise, self.trials)
        return failed[0], [suspect] if suspect and wrong_members(failed[0]) else []

    def _with_the_code(self, shown: Trial, findings: list[Explanation]) -> list[Explanation]:
        """Adds what editing the code shows. That comes first, unless the cause is known anyway."""
        assert shown.fault
        first = findings[:1]
        repair, remark = self.in_the_code
        if not repair or any(shown.case is case for case in repair.missed):
            # An exception has a line of its own to look at.
            odd = [remark] if remark and shown.fault.kind != "raised" else []
            return [*first, *odd, *findings[1:]]
        if repair.is_usual and not self.cause_is_known and shown.fault.kind != "raised":
            # The symptom is then enough, and guesses at its cause would only distract.
            return [repair.explanation, *map(_symptom, first)]
        return [*first, repair.explanation]

    @cached_property
    def in_the_code(self) -> Findings:
        return self.search.findings(far=not self.cause_is_known)

    @cached_property
    def cause_is_known(self) -> bool:
        faults = [trial.fault for trial in self.trials if trial.fault]
        return all(fault.kind == "value" and not fault.malformed for fault in faults) and bool(
            self.cause
        )

    @cached_property
    def mistake(self) -> Explanation | None:
        known = known_mistake(self.task, self.trials)
        # A listed mistake is known by what it does, which other code can do for a plainer reason.
        if known and (plain := self.search.glance()):
            return known._replace(witness=f"{plain.text} {plain.witness}")
        return known

    @cached_property
    def kind(self) -> Explanation | None:
        return kind_that_fails(self.trials)

    @cached_property
    def symmetry(self) -> Explanation | None:
        return broken_symmetry(self.exercise, self.trials, self.invoke)

    @cached_property
    def cause(self) -> Explanation | None:
        return likely_cause(self.exercise, self.trials)

    def _is_accidental(self) -> bool:
        return self.kind is not None and self.kind.key in ACCIDENTAL

    def _first_wrong_member(self, trial: Trial) -> int:
        """Later members are mostly made from earlier ones, and inherit their faults."""
        wrong = wrong_members(trial) if self.task.members else []
        return self.task.members.index(wrong[0]) if wrong else 0

    def _findings(self, shown: Trial) -> Iterator[Explanation | None]:
        assert shown.fault
        if shown.fault.kind not in ("value", "raised"):
            yield shown.fault.reason
            return
        integers = fails_on_integers(self.task, shown, self.invoke)
        if shown.fault.kind == "raised":
            yield raised_in_helper(self.task, shown)
            yield meaning_of_error(shown)
        elif self.kind and self.kind.key in DECISIVE and not integers:
            # The usual advice for a broken property would mislead, since the method is right.
            broken = broken_property(self.exercise, shown)
            yield self.kind._replace(witness=broken.witness if broken else "")
            return
        elif not integers:
            findings = list(self._about_the_value(shown))
            yield from findings
            # A kind that came about by accident would only distract from a finding.
            if any(findings) and not shown.fault.reason and self._is_accidental():
                return
        yield integers or self.kind or special_case(shown, self.trials)

    def _about_the_value(self, shown: Trial) -> Iterator[Explanation | None]:
        assert shown.fault
        member = next(iter(wrong_members(shown)), "")
        subject = f"`{member}`" if member else "The result"
        # The shown call comes first, and must be among them: witnesses are about it.
        others = [trial for trial in self.trials if trial.case is not shown.case]
        pairs = pairs_for(member, [shown])
        pairs += pairs_for(member, others) if pairs else []
        related = _about(member, relation(subject, pairs))
        broken = broken_property(self.exercise, shown)
        reason = with_question(self.exercise, self.task.function, shown.fault.reason)
        # A relation among a few round numbers, in a few calls, is more often effect than cause.
        firm = len(pairs) > len(self.trials) / 2 or variety(pairs) >= FIRM
        if related and (firm or not (broken or (reason and not shown.fault.malformed))):
            yield related
            # These say less about the cause than a property that is broken too.
            if related.key.startswith(("factor", "offset", "is-", "constant", "shape")):
                yield self.cause or broken or (reason if reason != shown.fault.reason else None)
            return
        if not shown.fault.malformed and self.cause:
            # A likely cause is the broken property made exact, so that would only repeat it.
            yield self.cause
            return
        yield None if reason else self.symmetry
        yield broken or reason
        yield _about(member, place(subject, pairs))
        yield None if broken or reason else self._only_wrong_member(shown)

    def _only_wrong_member(self, shown: Trial) -> Explanation | None:
        """Which member to look at, if the others are right in every call."""
        names = [name for name, _, judge in members_of(shown) if judge]
        wrong = {name for trial in self.trials if trial.fault for name in wrong_members(trial)}
        if len(names) < 2 or len(wrong) != 1:
            return None
        text = f"Only `{min(wrong)}` is wrong, so look at the steps that it alone depends on."
        return Explanation(f"only-member:{min(wrong)}", text)


def _symptom(found: Explanation) -> Explanation:
    return found._replace(text=re.split(r"(?<=\.) (?=[A-Z`])", found.text)[0])


def _about(member: str, found: Explanation | None) -> Explanation | None:
    return found._replace(key=f"{found.key}:{member}") if found and member else found
