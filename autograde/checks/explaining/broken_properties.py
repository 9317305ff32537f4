"""Tests a wrong answer against the properties and symmetries that its exercise lists."""

import importlib.util
import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

import numpy as np

from autograde.checks import properties
from autograde.checks.explaining.comparing import members_of, numbers
from autograde.checks.explaining.inputs import changed
from autograde.checks.faults import ODD_VALUE, Trial
from autograde.checks.model import Call, Explanation
from autograde.checks.properties.causes import CAUSE
from autograde.checks.properties.shared import Broken
from autograde.checks.properties.symmetries import Symmetry, alike
from autograde.checks.results import Outcome

ENOUGH = 3  # wrong results
UNREPEATABLE = Explanation(
    "unrepeatable",
    "The same call gave two different results. Look for a random draw, `np.empty`, or a value kept "
    "from one call to the next.",
)


def broken_property(exercise: str, trial: Trial) -> Explanation | None:
    """The first of the function's properties that this result breaks."""
    return next((found for found in _findings(exercise, trial) if not _is_cause(found)), None)


def likely_cause(exercise: str, trials: Sequence[Trial]) -> Explanation | None:
    """A cause that every wrong result shows, if there are enough of them to trust it."""
    wrong = [t for t in trials if t.fault and t.fault.kind == "value" and _results(t)]
    shared: list[Explanation] = []
    for count, trial in enumerate(wrong):
        causes = takewhile(_is_cause, _findings(exercise, trial))
        try:
            shared = [cause for cause in causes if not count or cause in shared]
        except ODD_VALUE:
            return None  # too odd a result to show any cause
        if not shared:
            return None
    return shared[0] if len(wrong) >= ENOUGH else None


def with_question(exercise: str, function: str, reason: Explanation | None) -> Explanation | None:
    """A judge's reason, and then what is worth asking about it in this function."""
    if reason is None:
        return None
    # A member's name may follow the key. The same steps make both NaNs and infinities.
    key = re.sub(r"^(nan|infinity)$", "not-finite", reason.key.partition(":")[0])
    question = getattr(_listed(exercise), "QUESTIONS", {}).get(f"{function}:{key}")
    return reason._replace(text=f"{reason.text} {question}") if question else reason


def _is_cause(found: Explanation) -> bool:
    return found.key.startswith(CAUSE)


def _findings(exercise: str, trial: Trial) -> Broken:
    call = trial.case.call
    demands = getattr(_listed(exercise), call.function, None)
    results = _results(trial)
    if demands is None or results is None:
        return
    given = call.given
    known = {name: _native(value) for name, value in given.items()} | results
    wanted = inspect.signature(demands).parameters
    yield from demands(**{name: known[name] for name in wanted if name in known})


def _native(value: Any) -> Any:
    """A browser's NumPy refuses 64-bit integers as counts."""
    is_integer = isinstance(value, np.ndarray) and value.dtype.kind == "i"
    return value.astype(np.intp) if is_integer else value


def _results(trial: Trial) -> dict[str, Any] | None:
    """`got` and `right`, each an array or a list of them, if they are fit to be compared."""
    got, right = [], []
    for _, value, judge in members_of(trial):
        array = numbers(value)
        if array is None or not np.isfinite(array).all():
            return None
        nearest = judge.nearest(array) if judge else None
        # Only a list, such as a history, may have another length than the right one.
        if isinstance(nearest, list) and array.ndim == 1 == np.ndim(nearest) and len(array):
            nearest = np.array(nearest)
        elif nearest is not None and np.shape(nearest) != array.shape:
            return None
        got.append(array)
        right.append(None if nearest is None else np.asarray(nearest))
    if len(got) == 1 and not (trial.fault and trial.fault.malformed):
        return {"got": got[0], "right": right[0]}
    return {"got": got, "right": right} if len(got) > 1 else None


def broken_symmetry(
    exercise: str, trials: Sequence[Trial], invoke: Callable[[Call], Outcome]
) -> Explanation | None:
    """Calls the function again on changed inputs, where it is known how the result must follow."""
    function = trials[0].case.call.function
    for symmetry in getattr(_listed(exercise), "SYMMETRIES", {}).get(function, ()):
        trial = _to_change(symmetry, trials)
        if trial and breaks(symmetry, trial, invoke):
            call = replace(trial.case.call, count=None)
            if not alike(invoke(call).value, trial.outcome.value):
                return UNREPEATABLE
            # A wrong formula can have ties of its own, which any change at all will tip.
            name, data = next(iter(call.arguments.items()))
            nudged = changed(call, {name: data + 1e-9 * np.cos(data)})
            if not symmetry.minds_ties or alike(invoke(nudged).value, trial.outcome.value):
                return symmetry.broken
    return None


def suits(symmetry: Symmetry, trial: Trial) -> bool:
    """Round numbers can tie, and a tie may rightly fall either way once they are changed."""
    given = trial.case.call.given
    data = next(value for value in given.values() if isinstance(value, np.ndarray))
    ordinary = 1e-2 < np.abs(data).max() < 1e4 and len(data) > 2 and not trial.case.kind
    untied = not symmetry.minds_ties or not np.allclose(data, data.round(1), rtol=0, atol=1e-9)
    return bool(ordinary and untied and symmetry.applies(given))


def breaks(symmetry: Symmetry, trial: Trial, invoke: Callable[[Call], Outcome]) -> bool:
    call = replace(trial.case.call, count=None)
    outcome = invoke(changed(call, symmetry.change(call.given)))
    try:
        return outcome.ending == "returned" and not symmetry.holds(
            trial.outcome.value, outcome.value
        )
    except ODD_VALUE:
        return False


def remaining_suspect(exercise: str, trials: Sequence[Trial]) -> Explanation | None:
    """Where the fault must lie in a function whose symmetries have been tried, and hold."""
    function, listed = trials[0].case.call.function, _listed(exercise)
    suspect = getattr(listed, "OTHERWISE", {}).get(function)
    return suspect if suspect and _to_change(listed.SYMMETRIES[function][-1], trials) else None


def _to_change(symmetry: Symmetry, trials: Sequence[Trial]) -> Trial | None:
    wrong = (t for t in trials if t.fault and t.fault.kind == "value" and not t.fault.malformed)
    return next((trial for trial in wrong if suits(symmetry, trial)), None)


def _listed(exercise: str) -> Any:
    """Loaded only when an answer is wrong. An exercise need not have the module."""
    name = f"{properties.__name__}.{exercise}"
    return importlib.import_module(name) if importlib.util.find_spec(name) else None
