"""Code that a run left out or could not finish, and whether a function can have needed it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from autograde.checks.model import Call
from autograde.checks.results import Outcome
from autograde.notebook_runner.cells import ANY_NAME, Cell, mentions
from autograde.notebook_runner.reading import CONFLICT
from autograde.notebook_runner.recognising import implements
from autograde.notebook_runner.worker.protocol import UNDEFINED, Uses
from autograde.phrases import one_line

Kind = Literal[
    "syntax",  # a cell that is not Python
    "raised",
    "stopped",  # it passed a limit or crashed
    "skipped",  # it follows one that raised, in the same cell
    "picture",  # a cell of the course's
    "text",  # a cell that is not a code cell
]


@dataclass(frozen=True)
class Mishap:
    kind: Kind
    cell: Cell
    code: str  # the statement, or the whole cell
    cause: str = ""  # the error, or why it was stopped

    @property
    def is_conflict(self) -> bool:
        return self.kind == "syntax" and bool(CONFLICT.search(self.code.encode()))

    def __str__(self) -> str:
        place = f"cell {self.cell.number}"
        statement = f"The statement `{one_line(self.code.partition(chr(10))[0], 70)}` in {place}"
        if self.is_conflict:
            return f"Git's conflict markers are in {place}. Keep one version, and delete them."
        cause = one_line(self.cause.removeprefix("SyntaxError: "), 200).rstrip(".")
        return {
            "syntax": f"There is a syntax error in {place}: {cause}.",
            "raised": f"{statement} raised {cause}.",
            "stopped": f"{statement} did not finish. {one_line(self.cause, 200)}",
            "skipped": f"{statement} comes after one that raised {cause}.",
            "picture": f"It needs a name from the course's picture in {place}.",
            "text": f"That code is in {place}, which is not a code cell.",
        }[self.kind]


def bearing_on(
    uses: Uses, mishaps: Sequence[Mishap], cells: Sequence[Cell], functions: Collection[str]
) -> list[Mishap]:
    """In doubt it says too many. `functions` are the exercise's."""
    lacking = {name for name, binding in uses.items() if binding == UNDEFINED}
    wanted = set(uses) | ({ANY_NAME} if lacking else set())
    declared = (re.findall(r"\bglobal +(.*)", cell.source) for cell in cells if mishaps)
    set_indirectly = any(mentions(names) & wanted for found in declared for names in found)
    bearing: list[Mishap] = []
    for mishap in reversed(mishaps):
        names = mentions(mishap.code)
        # A picture is worth drawing only to define a name that nothing else does.
        if mishap.kind == "picture" and not names & lacking.difference(functions):
            continue
        if names & wanted or (set_indirectly and mishap.kind in ("stopped", "skipped")):
            bearing.insert(0, mishap)
            if undefined := undefined_name(mishap.cause):
                wanted.add(undefined)
                lacking.add(undefined)
    return bearing


def undefined_name(error: str) -> str:
    found = re.match(r"NameError: name '(\w+)'", error)
    return found[1] if found else ""


def explained(call: Call, outcome: Outcome, mishaps: Sequence[Mishap]) -> Outcome:
    """Where a name is undefined because a cell failed, the outcome then says so."""
    if not (errors := [each for each in mishaps if each.cause]):
        return outcome
    if outcome.ending in ("missing", "not attempted"):
        name = (outcome.ending != "missing" and outcome.detail) or call.function
        if cause := next((each for each in reversed(errors) if implements(each.code, name)), None):
            if name == call.function:
                return Outcome("missing", detail=str(cause))
            return Outcome("raised", detail=f"NotImplementedError in `{name}`. {cause}")
    name = undefined_name(outcome.detail)
    if cause := next((each for each in errors if name in mentions(each.code)), None):
        return replace(outcome, detail=f"{outcome.detail}. {cause}")
    return outcome
