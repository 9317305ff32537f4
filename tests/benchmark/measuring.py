"""Timing a command from outside, and setting results as Markdown."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

COURSE = (sys.executable, "-m", "autograde")
SAMPLE_EVERY = 0.25  # seconds


@dataclass(frozen=True)
class Options:
    sizes: tuple[int, ...] = (20, 200, 2000)
    core_size: int = 200
    stock_up_to: int = 0


@dataclass(frozen=True)
class Usage:
    seconds: float
    parent_mb: float  # the command's own resident memory, at its highest sample
    total_mb: float  # with all its descendants, counting shared pages once where the system can


def timed(command, cwd=None, with_memory=False):
    """Run a command to its end, as in an activated environment. It must succeed.

    Measuring memory takes time from a command that uses every core.
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    environment = os.environ | {"PATH": path}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    parent = total = 0
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, env=environment, stdout=log, stderr=log)
        while with_memory and process.poll() is None:
            own, everyone = _memory(process.pid)
            parent, total = max(parent, own), max(total, everyone)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(SAMPLE_EVERY)
        process.wait()
        seconds = time.perf_counter() - started
        if process.returncode:
            log.seek(0)
            raise RuntimeError(f"{command} failed:\n{log.read()[-3000:]}")
    return Usage(seconds, parent / 2**20, total / 2**20)


def _memory(pid):
    own = everyone = 0
    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        own = root.memory_info().rss
        for process in [root, *root.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                memory = process.memory_full_info()
                everyone += getattr(memory, "pss", memory.rss)
    return own, everyone


def header(*titles):
    """A table's first two lines. Every column but the first holds numbers."""
    return f"{row(*titles)}\n|---|{'---:|' * (len(titles) - 1)}"


def row(*cells):
    return f"| {' | '.join(map(str, cells))} |"
