"""Measures a call by counting, which gives the same answer on a fast machine and a slow one."""

import sys
import tracemalloc
from collections.abc import Callable
from types import FrameType
from typing import Any

import numpy as np

from autograde.checks import partitions
from autograde.checks.model import Unit
from autograde.checks.packages import PRESENTATION, package_of

NUMPY_CODE = (np.__path__[0], partitions.__file__)


def count_lines(run: Callable[[], Any]) -> tuple[Any, int]:
    """Lines of Python executed.

    Each function of NumPy's own counts as one, since their lengths change with its version. That
    still exposes the loop inside `apply_along_axis`. A plot or a progress bar counts as nothing.
    """
    lines, drawing = 0, False

    def draw(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal drawing
        drawing = event != "return"
        return draw

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal lines
        if event == "call":
            if drawing:
                return None
            if frame.f_code.co_filename.startswith(NUMPY_CODE):
                lines += 1
                return None
            if package_of(frame.f_globals.get("__name__")) in PRESENTATION:
                return draw(frame, event, argument)
        lines += event == "line"
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        value = run()
        # A count that was switched off part of the way proves nothing.
        return value, lines if sys.gettrace() is trace else 0
    finally:
        sys.settrace(previous)


def count_bytes(run: Callable[[], Any]) -> tuple[Any, int]:
    """The most memory held at once, beyond what was held before."""
    tracemalloc.start()
    try:
        tracemalloc.clear_traces()
        return run(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


COUNTERS: dict[Unit, Callable[[Callable[[], Any]], tuple[Any, int]]] = {
    "lines": count_lines,
    "bytes": count_bytes,
}
