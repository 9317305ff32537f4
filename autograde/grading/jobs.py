"""The jobs that the pool's processes do: keep and grade what one student or team handed in."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from multiprocessing.util import Finalize
from pathlib import Path, PurePosixPath
from typing import TypeVar

from autograde.checks.catalogue import exercises, find
from autograde.checks.model import Suite
from autograde.errors import CourseError
from autograde.grading.best_file import Candidate, choose, why_not
from autograde.grading.blanks import is_document
from autograde.grading.intake.model import HandIn, Refusal, Upload
from autograde.grading.record.files import File
from autograde.grading.record.folder import Folder
from autograde.grading.record.results import Result, checked_by
from autograde.grading.submitted_answers import Answers, keep, store
from autograde.grading.suites import class_suite, verdict_fingerprint
from autograde.notebook_runner.helper_files import helper_files
from autograde.notebook_runner.reading import MAX_BYTES, UnreadableNotebook, read_notebook
from autograde.notebook_runner.recognising import has_tests, recognise
from autograde.notebook_runner.runner import Runner

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    """Of one command. The processes live no longer, so they may remember things by it."""

    folder: Folder
    hidden: tuple[Path, ...]
    confined: bool
    regrade: bool


@dataclass(frozen=True)
class Parcel:
    """One sender's files."""

    owner: str  # their folder under handed-in/
    templates: dict[HandIn | None, File] = field(default_factory=dict)  # with the sender and time
    uploads: list[Upload] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)


@dataclass(frozen=True)
class Failed:
    reason: str


@dataclass(frozen=True)
class Unpacked:
    """A parcel's files, kept and told apart, with none of them run yet."""

    files: list[File]
    attempts: dict[int, Answers]  # by place among the files
    helpers: set[str]  # the paths of the files that a notebook uses

    def records(self, outcomes: Iterable[Result | Failed | None]) -> list[File]:
        """Given what `run` made of each attempt."""
        files = list(self.files)
        for place, outcome in zip(self.attempts, outcomes, strict=True):
            if isinstance(outcome, Failed):
                files[place] = replace(
                    files[place], kind="unusable", work="", reason=outcome.reason
                )
        return [
            replace(f, kind="helper") if f.kind == "unusable" and f.path in self.helpers else f
            for f in files
        ]


def likely_exercises(parcels: Iterable[Parcel]) -> list[str]:
    """Going by the files' names."""
    named = {_named_exercise(upload.path) for parcel in parcels for upload in parcel.uploads}
    return sorted(named - {""}, key=slowest_first)


def slowest_first(name: str) -> tuple[bool, int, str]:
    """A sort key, so that no core is left with a long job at the end. Libraries load slowly."""
    exercise = find(name)
    return exercise.from_scratch, -exercise.minutes, name


def prepare(setting: Setting, exercise: str) -> None:
    """Build the class's cases ahead, so that processes do not all wait for the same ones."""
    _suite(setting, exercise)


def grade(setting: Setting, parcel: Parcel) -> tuple[list[File], list[Result]]:
    """Returns every file's record, and the results of the work that had to be run."""
    unpacked = unpack(setting, parcel)
    outcomes = [run(setting, answers) for answers in unpacked.attempts.values()]
    return unpacked.records(outcomes), [each for each in outcomes if isinstance(each, Result)]


def unpack(setting: Setting, parcel: Parcel) -> Unpacked:
    files, attempts, rivals = [], {}, defaultdict(list)
    read: dict[tuple[Upload, str], tuple[File, Answers]] = {}
    for upload in parcel.uploads:
        data = upload.read()
        kept = keep(setting.folder, parcel.owner, upload.path, data)
        file = replace(parcel.templates[upload.hand_in], path=upload.path, kept=kept)
        found = _or_reason(partial(_answers_in, upload, data))
        if isinstance(found, Failed):
            files.append(_unusable(file, found.reason))
            continue
        for answers in found:
            read[upload, answers.exercise] = replace(file, exercise=answers.exercise), answers
            candidate = Candidate(upload, answers.exercise, answers.own_work)
            rivals[answers.exercise, upload.hand_in.submitted].append(candidate)
    files += _refused(setting.folder, parcel)
    used = {
        (each.path, exercise)
        for (upload, exercise), (_, answers) in read.items()
        for each in upload.beside
        if each.name in answers.helpers
    }
    used -= {upload.path for (upload, _), (_, each) in read.items() if has_tests(each.notebook)}

    for group in rivals.values():
        # A helper is no rival of the notebook that uses it, but may answer another exercise.
        candidates = [c for c in group if (c.upload.path, c.exercise) not in used] or group
        best = choose(candidates)
        for other in (each for each in candidates if each is not best):
            copy = read[other.upload, other.exercise][0]
            files.append(replace(copy, kind="copy", reason=why_not(other, best)))
        file, answers = read[best.upload, best.exercise]
        attempts[len(files)] = answers
        files.append(_attempt(setting.folder, parcel.owner, file, answers))
    return Unpacked(files, attempts, {path for path, _ in used})


