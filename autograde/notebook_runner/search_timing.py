"""Holds a run's searches for a repair to one limit."""

from autograde.checks.model import Call
from autograde.checks.results import Outcome
from autograde.notebook_runner.kernel import Kernel, Stopped

SEARCH_SECONDS = 5.0


class Searches:
    """A search counts its own effort, but a worker may lie, so a run's searches are timed too."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def outcome(self, kernel: Kernel, request: Call) -> Outcome:
        before = kernel.worker.seconds
        try:
            if self.seconds < SEARCH_SECONDS:
                return kernel.call(request, SEARCH_SECONDS)
        except Stopped:
            pass
        finally:
            self.seconds += kernel.worker.seconds - before
        return Outcome("missing")
