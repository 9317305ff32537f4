"""Which file holds the student's work on each exercise."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from autograde.checks.catalogue import exercises, find
from autograde.errors import CourseError
from autograde.grading.notebook_repair import Repaired, repair
from autograde.grading.work_digests import work_in
from autograde.notebook_runner.file_ranking import Rank, is_set_aside, rank_of
from autograde.notebook_runner.helper_files import Files, Source, files_in, helper_files
from autograde.notebook_runner.reading import Notebook, UnreadableNotebook, read_notebook
from autograde.notebook_runner.recognising import has_tests, recognise
from autograde.workspace.folder import command_for_stub, is_workspace, locate, require


@dataclass(frozen=True)
class Attempt:
    path: Path
    exercise: str
    notebook: Notebook
    helpers: Files

    @cached_property
    def answered(self) -> list[str]:
        """The answer cells that the grader will find work for."""
        return work_in(self._repaired.notebook["cells"], find(self.exercise), self.helpers).answered

    @property
    def is_started(self) -> bool:
        return bool(self.answered)

    @property
    def unwritten(self) -> list[str]:
        """The written answers whose boxes are empty."""
        return [
            box.removesuffix("-written")
            for box in find(self.exercise).written_points
            if box not in self.answered or box in self._repaired.doubtful
        ]

    @cached_property
    def rank(self) -> Rank:
        saved = datetime.fromtimestamp(self.path.stat().st_mtime, UTC)
        return rank_of(self.path.name, self.exercise, len(self.answered), saved)

    @cached_property
    def _repaired(self) -> Repaired:
        return repair(self.notebook, find(self.exercise))


@dataclass(frozen=True)
class Survey:
    chosen: dict[str, Attempt]  # by exercise, in the order of the course
    passed_over: list[Attempt]  # other copies with work in them
    broken: dict[Path, str]  # with the cause

    def require_readable(self, exercise: str) -> None:
        """Stop if the exercise's own file is broken, so that it is never left out unnoticed."""
        for path, cause in self.broken.items():
            if path.stem == exercise:
                raise CourseError(f"{cause} Or start afresh with `course reset {exercise}`.")

    def about(self, *exercises: str) -> "Survey":
        """Only the files that hold these exercises, or that are named as if they did."""
        return Survey(
            {name: each for name, each in self.chosen.items() if name in exercises},
            [each for each in self.passed_over if each.exercise in exercises],
            {path: why for path, why in self.broken.items() if path.stem.startswith(exercises)},
        )


def named(target: str, directory: Path | None) -> tuple[list[Attempt], Survey]:
    """The work that a student means by an exercise or a file, and all the copies of it there."""
    if Path(target).is_file() or target.endswith((".ipynb", ".py")) or Path(target).name != target:
        path = Path(target) if Path(target).is_file() else locate(directory) / target
        if not path.is_file():
            raise CourseError(f"There is no file {target}.")
        held = read_attempts(path)
        # Outside a student's folder, the files beside it may be any number of other people's.
        found = survey(path.parent) if is_workspace(path.parent) else Survey({}, [], {})
        return held, found.about(*(each.exercise for each in held))
    exercise, folder = find(target).name, require(directory)
    found = survey(folder)
    found.require_readable(exercise)
    if exercise not in found.chosen:
        command = command_for_stub(folder, exercise)
        raise CourseError(f"{folder} has no notebook for {exercise}. Run `{command}`.")
    return [found.chosen[exercise]], found.about(exercise)


def read_attempts(path: Path, beside: Mapping[str, Source] | None = None) -> list[Attempt]:
    """One for each exercise in the file."""
    try:
        notebook = read_notebook(path.read_bytes())
        helpers = helper_files(notebook, files_in(path.parent) if beside is None else beside)
    except UnreadableNotebook as error:
        raise UnreadableNotebook(f"{path.name}: {error}") from error
    if names := recognise(notebook):
        return [Attempt(path, name, notebook, helpers) for name in names]
    raise CourseError(f"{path.name} does not define the functions of any exercise.")


def survey(folder: Path) -> Survey:
    """For each exercise, the file with its name, unless only another copy has been worked on."""
    attempts, broken, beside = [], {}, files_in(folder)
    for path in sorted([*folder.glob("[!.]*.ipynb"), *folder.glob("[!.]*.py")]):
        try:
            if not is_set_aside(path.name):
                attempts += read_attempts(path, beside)
        except UnreadableNotebook as error:
            if path.suffix == ".ipynb":
                broken[path] = str(error)
        except CourseError:
            continue  # a scratch notebook
    helpers = {name for attempt in attempts for name in attempt.helpers}
    attempts = [a for a in attempts if a.path.name not in helpers or has_tests(a.notebook)]
    chosen = {
        exercise.name: max(copies, key=lambda copy: copy.rank)
        for exercise in exercises()
        if (copies := [attempt for attempt in attempts if attempt.exercise == exercise.name])
    }
    passed_over = [each for each in attempts if each.is_started and each != chosen[each.exercise]]
    return Survey(chosen, passed_over, broken)