def run(setting: Setting, answers: Answers) -> Result | Failed | None:
    return _result(setting, answers.key, answers)


def regrade(setting: Setting, file: File) -> Result | Failed | None:
    """From the copy that was kept."""

    def read() -> Answers:
        root = setting.folder.root
        helpers = {name: (root / kept).read_bytes() for name, kept in file.helpers.items()}
        notebook = read_notebook((root / file.kept).read_bytes())
        return Answers.of(file.exercise, notebook, helpers, file.documents)

    answers = _or_reason(read)
    return answers if isinstance(answers, Failed) else _result(setting, file.work, answers)


@cache
def fingerprint(setting: Setting, exercise: str) -> str:
    return verdict_fingerprint(find(exercise))


def _or_reason(job: Callable[[], T]) -> T | Failed:
    """One odd file must not stop the class. A failing disk or runner must."""
    try:
        return job()
    except UnreadableNotebook as error:
        return Failed(str(error))
    except FileNotFoundError as error:
        return Failed(f"{Path(error.filename or 'A file').name} is no longer there.")
    except (OSError, CourseError):
        raise
    except Exception as error:
        return Failed(f"The grader failed on this file with {error!r}.")


def _answers_in(upload: Upload, data: bytes) -> list[Answers]:
    notebook = read_notebook(data)
    names = recognise(notebook)
    if not names:
        raise UnreadableNotebook("This notebook is not one of the course's exercises.")
    helpers = helper_files(notebook, {each.name: each.location for each in upload.beside})
    documents = [each.name for each in upload.beside if is_document(each.name)]
    return [Answers.of(name, notebook, helpers, documents) for name in names]


def _attempt(folder: Folder, owner: str, file: File, answers: Answers) -> File:
    return replace(
        file,
        work=answers.key,
        answered=bool(answers.work.answered),
        helpers={name: keep(folder, owner, name, data) for name, data in answers.helpers.items()},
        documents=answers.documents,
    )


def _refused(folder: Folder, parcel: Parcel) -> Iterator[File]:
    for refusal in parcel.refusals:
        file = replace(parcel.templates[refusal.hand_in], path=refusal.path)
        if refusal.location and refusal.location.size <= MAX_BYTES:
            with suppress(CourseError):  # the download itself is damaged there
                data = refusal.location.read()
                file = replace(file, kept=keep(folder, parcel.owner, refusal.path, data))
        yield _unusable(file, refusal.reason)


def _unusable(file: File, reason: str) -> File:
    """The file's name is the only clue to its exercise."""
    return replace(file, kind="unusable", exercise=_named_exercise(file.path), reason=reason)


def _named_exercise(path: str) -> str:
    named = _exercise_names().findall(PurePosixPath(path).stem.lower())
    return named[-1] if named else ""


@cache
def _exercise_names() -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])({'|'.join(each.name for each in exercises())})(?![a-z])")


def _result(setting: Setting, key: str, answers: Answers) -> Result | Failed | None:
    """None if this work has been graded already."""
    folder, current = setting.folder, fingerprint(setting, answers.exercise)
    if key in _done(setting):
        return None
    if not setting.regrade and folder.graded(key).exists() and folder.extract(key).exists():
        with closing(sqlite3.connect(folder.gradebook, timeout=30)) as book:
            if checked_by(book, key) == current:
                return None
    runner, suite = _runner(setting), _suite(setting, answers.exercise)

    def judged() -> Result:
        run = runner.run(answers.notebook, suite, answers.helpers)
        shares = {
            task.function: None if task.function in run.held else task.score / (task.points or 1)
            for task in run.results
        }
        notes = (*run.notes, *answers.repaired.notes)
        result = store(folder, key, answers, run.results, shares, notes, current)
        _done(setting).add(key)
        return result

    return _or_reason(judged)


@cache
def _done(setting: Setting) -> set[str]:
    return set()


@cache
def _suite(setting: Setting, exercise: str) -> Suite:
    return class_suite(setting.folder.root, find(exercise))


@cache
def _runner(setting: Setting) -> Runner:
    runner = Runner(setting.confined, hidden=setting.hidden)
    # A pool's processes skip atexit, but run these.
    Finalize(None, runner.close, exitpriority=0)
    return runner
