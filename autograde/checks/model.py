"""An exercise's checks as data: what to call, and what should come back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Level = Literal["core", "further", "advanced"]
Unit = Literal["lines", "bytes"]
Role = Literal["labels", "values", "points", "centres", "directions"]


class Explanation(NamedTuple):
    """Why a result is wrong. Classes are counted by `key`, and `text` holds no number of a case."""

    key: str
    text: str
    witness: str = ""  # where it shows, with the numbers


class Wrong(Exception):
    """Raised by a judge with what it saw and, if it can tell, the reason as (key, text)."""

    def __init__(self, problem: str, reason: tuple[str, str] | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.reason = Explanation(*reason) if reason else None


class Malformed(Wrong):
    """The value has the wrong shape or type, so its numbers were never looked at."""


class Judge(ABC):
    """Decides whether a returned value is right. Subclasses are dataclasses of plain values."""

    @abstractmethod
    def examine(self, value: Any) -> None:
        """Raise `Wrong` unless `value`, which may be any plain value, is right."""

    @abstractmethod
    def describe(self) -> str:
        """What a right answer looks like, shown after the word "Expected"."""

    def nearest(self, value: Any) -> Any:
        """The right result that is most like `value`, or None if there is none to compare with."""
        return None

    def members(self) -> "dict[str, Judge | None]":
        """For a tuple: its members' names, each with its judge if it is judged alone."""
        return {}


@dataclass(frozen=True)
class Rng:
    """Stands for a random generator. With several seeds, a call returns one result per seed."""

    seeds: tuple[int, ...]


@dataclass(frozen=True)
class Call:
    """All that the learner's process is told about a case."""

    function: str
    arguments: dict[str, Any]  # passed by position; the names are for messages
    keywords: dict[str, Any] = field(default_factory=dict)
    count: Unit | None = None
    watch: str = ""  # a helper: the value is then the first argument of each call made to it
    watch_results: bool = False  # instead: the function's result, and a list of the helper's

    @property
    def given(self) -> dict[str, Any]:
        """Every argument by name, however it is passed."""
        return self.arguments | self.keywords


@dataclass(frozen=True)
class Symptom:
    """How a known mistake fails one case: the kind of fault, and what it looks like."""

    fault: str
    evidence: Judge | str | None = None  # accepts what it returns, or is the fault's exact wording
    reason: str = ""  # the key of the judge's reason, which outlasts the numbers in the wording


@dataclass(frozen=True)
class Case:
    call: Call
    judge: Judge
    limit: int = 0  # the most lines or bytes allowed, when the call counts them
    note: str = ""  # what is special about these inputs
    symptoms: dict[str, Symptom] = field(default_factory=dict)  # by mistake
    exact: bool = True  # False if chance decides the words in which a mistake fails
    noisy: bool = False  # what a mistake returns here depends on the machine
    kind: str = ""  # a kind of input, of those in explaining/inputs.py, that no rule can spot
    workings: str = ""  # values on the way to the right result, for the learner to compare with


@dataclass(frozen=True)
class Check:
    """A named group of cases, smallest first. It earns its points when all of them pass."""

    name: str
    points: int
    cases: tuple[Case, ...]


@dataclass(frozen=True)
class Task:
    """One function to write."""

    function: str
    reread: str  # the heading of the section that teaches it
    checks: tuple[Check, ...]
    diagnoses: dict[str, str]  # by mistake
    uses: tuple[str, ...]  # the exercise's other functions that it may build on, directly or not
    cpu_seconds: float  # allowed for each call
    first_is_gate: bool = False  # later checks mean nothing, and are not run, if the first fails
    draws: tuple[Role, ...] = ()  # what the result, or each of its first members, is in a picture

    @property
    def points(self) -> int:
        return sum(check.points for check in self.checks)

    @property
    def members(self) -> tuple[str, ...]:
        """The names in the tuple that the function returns, if it returns one."""
        return tuple(self.checks[0].cases[0].judge.members())


@dataclass(frozen=True)
class Exercise:
    """An exercise's entry in the catalogue."""

    name: str
    title: str
    level: Level
    minutes: int
    chapter: int
    step: int  # its place among the chapter's exercises
    points: dict[str, int]  # autograded, by function, in the notebook's order
    written_points: dict[str, int]  # marked by hand, by cell id
    from_scratch: bool
    fingerprint: str  # of the solution and the checks that it was built from


@dataclass(frozen=True)
class Suite:
    """An exercise with the cases of one seed."""

    exercise: Exercise
    tasks: tuple[Task, ...]
    # For graders alone: code that defines a working version of each function that others use.
    working: dict[str, str] = field(default_factory=dict)
