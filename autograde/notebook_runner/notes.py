"""Tells student and instructor of each choice that marking a notebook took."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from autograde.notebook_runner.cells import Cell
from autograde.notebook_runner.recognising import DEFINITION
from autograde.notebook_runner.run_all import Judgement
from autograde.notebook_runner.skipped_code import Mishap

MOST_MISHAPS = 3


class Note(NamedTuple):
    choice: str  # in the course's own words
    cause: str = ""  # quotes the worker, which has seen the cases


def notes_on_versions(cells: Sequence[Cell], verdicts: Mapping[str, Judgement]) -> Iterator[str]:
    defined = [
        (name, c.number) for c in cells if c.kind == "code" for name in DEFINITION.findall(c.source)
    ]
    untested = []
    for name, verdict in verdicts.items():
        places = [number for function, number in defined if function == name]
        times = f"`{name}` is defined {len(places)} times. " if len(places) > 1 else ""
        if verdict.restored:
            yield (
                f"The name `{name}` is given to a stub, or to something else, after the answer. "
                "The answer was graded."
            )
        elif not verdict.has_test:
            untested.append(f"`{name}`")
            if times:
                yield f"{times}It does best after cell {verdict.cell}, so it was graded there."
        elif not verdict.at_test:
            yield (
                f"{times}`{name}` does better after cell {verdict.cell} than at its test cell, so "
                "it was graded there."
            )
        elif times:
            later = " A later one counts only if it replaces that and does better."
            seen = "The version that its test cell sees was graded."
            yield times + seen + later * (places[-1] > verdict.cell)
    if untested:
        yield f"With no test cell, the best result down to the end counts: {', '.join(untested)}."


def note_on_forgiving(function: str, missed: Sequence[Mishap]) -> Note:
    cause = next((each for each in missed if each.kind != "raised"), missed[0])
    return Note(f"`{function}` was graded with code that Run All does not reach.", str(cause))


def notes_on_mishaps(mishaps: Sequence[Mishap], said: Sequence[Note]) -> list[Note]:
    """An ordinary error in a scratch cell is not worth a note."""
    sentences = [str(each) for each in mishaps if each.kind in ("syntax", "stopped")]
    new = [text for text in sentences if not any(text in note.cause for note in said)]
    if more := len(new[MOST_MISHAPS:]):
        new[MOST_MISHAPS:] = [f"Further syntax errors or unfinished statements: {more}."]
    return [Note("", text) for text in new]
