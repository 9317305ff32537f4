"""A worker's life: run a notebook's cells, make calls, and report what happened."""

import importlib
import io
import os
import pickle
import sys
from collections.abc import Mapping
from pathlib import Path
from time import monotonic
from types import ModuleType
from typing import Any, BinaryIO

from autograde.checks.codec import dumps
from autograde.checks.libraries import observe_answer
from autograde.checks.model import Call
from autograde.checks.results import Outcome
from autograde.notebook_runner.worker.own_functions import OwnFunctions
from autograde.notebook_runner.worker.preloading import close_figures
from autograde.notebook_runner.worker.protocol import (
    BATCH_SECONDS,
    HEADER,
    Batch,
    Job,
    Pause,
    Request,
    framed,
)
from autograde.notebook_runner.worker.shell import Shell
from autograde.notebook_runner.worker.statements import describe
from autograde.notebook_runner.worker.tamper_resistance import hide_observers

# Imported ahead of time, so that no call's CPU time is spent on them.
USUAL = (
    *("autograde.datasets", "autograde.given", "autograde.mine", "heapq", "random"),
    *("numpy.ma", "numpy.random", "numpy.typing"),
)


class Server:
    """Made once, before any notebook is seen. A process that has made one can do nothing else."""

    def __init__(self) -> None:
        for module in USUAL:
            importlib.import_module(module)
        self._shell = Shell.start()
        self._hidden = hide_observers()
        with Path(os.devnull).open("r+b", buffering=0) as nowhere:
            for standard_stream in (0, 1, 2):
                os.dup2(nowhere.fileno(), standard_stream)
        self._shell.run_cell("...")  # the first cell loads what all of them need

    def serve(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._requests, self._replies, shell = requests, replies, self._shell
        job: Job = self._receive()
        self._exercise = job.exercise
        self._answers = OwnFunctions(job.exercise, shell.user_ns)
        # As in a kernel, the notebook's folder comes after the standard library.
        place = next((n for n, entry in enumerate(sys.path) if entry.endswith("-packages")), 0)
        self._folder = str(Path.cwd())
        sys.path.insert(place, self._folder)
        sys.dont_write_bytecode = True
        shell.has_run = self._answers.look_after
        with shell.builtin_trap:  # for calls as well as cells
            while True:
                source = self._pause("")
                shell.may_run = self._pause
                shell.run_cell(source, store_history=True)
                close_figures()

    def _pause(self, statement: str) -> Any:
        """Say where the notebook stands, and make calls until the runner says how to go on."""
        shell, answers = self._shell, self._answers
        self._reply(
            Pause(statement, shell.error, answers.changed_uses(), answers.replaced).encoded()
        )
        shell.may_run = None
        while isinstance(request := self._receive(), Request | Batch):
            if isinstance(request, Batch):
                self._work_through(request)
            else:
                self._reply(dumps(self._observe(request.call, request.working)))
        shell.may_run, shell.error = self._pause, ""
        return request

    def _work_through(self, batch: Batch) -> None:
        until = monotonic() + BATCH_SECONDS
        for call in batch.calls:
            self._replies.flush()  # in case this call takes the worker down
            outcome = self._observe(call, batch.working)
            self._replies.write(framed(dumps(outcome)))
            if not outcome.ran_its_course or monotonic() > until or self._has_files():
                break
        self._reply(b"")

    def _has_files(self) -> bool:
        try:
            return bool(os.listdir(self._folder))  # noqa: PTH208
        except OSError:
            return True

    def _observe(self, call: Call, working: Mapping[str, str]) -> Outcome:
        try:
            with self._answers.in_place(working):
                return observe_answer(self._exercise, call, self._shell.user_ns)
        except BaseException as error:  # such as KeyboardInterrupt, which no keyboard can send here
            return Outcome("raised", detail=describe(error))
        finally:
            close_figures()

    def _reply(self, message: bytes) -> None:
        self._replies.write(framed(message))
        self._replies.flush()

    def _receive(self) -> Any:
        if not (header := self._requests.read(HEADER.size)):
            os._exit(0)
        return _Unpickler(self._requests.read(*HEADER.unpack(header)), self._hidden).load()


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, hidden: Mapping[str, ModuleType]) -> None:
        super().__init__(io.BytesIO(data))
        self._hidden = hidden

    def find_class(self, module: str, name: str) -> Any:
        if module in self._hidden:
            return getattr(self._hidden[module], name)
        return super().find_class(module, name)
