"""What any student can read, or would write unaided, for each of an exercise's functions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

from autograde import paths
from autograde.checks.building import mistake_sources
from autograde.checks.building.fingerprints import read_code
from autograde.checks.building.solution import Solution
from autograde.checks.catalogue import find
from autograde.errors import CourseError
from autograde.grading.copying.traits import COMMENT, NAME, WORD, Answer, Program
from autograde.grading.copying.weighing import ALIKE, overlap
from autograde.notebook_runner.reading import code_of, read_stub
from autograde.notebook_runner.recognising import DEFINITION

SOLUTION, GIVEN = "solution", "given"
ORDINARY = Path(__file__).with_name("ordinary")
ORDINARY_SHARE = 0.35  # of a trait's weight, if an obvious answer has it too


@dataclass(frozen=True, eq=False)
class Published:
    exercise: str
    function: str
    sources: dict[str, Answer]  # the solution, and the function of that name in `given`
    hinted: frozenset[str]
    ordinary: frozenset[str]

    def quoted_in(self, answer: Answer) -> frozenset[str]:
        """What it has of a source or a listed mistake. Two who have that need not have met."""
        nearest = max(self._quotable, key=partial(overlap, answer))
        return nearest.traits if overlap(answer, nearest) >= ALIKE else frozenset()

    def novelty(self, trait: str) -> float:
        """From 0, for what the exercise itself supplies, to 1."""
        if trait in self.hinted:
            return 0
        if trait[0] in (NAME, COMMENT) and _is_in_text(self.exercise, trait[1:].lower()):
            return 0
        return ORDINARY_SHARE if trait in self.ordinary else 1

    @cached_property
    def _quotable(self) -> list[Answer]:
        try:
            listed = [*mistake_sources(self.exercise)[self.function].values()]
        except CourseError:  # a solution is being edited, which must not stop an export
            listed = []
        mistaken = (program(self.exercise, [each]).answer(self.function) for each in listed)
        return [*self.sources.values(), *filter(None, mistaken)]


@cache
def published(exercise: str, function: str) -> Published:
    texts = {SOLUTION: Solution.read(exercise).answers[function], GIVEN: _given()}
    found = {name: program(exercise, [text]).answer(function) for name, text in texts.items()}
    hinted, unhinted = (ordinary_answers(kind).get(function, "") for kind in ("hinted", "unhinted"))
    return Published(
        exercise,
        function,
        {name: answer for name, answer in found.items() if answer},
        _traits(exercise, function, hinted),
        _traits(exercise, function, unhinted),
    )


def program(exercise: str, cells: Iterable[str] = ()) -> Program:
    return Program(_course_names(exercise), cells)


@cache
def ordinary_answers(kind: str) -> dict[str, str]:
    """The source of each function in ordinary/hinted/ or ordinary/unhinted/."""
    texts = [path.read_text(encoding="utf-8") for path in sorted((ORDINARY / kind).glob("*.txt"))]
    pieces = [p for text in texts for p in re.split(r"^(?=def )", text, flags=re.MULTILINE)[1:]]
    return {DEFINITION.findall(piece)[0]: piece.strip() for piece in pieces}


def _traits(exercise: str, function: str, source: str) -> frozenset[str]:
    answer = program(exercise, [source]).answer(function)
    return answer.traits if answer else frozenset()


@cache
def _given() -> str:
    return (paths.PACKAGE / "given.py").read_text(encoding="utf-8")


@cache
def _course_names(exercise: str) -> frozenset[str]:
    code = "\n".join(code_of(read_stub(exercise)))
    dotted = (name.rpartition(".") for name in read_code(Solution.read(exercise).preamble).imports)
    imported = [name for module, _, name in dotted if module == "autograde.given"]
    defined = re.findall(r"^def (\w+)", code, re.MULTILINE)
    return frozenset([*find(exercise).points, *imported, *defined])


@cache
def _words(exercise: str) -> str:
    text = " ".join(cell["source"] for cell in read_stub(exercise)["cells"])
    return f" {' '.join(WORD.findall(text.lower()))} "


@cache
def _is_in_text(exercise: str, words: str) -> bool:
    return f" {words} " in _words(exercise)
