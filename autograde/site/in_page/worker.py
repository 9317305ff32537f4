"""A worker for the runner that lives in this process, since a page can start no other."""

import ast
import io
import linecache
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from itertools import count
from traceback import walk_tb
from typing import NoReturn

from autograde.checks.captured_output import FirstPrints
from autograde.checks.codec import dumps
from autograde.checks.function_call import learners_line
from autograde.checks.libraries import observe_answer
from autograde.checks.model import Call
from autograde.checks.results import Outcome
from autograde.notebook_runner.helper_files import Files
from autograde.notebook_runner.kernel import Stopped
from autograde.notebook_runner.worker.own_functions import OwnFunctions
from autograde.notebook_runner.worker.protocol import Job, Pause, Request
from autograde.notebook_runner.worker.statements import describe, text_of
from autograde.site.in_page import absent
from autograde.site.in_page.host import Host, Overtime, overtime_message, time_limit
from autograde.site.in_page.shell import Shell

SLOWDOWN = 3  # of a call in a browser
FILES = (f"<marked-{number}>" for number in count())

History = tuple[str, ...]  # the statements that have run


@dataclass
class Stops:
    """What ran out of time, so that one endless loop does not hold up every later check."""

    statements: set[tuple[History, float]] = field(default_factory=set)
    calls: dict[tuple[History, int], Outcome] = field(default_factory=dict)  # by the call's id


class PageWorker:
    idle_seconds = 0.0  # time is by the clock here, so sleep counts as work

    def __init__(self, host: Host, stops: Stops, prints: FirstPrints, pressed: str) -> None:
        self._host, self._stops, self._prints, self._pressed = host, stops, prints, pressed
        self._shell, self._file = Shell(), ""
        self._statements: list[ast.stmt] = []
        self._history: History = ()
        self.seconds, self.is_closed = 0.0, False

    def supply(self, files: Files) -> None:
        """A page has no files beside its notebook."""

    def memory_taken(self) -> int:
        return 0  # the browser keeps its own limit

    def stop(self, reason: str) -> NoReturn:
        self.close()
        raise Stopped(reason)

    def close(self) -> None:
        self.is_closed = True

    def exchange(self, request: object, cpu_seconds: float, idle_seconds: float = 0) -> bytes:
        started = time.monotonic()
        self._host.clear()
        try:
            if isinstance(request, Request):
                return dumps(self._call(request.call, cpu_seconds * SLOWDOWN))
            with redirect_stdout(nowhere := _Nowhere()), redirect_stderr(nowhere):
                error = self._advance(request, cpu_seconds)
            answers = self._answers
            return Pause(self._next(), error, answers.changed_uses(), answers.replaced).encoded()
        finally:
            self.seconds += time.monotonic() - started

    def _next(self) -> str:
        lines = linecache.getlines(self._file)
        return text_of(self._statements[0], lines) if self._statements else ""

    def _advance(self, request: object, seconds: float) -> str:
        """Gives the error, if there was one."""
        try:
            match request:
                case Job(exercise):
                    self._exercise = exercise
                    self._answers = OwnFunctions(exercise, self._shell.namespace)
                case str(source):
                    self._file, self._statements = next(FILES), []
                    self._statements = self._shell.parse(source, self._file)
                case True:
                    self._run_next(seconds)
                case False:
                    self._statements.pop(0)
        except Overtime:
            self._stops.statements.add((self._history, seconds))
            self.stop(overtime_message(seconds))
        except BaseException as error:
            return describe(error)
        return ""

    def _run_next(self, seconds: float) -> None:
        self._history += (self._next(),)
        statement = self._statements.pop(0)
        if (self._history, seconds) in self._stops.statements:
            raise Overtime
        try:
            with time_limit(self._host, seconds):
                self._shell.run(statement, self._file)
        finally:
            self._answers.look_after(statement)

    def _call(self, call: Call, seconds: float) -> Outcome:
        key = self._history, id(call)
        if key in self._stops.calls and call.function != self._pressed:
            return self._stops.calls[key]
        namespace = self._shell.namespace
        absent.computed.clear()
        try:
            with (
                redirect_stdout(printed := io.StringIO()),
                self._answers.in_place({}),
                time_limit(self._host, seconds),
            ):
                outcome = observe_answer(self._exercise, call, namespace)
        except Overtime as error:
            own = [step for step in walk_tb(error.__traceback__) if step[0].f_globals is namespace]
            outcome = self._stops.calls[key] = Outcome(
                "stopped",
                detail=overtime_message(seconds),
                where=learners_line(*own[-1]) if own else "",
                printed=printed.getvalue().rstrip(),
            )
        except BaseException as error:
            outcome = Outcome("raised", detail=describe(error))
        return absent.computed[0] if absent.computed else self._prints.note(call, outcome)


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)
