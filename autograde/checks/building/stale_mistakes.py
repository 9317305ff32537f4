"""Refuses a known mistake that has stopped being one, because the solution changed around it."""

import builtins
from collections.abc import Iterator, Sequence
from types import CodeType
from typing import Any

from autograde.checks.building.plans import Mistake
from autograde.checks.model import Check
from autograde.checks.references import globals_read
from autograde.errors import CourseError


def require_fit(
    mistake: Mistake, function: str, namespace: dict[str, Any], checks: Sequence[Check]
) -> None:
    """`namespace` holds the function with the mistake in it."""
    for problem in _problems(mistake, namespace[function].__code__, namespace, checks):
        raise CourseError(
            f"The mistake {mistake.name!r} no longer fits the solution of {function}: {problem}."
        )


def _problems(
    mistake: Mistake, code: CodeType, namespace: dict[str, Any], checks: Sequence[Check]
) -> Iterator[str]:
    # Read from the code, since no case may reach the line.
    for name in sorted(globals_read(code)):
        if name not in namespace and not hasattr(builtins, name):
            yield f"it uses `{name}`, which is not defined"
    symptoms = [case.symptoms.get(mistake.name) for check in checks for case in check.cases]
    errors = [str(each.evidence) for each in symptoms if each and each.fault == "raised"]
    for error in errors:
        never_returns = len(errors) == len(symptoms)
        intended = mistake.raises and error.startswith(f"It raised {mistake.raises}")
        if error.startswith(("It raised NameError", "It raised UnboundLocalError")):
            yield error.replace("It", "it", 1)
        elif never_returns and not intended:
            yield f"{error.replace('It', 'it', 1)}, and never returns. If it should, set `raises`"
    if not any(symptoms):
        yield "it passes every check"
