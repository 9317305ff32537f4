"""Calls a learner's function and records what happened, without judging it."""

import difflib
import linecache
import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from autograde.checks.captured_output import captured
from autograde.checks.counting import COUNTERS
from autograde.checks.model import Call, Rng
from autograde.checks.partitions import fixed_partitions
from autograde.checks.plain_values import Unusable, plain
from autograde.checks.results import Outcome
from autograde.checks.stubs import is_attempt_at

LONGEST_OUTPUT = 600
LEFTOVER = "still has the stub's line `raise NotImplementedError()`"


def observe(call: Call, namespace: dict[str, Any]) -> Outcome:
    if not callable(namespace.get(call.function)):
        return Outcome("missing", detail=_misspelling(call.function, namespace))
    with captured() as output, fixed_partitions():
        outcome = outcome_of(call, namespace)
    printed = output.getvalue().rstrip()
    return replace(outcome, printed=printed) if printed else outcome


def outcome_of(call: Call, namespace: dict[str, Any]) -> Outcome:
    """For use where output is already `captured`."""
    function, modules = namespace[call.function], len(sys.modules)
    try:
        if call.watch:
            return _run(_with_helper_watched(function, call, namespace), call)
        outcome = _run(function, call)
        if call.count and len(sys.modules) != modules:
            outcome = _run(function, call)  # an import's cost is not the learner's doing
        if call.count == "bytes":
            # Python's own tables grow by a megabyte now and then, but never twice running.
            outcome = replace(outcome, cost=min(outcome.cost, _run(function, call).cost))
        return outcome
    except (Exception, SystemExit) as error:
        return _explain(error, namespace)


def _misspelling(function: str, namespace: dict[str, Any]) -> str:
    own = [name for name, value in namespace.items() if isinstance(value, FunctionType)]
    # A longer or shorter name, such as `centre_new`, is another function.
    alike = [name for name in own if function not in name and name not in function]
    for name in difflib.get_close_matches(function, alike, n=1, cutoff=0.82):
        return f"There is one called `{name}`. If that is it, spell its name as the stub does."
    return ""


def _with_helper_watched(
    function: Callable[..., Any], call: Call, namespace: dict[str, Any]
) -> Callable[..., Any]:
    """The function, made to return what `call` says of its helper's outermost calls."""
    name, seen = call.watch, list[Any]()
    helper = namespace.get(name)

    def watched(*arguments: Any, **keywords: Any) -> Any:
        assert callable(helper)
        namespace[name] = helper
        try:
            result = helper(*arguments, **keywords)
        finally:
            namespace[name] = watched
        first = arguments[0] if arguments else keywords.get("X")
        seen.append(plain(result) if call.watch_results else first)
        return result

    def reporting(*arguments: Any, **keywords: Any) -> Any:
        seen.clear()
        swapped = {name: watched} if callable(helper) else {}
        namespace.update(swapped)
        try:
            result = function(*arguments, **keywords)
        finally:
            namespace.update(dict.fromkeys(swapped, helper))
        return [result, seen] if call.watch_results else seen

    return reporting


def _run(function: Callable[..., Any], call: Call) -> Outcome:
    originals = call.given
    seeds = next((value.seeds for value in originals.values() if isinstance(value, Rng)), (0,))
    values, modified, cost = [], "", 0
    for seed in seeds:
        copies = _fresh(originals, seed)
        run = _bind(function, call, copies)
        value, cost = COUNTERS[call.count](run) if call.count else (run(), 0)
        values.append(plain(value))
        modified = modified or _first_changed(originals, copies)
    return Outcome(
        "returned", values if len(seeds) > 1 else values[0], modified=modified, cost=cost
    )


def _bind(function: Callable[..., Any], call: Call, values: dict[str, Any]) -> Callable[[], Any]:
    arguments = [values[name] for name in call.arguments]
    keywords = {name: values[name] for name in call.keywords}
    return lambda: function(*arguments, **keywords)


def _fresh(originals: dict[str, Any], seed: int) -> dict[str, Any]:
    def copy(value: Any) -> Any:
        if isinstance(value, Rng):
            return np.random.default_rng(seed)
        return value.copy() if isinstance(value, np.ndarray | list | dict) else value

    return {name: copy(value) for name, value in originals.items()}


def _first_changed(originals: dict[str, Any], copies: dict[str, Any]) -> str:
    for name, original in originals.items():
        copy = copies[name]
        if isinstance(original, np.ndarray) and (
            copy.shape != original.shape or copy.tobytes() != original.tobytes()
        ):
            return name
    return ""


def learners_line(frame: FrameType, number: int) -> str:
    line = linecache.getline(frame.f_code.co_filename, number).strip()
    return f"line {number}, in {frame.f_code.co_name}: {line}"


def _explain(error: BaseException, namespace: dict[str, Any]) -> Outcome:
    where = function = file = ""
    line = 0
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            function, file, line = frame.f_code.co_name, frame.f_code.co_filename, number
            where = learners_line(frame, number)
    if isinstance(error, NotImplementedError) and not error.args:
        if is_attempt_at("".join(linecache.getlines(file)), line):
            detail = f"NotImplementedError: `{function}` has your code in it, but {LEFTOVER}."
            return Outcome("raised", detail=f"{detail} Delete that line.", where=where)
        return Outcome("not attempted", detail=function, where=where)
    if isinstance(error, Unusable):
        return Outcome("unusable", detail=str(error))
    if isinstance(error, MemoryError):
        return Outcome("stopped", detail="It ran out of memory.", where=where)
    return Outcome("raised", detail=error_text(error), where=where)


def error_text(error: BaseException | None) -> str:
    # NumPy raises private subclasses, whose names would only puzzle.
    name = next(kind.__name__ for kind in type(error).__mro__ if not kind.__name__.startswith("_"))
    return f"{name}: {error}".strip().removesuffix(":")[:LONGEST_OUTPUT]
