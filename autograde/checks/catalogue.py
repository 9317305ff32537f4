"""The released exercises. Each has one frozen file: a line for its entry, a line for its cases."""

import gzip
import os
from functools import cache
from pathlib import Path

from autograde.checks import codec
from autograde.checks.model import Exercise, Suite
from autograde.errors import CourseError
from autograde.paths import FROZEN
from autograde.phrases import did_you_mean

SUFFIX = ".json.gz"


def frozen_path(name: str) -> Path:
    return FROZEN / f"{name}{SUFFIX}"


def exercises() -> list[Exercise]:
    """Every exercise, in the order of the course."""
    entries = [_entry(name) for name in _names()]
    return sorted(entries, key=lambda exercise: (exercise.chapter, exercise.step))


def find(name: str) -> Exercise:
    if name in _names():
        return _entry(name)
    choices = ", ".join(exercise.name for exercise in exercises())
    help_ = did_you_mean(name, _names()) or f"The exercises are: {choices}."
    raise CourseError(f"There is no exercise called {name!r}. {help_}")


@cache
def public_suite(name: str) -> Suite:
    """The cases that learners see."""
    exercise = find(name)
    _, tasks = gzip.decompress(frozen_path(name).read_bytes()).splitlines()
    return Suite(exercise, codec.loads(tasks))


def frozen_bytes(suite: Suite) -> bytes:
    return gzip.compress(codec.dumps(suite.exercise) + b"\n" + codec.dumps(suite.tasks), mtime=0)


def _names() -> list[str]:
    files = os.listdir(FROZEN) if FROZEN.is_dir() else ()  # noqa: PTH208
    return [file.removesuffix(SUFFIX) for file in files if file.endswith(SUFFIX)]


def _entry(name: str) -> Exercise:
    """Asked for many times over for each notebook, so it does without `pathlib`."""
    path = f"{FROZEN}{os.sep}{name}{SUFFIX}"
    return _read_entry(path, os.stat(path).st_mtime_ns)  # noqa: PTH116


@cache
def _read_entry(path: str, released_at: int) -> Exercise:
    with gzip.open(path) as file:
        return codec.loads(file.readline())
