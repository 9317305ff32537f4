"""What one cell shows: its prints, pictures and errors, in order."""

import traceback
from typing import Any, Literal, NamedTuple

from autograde.checks.captured_output import LONGEST_PRINT, CappedOutput

MOST_PICTURES = 40


class Output(NamedTuple):
    kind: Literal["printed", "picture", "error", "note"]
    text: str  # HTML for a picture, and otherwise plain


class Outputs:
    def __init__(self) -> None:
        self.stream, self._taken = CappedOutput(), 0
        self._outputs: list[Output] = []

    def display(self, *values: Any, **_: Any) -> None:
        for value in values:
            draw = None if isinstance(value, type) else getattr(value, "_repr_html_", None)
            if not (draw and isinstance(html := draw(), str)):
                print(value if isinstance(value, str) else repr(value), file=self.stream)
            elif len(self._outputs) < MOST_PICTURES:
                self.add(Output("picture", html))
            else:
                print("(A picture is left out: there are too many.)", file=self.stream)

    def add(self, output: Output) -> None:
        self._outputs = [*self.all(), output]

    def all(self) -> list[Output]:
        printed = self.stream.getvalue()
        if new := printed[self._taken :].rstrip():
            self._outputs.append(Output("printed", new))
        self._taken = len(printed)
        return self._outputs


def own_traceback(error: BaseException, namespace: dict[str, Any]) -> str:
    """Only the learner's lines."""
    steps = traceback.walk_tb(error.__traceback__)
    own = traceback.StackSummary.extract(step for step in steps if step[0].f_globals is namespace)
    return "".join(own.format())[-LONGEST_PRINT:]


def error_with_traceback(error: BaseException, namespace: dict[str, Any]) -> str:
    *place, last = traceback.format_exception_only(error)
    text = own_traceback(error, namespace) + "".join(place) + last.removeprefix(_module_of(error))
    if isinstance(error, ModuleNotFoundError):
        text += "This page has NumPy and the standard library."
    return text.rstrip()[: 2 * LONGEST_PRINT]


def _module_of(error: BaseException) -> str:
    return f"{type(error).__module__}."
