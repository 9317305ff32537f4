"""The cases that a class is graded on: fresh ones, from a seed that only its folder knows."""

import sys
from dataclasses import is_dataclass, replace
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from autograde import paths
from autograde.checks import codec
from autograde.checks.building.fingerprints import code_digest, digest, fingerprint
from autograde.checks.building.plans import TaskPlan
from autograde.checks.building.suite import PUBLIC_SEED, build_suite, build_task, plan_of, suite_of
from autograde.checks.catalogue import public_suite
from autograde.checks.model import Exercise, Suite
from autograde.errors import CourseError
from autograde.grading.secret import SECRET_FOLDER, made_once, secret_seed
from autograde.threads import use_one_thread

# Beside the runner, these decide what counts as an answer.
READERS = ("blanks.py", "cell_matching.py", "notebook_repair.py", "work_digests.py")
# Covered, exercise by exercise, by `fingerprint`.
BUILDERS = ("building", "exercises", "sample_data")
LIBRARIES = ("pandas", "scikit-learn", "scipy")


def verdict_fingerprint(exercise: Exercise) -> str:
    """Of all that a verdict rests on. Work that was checked under another is run again."""
    libraries = () if exercise.from_scratch else map(version, LIBRARIES)
    python = str(sys.version_info[:2])
    return digest([_source(exercise), grader_digest(), python, np.__version__, *libraries])


def grader_digest() -> str:
    runner = sorted(paths.PACKAGE.glob("notebook_runner/**/*.py"))
    readers = [paths.PACKAGE / "grading" / name for name in READERS]
    return digest([_checks_digest(), code_digest([*runner, *readers, paths.PACKAGE / "mine.py"])])


def class_suite(grading_folder: Path, exercise: Exercise) -> Suite:
    """The same for every student and every regrade, until the exercise itself changes."""
    folder = grading_folder / SECRET_FOLDER
    seed = secret_seed(folder / "seed", "grade on new cases")
    name, edition = exercise.name, digest([seed, _source(exercise), _checks_digest()])

    def build(task: TaskPlan) -> bytes:
        use_one_thread()
        return codec.dumps(build_task(name, task, int(seed, 16)))

    tasks = plan_of(name).tasks
    files = {folder / f"{each.function}-{edition}.json": partial(build, each) for each in tasks}
    return suite_of(name, int(seed, 16), [codec.loads(data) for data in made_once(files)])


def _checks_digest() -> str:
    """Of the code that calls, judges and explains, which every exercise shares."""
    checks = paths.PACKAGE / "checks"
    files = (path for path in checks.glob("**/*.py") if path.parent.name not in BUILDERS)
    return code_digest([*files, paths.PACKAGE / "given.py"])


def _source(exercise: Exercise) -> str:
    """The fingerprint of the exercise as it stands, which must still agree with its release."""
    current = fingerprint(exercise.name)
    if current != exercise.fingerprint and not _builds_as_released(exercise.name, current):
        raise CourseError(
            f"The solution or the checks of {exercise.name} have changed since it was released. "
            f"Run `course release {exercise.name}`, or undo the change."
        )
    return current


@cache
def _builds_as_released(name: str, current: str) -> bool:
    """An edit that leaves the points and the public cases as they were needs only a regrade."""
    released = public_suite(name)
    try:
        built = build_suite(name, PUBLIC_SEED)
    except Exception:  # `course release` will say what is wrong
        return False
    entry = replace(built.exercise, fingerprint=released.exercise.fingerprint)
    return _alike(replace(built, exercise=entry), released)


def _alike(one: Any, other: Any) -> bool:
    """Up to the last digits, which differ from one processor to another."""
    if is_dataclass(one):
        return type(one) is type(other) and _alike(vars(one), vars(other))
    if isinstance(one, dict) and isinstance(other, dict):
        return _alike(list(one.items()), list(other.items()))
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_alike, one, other))
    if isinstance(one, float | np.ndarray) and isinstance(other, float | np.ndarray):
        scale = np.abs(one).max(initial=0, where=np.isfinite(one)) if np.ndim(one) else 0
        return np.shape(one) == np.shape(other) and np.allclose(
            one, other, rtol=1e-9, atol=1e-9 * scale, equal_nan=True
        )
    return bool(np.array_equal(one, other))
