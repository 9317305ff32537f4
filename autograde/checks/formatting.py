"""Values and calls as short text. A small call can be pasted into a cell and run."""

from typing import Any

import numpy as np

from autograde.checks.model import Call, Rng

MOST_SHOWN = 48
LONGEST = 900


def show(value: Any) -> str:
    text = _show(value)
    return text if len(text) <= LONGEST else text[:LONGEST] + " ..."


def show_number(number: Any) -> str:
    if not isinstance(number, float | np.floating):
        return str(number)
    digits = 12 if 1e5 <= abs(float(number)) < 1e12 else 7
    return repr(float(f"{number:.{digits}g}") + 0.0)


def show_call(call: Call) -> str:
    """One line for each array or generator, then the call."""
    lines, passed = [], []
    for name, value in call.given.items():
        text = repr(value) if isinstance(value, tuple) else show(value)
        text = text if len(text) <= LONGEST else show(value)
        if isinstance(value, np.ndarray | Rng):
            lines.append(f"{name} = {f'np.array({text})' if text.startswith('[') else text}")
            text = name
        passed.append(
            f"{name}={text}" if name in call.keywords or _is_trailing(name, call) else text
        )
    return "\n".join([*lines, f"{call.function}({', '.join(passed)})"])


def _is_trailing(name: str, call: Call) -> bool:
    """Whether this argument is, or follows, a bare number: those read better with their names."""
    names = list(call.arguments)
    earlier = names[: names.index(name) + 1]
    return any(not isinstance(call.arguments[other], np.ndarray | Rng) for other in earlier)


def _show(value: Any) -> str:
    if isinstance(value, Rng):
        many = len(value.seeds)
        if many == 1:
            return f"np.random.default_rng({value.seeds[0]})"
        return f"np.random.default_rng(seed)  # once for each of {many} seeds"
    if isinstance(value, np.ndarray):
        if value.size > MOST_SHOWN or value.size == 0:
            return f"<array of shape {value.shape}>"
        return _show(value.tolist())
    if isinstance(value, list | tuple):
        if len(value) > MOST_SHOWN:
            return f"<{len(value)} values>"
        return f"[{', '.join(map(_show, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_show(part)}" for key, part in value.items()) + "}"
    return repr(value) if isinstance(value, str) else show_number(value)
