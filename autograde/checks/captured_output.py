"""What a learner's code prints while it is checked."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

import numpy as np

from autograde.checks.formatting import show_call
from autograde.checks.model import Call
from autograde.checks.results import Outcome, TaskResult

LONGEST_PRINT = 20_000
CUT = f"\n(Only the first {LONGEST_PRINT:,} characters are shown.)"


class CappedOutput(io.StringIO):
    # The book's page shows text as it comes. No Python runs here, since lines may be counted.
    echo: Callable[[str], object] = len

    def write(self, text: str) -> int:
        room = LONGEST_PRINT - self.tell()
        if room >= 0:
            super().write(kept := text if len(text) <= room else text[:room] + CUT)
            CappedOutput.echo(kept)
        return len(text)


@contextmanager
def captured() -> Iterator[CappedOutput]:
    """Collect prints and warnings, which nbgrader would count as a failure if they got out."""
    output = CappedOutput()

    def show_warning(message: Any, category: type[Warning], *_: Any, **__: Any) -> None:
        output.write(f"{category.__name__}: {message}\n")

    try:
        with (
            redirect_stdout(output),
            redirect_stderr(output),
            warnings.catch_warnings(action="default"),
            np.errstate(all="warn", under="ignore"),
        ):
            warnings.showwarning = show_warning
            yield output
    except KeyboardInterrupt:  # they may show why the code had to be stopped
        print(output.getvalue(), end="")
        raise


class FirstPrints:
    """For each function, its first call that printed. Only for public cases, which it reveals."""

    def __init__(self) -> None:
        self._found: dict[str, tuple[str, str]] = {}

    def note(self, call: Call, outcome: Outcome) -> Outcome:
        if outcome.printed and call.function not in self._found:
            self._found[call.function] = show_call(call), outcome.printed
        return outcome

    def added_to(self, result: TaskResult) -> TaskResult:
        failure = next((check.failure for check in result.checks if check.failure), None)
        if failure and failure.printed:
            return result
        return replace(result, printed=self._found.get(result.function))
