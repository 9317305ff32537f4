"""The Run button: one cell, after the cells above it, so that no result rests on deleted code."""

import builtins
import math
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from typing import Any

from autograde.checks.formatting import show, show_call
from autograde.checks.libraries import observe_answer
from autograde.checks.model import Suite
from autograde.notebook_runner.cells import Cell
from autograde.notebook_runner.worker.statements import describe
from autograde.site.in_page import absent
from autograde.site.in_page.host import Host, Overtime, overtime_message, time_limit
from autograde.site.in_page.outputs import Output, Outputs, error_with_traceback, own_traceback
from autograde.site.in_page.shell import Shell

SECONDS = {"code": 10.0, "picture": 60.0}
WORTH_KEEPING_SECONDS = 1.0


@dataclass(frozen=True)
class Ran:
    outputs: list[Output]
    error: str = ""  # in one line
    stopped: bool = False


@dataclass(frozen=True)
class _Step:
    source: str
    ran: Ran
    seconds: float
    names: dict[str, Any]  # as it left them


class Session:
    def __init__(self, host: Host) -> None:
        self._host, self._shell = host, Shell()
        self._steps: list[_Step] = []
        self._unlimited = False

    def run(self, cells: Sequence[Cell], labels: Sequence[str], unlimited: bool) -> Ran:
        """Gives what the last cell shows. `labels` go with the cells."""
        self._unlimited = unlimited
        self._rewind([cell.source for cell in cells[:-1]])
        for cell, label in list(zip(cells, labels, strict=True))[len(self._steps) :]:
            started = time.monotonic()
            ran = self._watched(partial(self._run_cell, cell.source, f"<{label}>"), cell.kind)
            seconds = time.monotonic() - started
            self._steps.append(_Step(cell.source, ran, seconds, self._shell.namespace.copy()))
        *above, last = (step.ran for step in self._steps)
        notes = [
            Output("note", f"Further up, {label} failed: {ran.error}")
            for ran, label in zip(above, labels, strict=False)
            if ran.error and last.error
        ]
        return Ran([*last.outputs, *notes], last.error, last.stopped)

    def try_example(self, suite: Suite, function: str) -> Ran:
        """Code that only defines a function shows nothing, so Run tries it on the first case."""
        task = next(task for task in suite.tasks if task.function == function)
        call = task.checks[0].cases[0].call

        def example(outputs: Outputs) -> None:
            print(show_call(call), end="\n\n")
            outcome = observe_answer(suite.exercise, call, self._shell.namespace)
            endings = {
                "returned": f"Returned {show(outcome.value)}",
                "not attempted": f"{outcome.detail} is not written yet.",
                "missing": f"{function} is not defined. {outcome.detail}",
                "library": f"It calls {outcome.detail}. Write this one yourself.",
            }
            print(outcome.printed, end="\n\n" if outcome.printed else "")
            ending = endings.get(outcome.ending)
            error = f"{outcome.detail}\n{outcome.where}".strip()
            outputs.add(Output("printed", ending) if ending else Output("error", error))

        return self._watched(example, "code")

    def _rewind(self, sources: Sequence[str]) -> None:
        """Slow cells that are unchanged are not run again."""
        kept = []
        for step, source in zip(self._steps, sources, strict=False):
            if step.source != source:
                break
            kept.append(step)
        if sum(step.seconds for step in kept) < WORTH_KEEPING_SECONDS:
            self._shell, self._steps = Shell(), []
        else:
            self._steps = kept
            self._shell.namespace.clear()
            self._shell.namespace.update(kept[-1].names)

    def _run_cell(self, source: str, file: str, outputs: Outputs) -> None:
        value = None
        for statement in self._shell.parse(source, file):
            value = self._shell.run(statement, file)
        is_silenced = source.rstrip().endswith(";") or isinstance(value, absent.NotInThePage)
        if value is not None and not is_silenced:
            outputs.display(repr(value) if isinstance(value, str) else value)

    def _watched(self, act: Callable[[Outputs], None], kind: str) -> Ran:
        outputs, namespace = Outputs(), self._shell.namespace
        seconds = math.inf if self._unlimited else SECONDS[kind]
        vars(builtins)["display"] = outputs.display
        absent.ignored.clear()
        self._host.clear()
        try:
            with (
                redirect_stdout(outputs.stream),
                redirect_stderr(outputs.stream),
                time_limit(self._host, seconds),
            ):
                act(outputs)
        except Overtime as error:
            message = overtime_message(seconds)
            outputs.add(Output("error", own_traceback(error, namespace) + message))
            return Ran(outputs.all(), message, stopped=True)
        except BaseException as error:
            outputs.add(Output("error", error_with_traceback(error, namespace)))
            return Ran(outputs.all(), describe(error))
        for package in sorted(absent.ignored):
            text = f"{package} is not in this page, so its calls did nothing. They work in Jupyter."
            outputs.add(Output("note", text))
        return Ran(outputs.all())
