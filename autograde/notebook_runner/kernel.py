"""A worker as the runner uses it: a notebook's kernel, driven one statement at a time."""

import errno
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NoReturn, Protocol, TypeVar, runtime_checkable

from autograde.checks.codec import loads_outcome
from autograde.checks.model import Call, Exercise
from autograde.checks.results import Outcome
from autograde.errors import CourseError
from autograde.notebook_runner import limits
from autograde.notebook_runner.helper_files import Files
from autograde.notebook_runner.worker.protocol import Batch, Job, Pause, Request, Uses

LEAST_SECONDS = 0.001
EXHAUSTED = ("MemoryError", f"OSError: [Errno {errno.EMFILE}]")
GARBLED = "It interfered with the channel that carries its results."

T = TypeVar("T")


class Stopped(Exception):
    """The worker is gone. The message says why, as a sentence about the learner's code."""


class Worker(Protocol):
    """Where a notebook's code runs: a watched process, or the Python of the book's page."""

    @property
    def seconds(self) -> float: ...
    @property
    def idle_seconds(self) -> float: ...
    @property
    def is_closed(self) -> bool: ...
    def supply(self, files: Files) -> None: ...
    def memory_taken(self) -> int: ...
    def exchange(self, request: object, cpu_seconds: float, idle_seconds: float = 0) -> bytes: ...
    def stop(self, reason: str) -> NoReturn: ...
    def close(self) -> object: ...


@runtime_checkable
class Batching(Protocol):
    """A worker in another process, with which taking turns has a cost."""

    def exchange_batch(self, batch: Batch, cpu_seconds: float) -> tuple[list[bytes], str]: ...


Launch = Callable[[Sequence[str]], Worker]  # given the modules to import first


class Kernel:
    """Each method but `close` may raise Stopped, after which the kernel is of no use."""

    def __init__(self, worker: Worker, exercise: Exercise, helpers: Files) -> None:
        self.worker = worker
        self.uses: dict[str, Uses] = {}
        self.replaced: list[str] = []
        self.statement_seconds = 0.0  # of CPU time, and asleep
        self.spoiled_for: set[str] = set()  # functions whose solutions its code may have kept
        self._functions, self._working = list(exercise.points), dict[str, str]()
        worker.supply(helpers)
        try:
            self._advance(Job(exercise), limits.NOTEBOOK_SECONDS, limits.NOTEBOOK_SECONDS)
        except Stopped as reason:
            # None of the notebook has run yet, so this must not become a grade.
            raise CourseError(f"A worker failed before it ran the notebook. {reason}") from None

    def open(self, source: str) -> Pause:
        """Start a cell, and pause before its first statement."""
        return self._advance(source, limits.STATEMENT_SECONDS)

    def skip(self) -> Pause:
        return self._advance(False, limits.STATEMENT_SECONDS)

    def run(self, *, needed: bool = False) -> Pause:
        """Run the next statement. One that is not known to be needed must leave memory to spare."""
        if needed:
            return self._advance(True, *[limits.NEEDED_STATEMENT_SECONDS] * 2)
        pause = self._advance(True, limits.STATEMENT_SECONDS)
        hoarded = self.worker.memory_taken() > limits.MEMORY_BYTES / 2
        if hoarded or pause.error.startswith(EXHAUSTED):
            self.worker.stop("It took too much memory, or kept too many files open.")
        return pause

    def stand_in(self, caller: str, working: Mapping[str, str]) -> None:
        """From now on, calls use this code in place of those functions of the student's."""
        self._working = dict(working)
        if working:
            self.spoiled_for.update(self._functions[: self._functions.index(caller)])

    def call(self, call: Call, cpu_seconds: float) -> Outcome:
        reply = self.worker.exchange(Request(call, self._working), cpu_seconds)
        return self._read(loads_outcome, reply)

    def call_some(self, calls: Sequence[Call], cpu_seconds: float) -> Iterator[Outcome]:
        """The first, and as many of the next as the worker makes at one go."""
        if not isinstance(self.worker, Batching):
            yield self.call(calls[0], cpu_seconds)
            return
        replies, stopped = self.worker.exchange_batch(Batch(calls, self._working), cpu_seconds)
        yield from (self._read(loads_outcome, reply) for reply in replies)
        if stopped or not replies:
            self.worker.stop(stopped or GARBLED)

    def close(self) -> None:
        self.worker.close()

    def _advance(self, request: object, cpu_seconds: float, idle_seconds: float = 0) -> Pause:
        worker, before = self.worker, self.worker.seconds
        try:
            pause = self._read(Pause.decoded, worker.exchange(request, cpu_seconds, idle_seconds))
        finally:
            # The least charge ends a worker that pauses for ever without running anything.
            self.statement_seconds += max(worker.seconds - before, LEAST_SECONDS)
        self.uses |= pause.uses
        self.replaced = pause.replaced
        return pause

    def _read(self, decode: Callable[[bytes], T], reply: bytes) -> T:
        with suppress(ValueError):
            return decode(reply)
        self.worker.stop(GARBLED)
