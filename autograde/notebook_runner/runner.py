"""Marking one notebook after another: the code runs in a worker, and is judged here."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Self

from autograde.checks.model import Exercise, Suite
from autograde.errors import CourseError
from autograde.notebook_runner.helper_files import Files
from autograde.notebook_runner.launching import Forker, Spawner
from autograde.notebook_runner.marking_rule import Run, mark
from autograde.notebook_runner.probe import probe
from autograde.notebook_runner.reading import Notebook
from autograde.notebook_runner.supervisor import Worker
from autograde.notebook_runner.worker.confinement import obstacles
from autograde.notebook_runner.zygote import CAN_FORK, Zygote

__all__ = ["Run", "Runner", "require_confinement"]


class Runner:
    """One for each process, used for any number of notebooks.

    A confined worker can read only Python and its libraries. `hidden` names paths that must stay
    unreadable even if they lie among those. Unless it must `insist` on every layer of confinement,
    it makes do with those that the system has.
    """

    def __init__(self, confined: bool, hidden: Sequence[Path] = (), insist: bool = True) -> None:
        if confined and insist:
            require_confinement()
        self.layers = [name for name, why in obstacles().items() if not why] if confined else []
        self._settings = {"layers": self.layers, "hidden": [str(p.resolve()) for p in hidden]}
        self._launchers: dict[bool, Forker | Spawner] = {}
        self._zygote: Zygote | None = None
        self._started = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._launchers, self._zygote = {}, None
        self._started.close()

    def run(self, notebook: Notebook, suite: Suite, helpers: Files | None = None) -> Run:
        """Mark a notebook, as `read_notebook` returned it."""
        try:
            return mark(notebook, suite, helpers or {}, partial(self._launch, suite.exercise))
        except BaseException:
            self.close()  # the next notebook starts afresh, whatever state this left
            raise

    def _launch(self, exercise: Exercise, modules: Sequence[str]) -> Worker:
        # A parent with the large libraries is slow to fork, so plain notebooks have their own.
        large = CAN_FORK and bool(modules)
        if large not in self._launchers:
            launcher = self._launchers[large] = self._new_launcher()
            self._started.callback(launcher.close)
            if self.layers and (problem := probe(launcher.launch, self.layers, exercise)):
                raise _cannot_confine(problem)
        return self._launchers[large].launch(modules)

    def _new_launcher(self) -> Forker | Spawner:
        if not CAN_FORK:
            return Spawner(self._settings)
        self._zygote = (
            self._zygote or Zygote.shared or self._started.enter_context(closing(Zygote()))
        )
        return Forker(self._zygote, self._settings)


def require_confinement() -> None:
    """A quick look at the system. Each runner also probes a real worker before it uses any."""
    for obstacle in filter(None, obstacles().values()):
        raise _cannot_confine(obstacle)


def _cannot_confine(cause: str) -> CourseError:
    return CourseError(
        f"Students' code cannot be confined here: {cause}. Grade on macOS, on Linux 5.13 or later "
        "(WSL 2 or a container will do) or on Gradescope, or pass --unconfined if you trust "
        "every notebook with your files."
    )
