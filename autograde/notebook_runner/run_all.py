"""One run of a notebook from top to bottom, judging each function on the way.

When a statement or a function takes the worker down, the run starts again in a new one. It leaves
out that statement, and keeps the results that it has.

One broken function costs only its own points: if the suite has working versions, its callers are
also judged with one in its place. A worker that has seen such code judges no earlier function.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from typing import Self

from autograde.checks.editing.experiments import Experiment
from autograde.checks.judging import judge_task
from autograde.checks.model import Call, Suite, Task
from autograde.checks.results import Outcome, TaskResult
from autograde.notebook_runner import limits
from autograde.notebook_runner.cells import ANY_NAME, Cell, mentions, tests_in
from autograde.notebook_runner.helper_files import Files
from autograde.notebook_runner.kernel import Kernel, Launch, Stopped
from autograde.notebook_runner.search_timing import Searches
from autograde.notebook_runner.skipped_code import Mishap, explained
from autograde.notebook_runner.worker.preloading import modules_in
from autograde.notebook_runner.worker.protocol import DATA, UNDEFINED, Uses

Place = tuple[int, float]  # a cell's index, and a statement's number in it from 1


@dataclass(frozen=True)
class Judgement:
    result: TaskResult
    place: Place
    cell: int  # the number of the cell where it was judged
    at_test: bool
    has_test: bool
    uses: Uses
    supplied: tuple[str, ...]  # the functions for which working versions stood in
    restored: bool  # its name had been given to a stub or to something else


@dataclass(frozen=True)
class Plan:
    cells: Sequence[Cell]
    tasks: Sequence[Task]
    carry_on: bool = False  # with the rest of a cell, after an error
    needed: Collection[str] = ()  # statements that are given more time and memory
    left_out: Mapping[str, str] = field(default_factory=dict)  # statements, with the reason
    passed: Collection[str] = ()  # the functions that an earlier run has settled


class _OutOfTime(Exception):
    pass


class RunAll:
    def __init__(self, plan: Plan, suite: Suite, helpers: Files, launch: Launch) -> None:
        self.plan, self.exercise, self._working = plan, suite.exercise, suite.working
        self._tests = [{c.test_of, *tests_in(c.source, self.exercise)} - {""} for c in plan.cells]
        self._has_test = set[str]().union(*self._tests)
        self.best: dict[str, Judgement] = {}
        self._last: dict[str, Judgement] = {}
        self._done: set[tuple[str, Place, bool]] = set()
        self._tested: set[str] = set()
        self._mishaps: dict[Place, Mishap] = {}
        self._spent = 0.0
        self._searches = Searches()
        self._modules = self._modules_to_load(helpers)
        self._launch, self._helpers = launch, helpers
        self.finished = False

    def run(self) -> Self:
        with suppress(_OutOfTime):
            while not self.finished:
                self._kernel = Kernel(self._launch(self._modules), self.exercise, self._helpers)
                with closing(self._kernel), suppress(Stopped):
                    self._run_cells()
                    self.finished = True
                self._spent += self._kernel.statement_seconds
        return self

    @property
    def mishaps(self) -> list[Mishap]:
        return [self._mishaps[place] for place in sorted(self._mishaps)]

    def _modules_to_load(self, helpers: Files) -> tuple[str, ...]:
        """For the cells that are likely to run, which are those above the last test cell."""
        cells = self.plan.cells
        if self._has_test.issuperset(task.function for task in self.plan.tasks):
            last = max(index for index, tests in enumerate(self._tests) if tests)
            cells = cells if self.plan.carry_on else cells[: last + 1]
        code = [data.decode("utf-8", "replace") for n, data in helpers.items() if n.endswith(".py")]
        return modules_in([*(cell.source for cell in cells if cell.kind == "code"), *code])

    def _run_cells(self) -> None:
        for index, cell in enumerate(self.plan.cells):
            if cell.kind != "code":
                self._mishaps[index, 0] = Mishap(cell.kind, cell, cell.source)
            elif self._may_matter(index):
                self._judge([cell.test_of], (index, 0), at_test=True)
                if cell.source:
                    self._run_cell(index, cell)
                    self._judge(self._defined_anew(), (index, math.inf))
        self._judge(self._open() - self._tested, (len(self.plan.cells) - 1, math.inf))

    def _open(self) -> set[str]:
        passed = {name for name, best in self.best.items() if best.result.status == "passed"}
        return {task.function for task in self.plan.tasks} - passed

    def _may_matter(self, index: int) -> bool:
        """Below its test cell, a function that failed gains only if its code is defined anew."""
        unpassed = self._open()
        if unpassed - self._tested or any(self._last[f].place[0] >= index for f in unpassed):
            return True
        wanted = {n for f in unpassed for n, kind in self._last[f].uses.items() if kind != DATA}
        return bool(wanted) and any(
            tests & unpassed
            or (cell.kind == "code" and mentions(cell.source) & {*wanted, ANY_NAME})
            for cell, tests in zip(self.plan.cells[index:], self._tests[index:], strict=True)
        )

    def _run_cell(self, index: int, cell: Cell) -> None:
        kernel, number, failure = self._kernel, 0, ""
        running, code = 0, cell.source  # what is to blame if the worker stops
        if self._was_stopped((index, 0)):
            return
        try:
            pause = kernel.open(cell.source)
            while True:
                self._require_time()
                if pause.error:
                    failure = pause.error
                    self._mishaps[index, running] = (
                        Mishap("syntax", cell, cell.source, failure)
                        if failure.startswith("SyntaxError")
                        else Mishap("raised", cell, code, failure)
                    )
                if not pause.statement:
                    return
                number += 1
                place, statement = (index, number), pause.statement
                self._judge(tests_in(statement, self.exercise), place, at_test=True)
                if reason := self.plan.left_out.get(statement):
                    self._mishaps[place] = Mishap("stopped", cell, statement, reason)
                if self._was_stopped(place):
                    pause = kernel.skip()
                elif failure and not self.plan.carry_on:
                    self._mishaps[place] = Mishap("skipped", cell, statement, failure)
                    pause = kernel.skip()
                else:
                    running, code = number, statement
                    pause = kernel.run(needed=statement in self.plan.needed)
        except Stopped as reason:
            if str(reason):
                self._mishaps[index, running] = Mishap("stopped", cell, code, str(reason))
            raise

    def _was_stopped(self, place: Place) -> bool:
        return place in self._mishaps and self._mishaps[place].kind == "stopped"

    def _require_time(self) -> None:
        stops = sum(mishap.kind == "stopped" for mishap in self._mishaps.values())
        spent = self._spent + self._kernel.statement_seconds
        if spent > limits.NOTEBOOK_SECONDS or stops > limits.STOPPED_STATEMENTS:
            raise _OutOfTime

    def _defined_anew(self) -> list[str]:
        """The functions that are past their test cell, or have none, and whose code has changed."""
        return [
            name
            for name in self._open()
            if name in self._tested or name not in self._has_test
            if (uses := self._kernel.uses.get(name, {})).get(name, UNDEFINED) != UNDEFINED
            if name not in self._last or uses != self._last[name].uses
        ]

    def _judge(self, functions: Collection[str], place: Place, at_test: bool = False) -> None:
        for task in self.plan.tasks:
            last = self._last.get(task.function)
            if task.function not in functions or (last and last.place > place):
                continue
            # Its own helpers come second, in case it makes up for their faults.
            for supplied in dict.fromkeys([self._broken_helpers(task), ()]):
                if task.function in self._open():
                    self._judge_once(task, place, at_test, supplied)

    def _broken_helpers(self, task: Task) -> tuple[str, ...]:
        passed = {*self.plan.passed, *({each.function for each in self.plan.tasks} - self._open())}
        uses = self._kernel.uses.get(task.function, {})
        earlier = takewhile(task.function.__ne__, self.exercise.points)
        return tuple(n for n in earlier if n in uses and n in self._working and n not in passed)

    def _judge_once(self, task: Task, place: Place, at_test: bool, supplied: Sequence[str]) -> None:
        name, kernel, worker = task.function, self._kernel, self._kernel.worker
        if (name, place, bool(supplied)) in self._done:
            return
        self._require_time()
        if name in kernel.spoiled_for:
            raise Stopped
        started = worker.seconds - self._searches.seconds
        invoke = partial(self._invoke, task, worker.idle_seconds)
        invoke_some = partial(self._invoke_some, task, worker.idle_seconds)
        kernel.stand_in(name, {helper: self._working[helper] for helper in supplied})
        broken = (self._open() - {*supplied}) & {*task.uses} & kernel.uses.get(name, {}).keys()
        result = judge_task(self.exercise, task, invoke, lambda: not broken, invoke_some)
        self._done.add((name, place, bool(supplied)))
        if name in self._last and self._last[name].place < place:
            self._spent += worker.seconds - self._searches.seconds - started
        self._tested |= {name} if at_test else set()
        verdict = self._last[name] = Judgement(
            result,
            place,
            self.plan.cells[place[0]].number,
            at_test,
            name in self._tested,
            kernel.uses.get(name, {}),
            tuple(supplied),
            name in kernel.replaced,
        )
        if name not in self.best or rank(result) > rank(self.best[name].result):
            self.best[name] = verdict
        if worker.is_closed:
            raise Stopped

    def _invoke(self, task: Task, idle_before: float, call: Call) -> Outcome:
        if isinstance(call, Experiment):
            return self._searches.outcome(self._kernel, call)
        return self._invoke_some(task, idle_before, [call])[0]

    def _invoke_some(self, task: Task, idle_before: float, calls: Sequence[Call]) -> list[Outcome]:
        worker, outcomes = self._kernel.worker, list[Outcome]()
        slowdown = limits.LIBRARY_SLOWDOWN if self._modules and self.exercise.from_scratch else 1
        try:
            for outcome in self._kernel.call_some(calls, task.cpu_seconds * slowdown):
                outcomes.append(outcome)
            if worker.idle_seconds - idle_before > limits.FUNCTION_IDLE_SECONDS:
                outcomes.pop()
                worker.stop(
                    f"It slept or waited for over {limits.FUNCTION_IDLE_SECONDS:g} s in all."
                )
        except Stopped as reason:
            outcomes.append(Outcome("stopped", detail=str(reason)))
        if outcomes[-1].ending == "stopped":
            worker.close()
        mishaps = self.mishaps
        return [explained(*pair, mishaps) for pair in zip(calls, outcomes, strict=False)]


def rank(result: TaskResult) -> tuple[int, bool]:
    """Between equal scores, an attempt says more than a stub or a missing function."""
    failure = result.checks[0].failure
    was_called = failure is None or bool(failure.call or failure.where)
    return result.score, was_called and result.status != "not attempted"
