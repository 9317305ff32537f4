"""The warm parents that workers are forked from. Linux only.

The zygote is a fresh interpreter, which forks a server for each runner. Neither ever sees a
notebook, a case or a seed. For each socket that its runner passes, a server imports the libraries
named and forks a worker. When told to, or when the runner has gone, it ends that worker.
"""

import gc
import json
import os
import signal
import socket
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from autograde.notebook_runner.scratch import at_home_in, empty
from autograde.notebook_runner.worker import confinement
from autograde.notebook_runner.worker.linux import address_space, die_with
from autograde.notebook_runner.worker.preloading import preload
from autograde.notebook_runner.worker.resources import limit_resources
from autograde.notebook_runner.worker.serving import USUAL, Server

LONGEST_REQUEST = 1 << 16
# What each server would import for itself, while its runner waits.
SERVERS_NEED = (
    *("IPython.core.application", "IPython.core.completer", "IPython.core.magics.execution"),
    "py_landlock",
)


def main() -> None:
    preload([*USUAL, *SERVERS_NEED])
    with socket.socket(fileno=os.dup(0)) as control:
        for settings, channel in _requests(control):
            if os.fork() == 0:
                control.close()
                _be_a_server(socket.socket(fileno=channel), settings)
            os.close(channel)
    with suppress(ChildProcessError):
        while True:
            os.wait()
    _leave(Path.cwd())


def _requests(control: socket.socket) -> Iterator[tuple[Any, int]]:
    """Each with the descriptor that came with it, until the other end has gone."""
    with suppress(ConnectionError):
        while (request := socket.recv_fds(control, LONGEST_REQUEST, 1))[1]:
            yield json.loads(request[0]), request[1][0]


def _be_a_server(control: socket.socket, settings: dict[str, Any]) -> NoReturn:
    scratch = Path(settings["scratch"])
    try:
        os.chdir(scratch)
        os.environ.update(at_home_in(scratch))
        tempfile.tempdir = None
        confine = confinement.prepare(settings["layers"], settings["hidden"], Path.cwd())
        server = Server()
        gc.freeze()  # or a worker's first collection would copy every page
        control.send(b"ready")
        for modules, channel in _requests(control):
            if preload(modules):
                gc.freeze()
            _fork_worker(control, channel, server, confine)
    except Exception:
        traceback.print_exc()
    finally:
        _leave(scratch)


def _leave(scratch: Path) -> NoReturn:
    """At once, since nothing else needs tidying up."""
    with suppress(OSError):
        empty(scratch)
        scratch.rmdir()
    os._exit(0)


def _fork_worker(
    control: socket.socket, channel: int, server: Server, confine: Callable[[], None]
) -> None:
    parent, in_use = os.getpid(), address_space()
    if (pid := os.fork()) == 0:
        try:
            control.close()
            os.setpgid(0, 0)
            die_with(parent)
            limit_resources(in_use)
            confine()
            server.serve(os.fdopen(channel, "rb"), os.fdopen(channel, "wb"))
        finally:
            os._exit(1)
    os.close(channel)
    try:
        control.send(b"%d" % pid)
        control.recv(16)
    finally:
        os.kill(pid, signal.SIGKILL)
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)  # whatever an unconfined worker started
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    control.send(b"%d" % status)
