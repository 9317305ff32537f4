"""What, if anything, is wrong with one outcome."""

from typing import Any, NamedTuple

import numpy as np

from autograde.checks.model import Case, Explanation, Judge, Malformed, Rng, Wrong
from autograde.checks.results import Outcome


class Fault(NamedTuple):
    kind: str  # an outcome's ending, or "modified", "value" or "cost"
    problem: str
    reason: Explanation | None = None  # as far as this one outcome shows it
    malformed: bool = False


class Trial(NamedTuple):
    case: Case
    outcome: Outcome
    fault: Fault | None


# What code that expects numbers raises when it meets a value of some other form.
ODD_VALUE = (ValueError, TypeError, LookupError, ArithmeticError)

MODIFIED = Explanation(
    "modifies-argument",
    "It changes an array that the caller still needs. Operators such as `-=`, assignments to "
    "entries and `.sort()` all work in place, so build a new array or work on a copy.",
)
NO_RETURN = Explanation(
    "returns-none",
    "Either a path has no `return`, or what it returns is `None`: a best so far that was never "
    "replaced, or the value of a method such as `.sort()`, which works in place.",
)
ODD_FORM = "odd-form", "What it returned is not in the form that the docstring describes."
STOPPED = Explanation(
    "stopped",
    "It never returned. If it ran out of time or memory, look for a loop whose test never changes, "
    "or a list that keeps growing.",
)
TOO_COSTLY = {
    "lines": Explanation(
        "python-loop",
        "The values are right, but Python does the looping. Replace the loop, comprehension or "
        "`np.apply_along_axis` with operations on whole arrays.",
    ),
    "bytes": Explanation(
        "large-array",
        "The values are right, but a step builds a far larger array than it needs. Work out the "
        "shape of each product and broadcast.",
    ),
}


def find_fault(case: Case, outcome: Outcome) -> Fault | None:
    if outcome.ending != "returned":
        reason = STOPPED if outcome.ending == "stopped" else None
        return Fault(outcome.ending, _no_value(case.call.function, outcome), reason)
    if outcome.modified:
        return Fault("modified", f"It changed its argument `{outcome.modified}`.", MODIFIED)
    if _returned_none(case, outcome.value):
        return Fault("value", "It returned `None`.", NO_RETURN, malformed=True)
    if wrong := objection(case.judge, outcome.value):
        return Fault("value", wrong.problem, wrong.reason, isinstance(wrong, Malformed))
    if case.call.count and not 0 < outcome.cost <= case.limit:
        reason = TOO_COSTLY[case.call.count] if outcome.cost > 0 else None
        return Fault("cost", _too_costly(case, outcome.cost), reason)
    return None


def value_fault(judge: Judge, value: Any) -> str | None:
    wrong = objection(judge, value)
    return wrong.problem if wrong else None


def objection(judge: Judge, value: Any) -> Wrong | None:
    with np.errstate(all="ignore"):
        try:
            judge.examine(value)
        except Wrong as wrong:
            return wrong
        except ODD_VALUE:
            # A value too odd to examine is wrong; it must not stop the rest of the grading.
            return Malformed(ODD_FORM[1], ODD_FORM)
    return None


def is_repeated(case: Case) -> bool:
    values = case.call.given.values()
    return any(isinstance(value, Rng) and len(value.seeds) > 1 for value in values)


def _returned_none(case: Case, value: Any) -> bool:
    if is_repeated(case) and isinstance(value, list):
        return any(result is None for result in value)
    return value is None


def _no_value(function: str, outcome: Outcome) -> str:
    detail = outcome.detail
    match outcome.ending:
        case "not attempted" if detail and detail != function:
            return f"It calls `{detail}`, which is not written yet."
        case "not attempted":
            return "Replace `raise NotImplementedError()` with your code."
        case "missing":
            advice = detail or "Run the cell that defines it, and keep its name."
            return f"There is no function called `{function}`. {advice}"
        case "library":
            return f"It calls `{detail}`. Write this one yourself, with NumPy alone."
        case "unusable":
            return f"It returned {detail}. Return numbers or NumPy arrays."
        case "raised":
            return f"It raised {detail}"
    return detail or "It was stopped."


def _too_costly(case: Case, cost: int) -> str:
    if cost <= 0:
        return f"The {case.call.count} that it used could not be counted. Is a debugger running?"
    if case.call.count == "lines":
        return f"It ran {cost:,} lines of Python where {case.limit:,} are allowed."
    return f"It held {cost / 1e6:,.1f} MB at once where {case.limit / 1e6:,.1f} MB are allowed."
