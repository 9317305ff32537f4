"""What goes to the browser: NumPy, the runner, and each notebook's own files."""

import shutil
from functools import cache
from pathlib import Path

from autograde.checks.catalogue import exercises
from autograde.checks.model import Exercise
from autograde.handout.contents import package_files, write_zip
from autograde.handout.imports import Files, modules_needed
from autograde.handout.notebooks import files_for
from autograde.site.vendor import with_bytecode

IN_PAGE = ["site/__init__.py", "site/in_page/*.py"]
NUMPY_IN_USE = ["numpy.ma", "numpy.random", "numpy.typing"]


def write_archives(folder: Path, numpy: Path | None, packages: Path | None) -> None:
    write_zip(runner := folder / "runner.zip", runner_files())
    if packages:
        runner.write_bytes(with_bytecode(runner, packages).read_bytes())
    if numpy:
        shutil.copy2(with_bytecode(numpy, packages, NUMPY_IN_USE) if packages else numpy, folder)
    for exercise in exercises():
        if exercise.from_scratch:
            write_zip(folder / f"{exercise.name}.zip", exercise_files(exercise))


def exercise_files(exercise: Exercise) -> Files:
    """The stub, and whatever it needs that the runner lacks or has in another version."""
    package = package_files([exercise], ())
    stub = {name: content for name, content in package.items() if name.endswith(".ipynb")}
    return stub | dict(files_for(exercise).items() - runner_files().items())


@cache
def runner_files() -> Files:
    """The same for every exercise, so a browser fetches them once."""
    return modules_needed(["autograde.site.in_page.starting"], package_files([], IN_PAGE))
