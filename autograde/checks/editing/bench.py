"""Runs a program, edited or not, and counts what that costs."""

import ast
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from types import CodeType
from typing import Any

import numpy as np

from autograde.checks.counting import count_lines
from autograde.checks.editing import metering
from autograde.checks.editing.edits import NUMPY, Edit, Function, build, sort_of
from autograde.checks.editing.metering import Meter, RanAway, changed, compiled
from autograde.checks.editing.program import OutOfReach, Program
from autograde.checks.function_call import outcome_of
from autograde.checks.model import Call
from autograde.checks.results import Outcome

CHOSEN = "__chosen__"
# Effort is counted in lines of Python. These are what the other work comes to.
PER_RUN, PER_STEP, PER_LINE_COMPILED = 25, 2, 10
FEWEST_STEPS, MOST_STEPS = 5_000, 200_000  # allowed to a run, by the size of its arguments
LARGEST = 20_000  # numbers in a variable, unless the arguments are large too
RAN_AWAY = Outcome("unusable")  # since "stopped" would end a worker

Codes = dict[str, CodeType]


class Bench:
    def __init__(self, name: str, function: object) -> None:
        self.program, self._meter, self.spent = Program(), Meter(), 0
        self.program.add(name, function)
        for tree in self.program.trees.values():
            metering.prepare(tree)
        self._extras = {
            metering.STEP: self._meter.step,
            metering.WEIGH: self._meter.weigh,
            NUMPY: np,
            "print": lambda *_, **__: None,
            "__name__": "edited",
        }

    def compile(self, names: Iterable[str], noting: bool = False) -> Codes:
        """The functions as their trees now stand."""
        trees = {name: self.program.trees[name] for name in names}
        lines = sum(
            tree.body[-1].lineno - (tree.body[0].end_lineno or 0) for tree in trees.values()
        )
        self.spent += PER_LINE_COMPILED * (max(0, lines) + 4)
        return {name: compiled(tree, noting) for name, tree in trees.items()}

    def run(self, call: Call, codes: Codes, steps: int = 0, **extras: Any) -> Outcome:
        """The outcome's cost is the steps taken."""
        given = call.given.values()
        size = sum(getattr(value, "size", len(getattr(value, "seeds", ()))) for value in given)
        self._meter.left = steps = steps or min(MOST_STEPS, FEWEST_STEPS + 50 * size**2)
        self._meter.largest = LARGEST + 500 * size
        outcome = RAN_AWAY
        with suppress(RanAway):
            outcome = outcome_of(call, self.program.scope(codes, self._extras | extras))
        taken = steps - max(self._meter.left, 0)
        self.spent += PER_RUN + PER_STEP * taken
        finished = self._meter.left >= 0 and outcome.ending != "stopped"
        return replace(outcome if finished else RAN_AWAY, cost=taken)

    def run_each(
        self, call: Call, codes: Codes, name: str, edits: Sequence[Edit], steps: int
    ) -> Iterator[Outcome]:
        """Edits to one expression are compiled together, since compiling is the greater cost."""
        try:
            with _together(edits).made():
                codes = codes | self.compile([name])
        except SyntaxError:  # such as a `break` that has left its loop
            return
        for chosen in range(len(edits)):
            yield self.run(call, codes, steps, **{CHOSEN: chosen})

    def price(self, call: Call, codes: Codes) -> tuple[Outcome, int]:
        """With the lines that a run takes, in libraries too."""
        outcome, lines = count_lines(lambda: self.run(call, codes, 2 * FEWEST_STEPS))
        self.spent += 2 * lines
        if outcome.ending == RAN_AWAY.ending:
            raise OutOfReach
        return outcome, lines

    def study(self, call: Call) -> dict[str, Function]:
        """What the call shows of each function."""
        functions = {name: Function(tree) for name, tree in self.program.trees.items()}
        owners = {id(self.program.trees[name]): each for name, each in functions.items()}

        def note(owner: int, line: int) -> None:
            function = owners[owner]
            function.visits[line] += 1
            if function.visits[line] <= 3:
                for name, value in sys._getframe(1).f_locals.items():
                    function.known.setdefault(line, set()).add(name)
                    function.sorts.setdefault(name, set()).update(sort_of(value))

        self.run(
            call, self.compile(functions, noting=True), 2 * FEWEST_STEPS, **{metering.NOTE: note}
        )
        return functions


def _together(edits: Sequence[Edit]) -> Edit:
    if len(edits) == 1:
        return edits[0]
    switch: ast.IfExp = build(f"0 if {CHOSEN} < 0 else 0", edits[0].at)

    def choice(start: int, end: int) -> Any:
        if end - start == 1:
            return edits[start].changes[0][1]
        middle = (start + end) // 2
        test = changed(switch.test, comparators=[changed(switch.body, value=middle)])
        return changed(switch, test=test, body=choice(start, middle), orelse=choice(middle, end))

    return edits[0]._replace(changes=((edits[0].changes[0][0], choice(0, len(edits))),))
