"""Which assignment a download adds to, or what a new one should hold.

A student's zip may also hold old, early or blank work, so only what most of the class tried is
taken to have been set. The guess is made once: from then on, the assignment's file decides.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from autograde.checks.catalogue import exercises
from autograde.errors import CourseError
from autograde.grading.assignments.model import Assignment
from autograde.grading.lms.sheets import letters
from autograde.grading.record.files import File
from autograde.grading.record.students import free_key
from autograde.phrases import in_series


@dataclass(frozen=True)
class Tally:
    """How many of a download's senders tried each exercise."""

    senders: int
    tried: Counter[str]

    @classmethod
    def of(cls, attempts: Iterable[tuple[str, str]]) -> "Tally":
        """From pairs of a sender and an exercise."""
        pairs = set(attempts)
        return cls(len({who for who, _ in pairs}), Counter(name for _, name in pairs))

    @property
    def popular(self) -> list[str]:
        least = min(self.senders // 2 + 1, max(self.tried.values(), default=0))
        return in_course_order(name for name, count in self.tried.items() if count >= least)

    @property
    def doubtful(self) -> list[str]:
        """Too many tried these for it to be someone working ahead."""
        return in_course_order(
            name
            for name, count in self.tried.items()
            if name not in self.popular
            and (2 * count >= self.senders or (count > 1 and 4 * count >= self.senders))
        )


class Proposer:
    def __init__(
        self,
        new: Sequence[File],
        old: Sequence[File],
        assignments: Sequence[Assignment],
        ids_of: Callable[[str], list[str]],
    ) -> None:
        """`assignments` ends with the one graded last. `ids_of` finds a team's member."""
        self._ids_of = ids_of
        self._new, self._assignments = [file for file in new if file.sender], assignments
        self._old = {a.id: [file for file in old if file.assignment == a.id] for a in assignments}
        named = [file for file in self._new if file.exercise]
        work = [file for file in named if file.answered] or named
        self._tally = Tally.of((file.sender, file.exercise) for file in work)
        claimed = {name for each in assignments for name in each.exercises}
        seen = {(file.sender, file.work) for file in old if file.work}
        unseen = Tally.of((f.sender, f.exercise) for f in work if (f.sender, f.work) not in seen)
        self._unclaimed = [name for name in self._tally.popular if name not in claimed]
        # Work that was left out of an earlier assignment comes along unchanged week after week.
        self._fresh = [n for n in self._unclaimed if 2 * unseen.tried[n] > self._tally.tried[n]]
        self._doubtful = [n for n in self._tally.doubtful if n not in claimed and unseen.tried[n]]
        self._changed = set(unseen.tried)

    def seen_before(self, with_worksheet: Collection[str]) -> Assignment | None:
        """The assignment of which this is another download, as its names or its worksheet show."""
        tokens = {(file.lms, file.token) for file in self._new if file.token}
        handed_in = {file.exercise for file in self._new if file.work}
        same = {(file.sender, file.path, file.work) for file in self._new}
        for each in reversed(self._assignments):
            old = self._old[each.id]
            if handed_in and each.exercises and handed_in.isdisjoint(each.exercises):
                continue
            if each.id in with_worksheet or any((f.lms, f.token) in tokens for f in old):
                return each
            repeats = same & {(file.sender, file.path, file.work) for file in old}
            if not tokens and not self._fresh and 2 * len(repeats) > len(same):
                return each
        return None

    def is_all_of(self, assignment: Assignment) -> bool:
        """Whether the assignment has nothing that this download lacks."""
        new = {(file.path, file.kept) for file in self._new}
        return all((f.path, f.kept) in new for f in self._old[assignment.id] if f.sender)

    def find(self, among: Sequence[Assignment]) -> Assignment | None:
        """By its exercises and who has yet to hand them in. None if it seems to be a new one."""
        if not self._tally.tried:
            return among[-1] if among else None
        popular = set(self._tally.popular)
        sharing = [each for each in among if popular & set(each.exercises)]
        awaited = [each for each in sharing if self._is_awaited(each)]
        if self._unclaimed and not awaited:
            return None
        likely = awaited or [a for a in sharing if self._changed & set(a.exercises)] or sharing[-1:]
        likely = [each for each in likely if popular >= set(each.exercises)] or likely
        if len(likely) > 1 or (likely and self._fresh):
            options = ", ".join(each.id for each in likely)
            raise CourseError(
                "It is not clear which assignment this is: it holds "
                f"{in_series(self._tally.popular)}. "
                f"Add --assignment with a new name, or with one of: {options}."
            )
        return likely[0] if likely else None

    def propose(self, name: str | None, chosen: Sequence[str]) -> Assignment:
        names = tuple(chosen or self._fresh or self._unclaimed or self._tally.popular)
        taken = {each.id.lower() for each in self._assignments}
        id = free_key(name or "-".join(names) or "assignment", taken)
        proposal = Assignment(id, name or ", ".join(names) or id, names)
        return proposal if chosen else self._with_doubts(proposal, self._unclaimed)

    def extend(self, assignment: Assignment) -> Assignment:
        """The first download may have come before most of the class had finished."""
        if not assignment.exercises:
            assignment = replace(assignment, exercises=self.propose(None, ()).exercises)
        few = self._tally.senders < 2
        return assignment if few else self._with_doubts(assignment, self._fresh, settled=True)

    def _with_doubts(
        self, assignment: Assignment, names: Sequence[str], settled: bool = False
    ) -> Assignment:
        """An assignment that is `settled` is not reopened over a question that it has had."""
        old = Tally.of(
            (f.sender, f.exercise) for f in self._old.get(assignment.id, ()) if f.answered
        )
        met = {*old.popular, *old.doubtful}
        doubts = {*names, *(() if settled else self._doubtful)} - met - set(assignment.exercises)
        return replace(
            assignment, undecided=tuple(in_course_order({*assignment.undecided, *doubts}))
        )

    def _is_awaited(self, assignment: Assignment) -> bool:
        """Whether most of these students have handed in nothing for it."""
        done = {who for file in self._old[assignment.id] for who in _people(file)}
        for members in assignment.teams.values():
            team = {id for typed in members for id in self._ids_of(typed)}
            done |= team if team & done else set()
        senders = {file.sender: done.isdisjoint(_people(file)) for file in self._new}
        return 2 * sum(senders.values()) > len(senders)


def in_course_order(names: Iterable[str]) -> list[str]:
    wanted = set(names)
    return [exercise.name for exercise in exercises() if exercise.name in wanted]


def _people(file: File) -> Collection[str]:
    """Names too, since without its worksheet Moodle gives new ids every week."""
    return {*file.owners, letters(file.hand_in.student.name)} - {""}
