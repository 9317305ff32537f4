"""Keeps the code that observes a call out of easy reach of the code that it observes.

Verdicts are reached elsewhere. What is at stake here is the count of lines or bytes, and whether
an argument was changed or a library called.
"""

import _tracemalloc
import builtins
import contextlib
import sys
import threading
import tracemalloc
from types import ModuleType

import autograde

OBSERVERS = ("function_call", "codec", "counting", "libraries", "plain_values", "references")


def hide_observers() -> dict[str, ModuleType]:
    """Take the course's machinery out of `sys.modules`, and return what was taken."""
    names = [
        n for n in sys.modules if n.startswith(("autograde.checks", "autograde.notebook_runner"))
    ]
    taken = {name: sys.modules.pop(name) for name in names}
    for name in OBSERVERS:
        _detach(taken[f"autograde.checks.{name}"])
    vars(threading)["_sys"] = _copy(sys)  # through which a new thread is watched too
    vars(sys).update(settrace=_nothing, setprofile=_nothing)
    for module in (tracemalloc, _tracemalloc):
        vars(module).update(
            dict.fromkeys(("start", "stop", "clear_traces", "reset_peak"), _nothing)
        )

    # A notebook's first cell imports these two. Here its test cells have nothing to do.
    notebook = _module(
        "autograde.checks.notebook",
        check=_nothing,
        needs_answers=lambda: contextlib.suppress(Exception),
    )
    vars(autograde).update(checks=_module("autograde.checks", __path__=[], notebook=notebook))
    del vars(autograde)["notebook_runner"]
    return taken


def _nothing(*_: object, **__: object) -> None:
    """Takes the place of a function that must have no effect here."""


def _detach(observer: ModuleType) -> None:
    """Give a module its own copies of the built-ins and of the modules that it uses."""
    scope = vars(observer)
    for name, value in (vars(builtins) | scope).items():
        scope[name] = _copy(value) if isinstance(value, ModuleType) else value


def _copy(module: ModuleType) -> ModuleType:
    copy = ModuleType(module.__name__)
    vars(copy).update(vars(module))
    return copy


def _module(name: str, **contents: object) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(contents)
    return module
