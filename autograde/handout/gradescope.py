"""Builds the zip that Gradescope turns into a container.

Its cases are secret, and come with working versions of the functions that others call.
"""

import sys
import tempfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from autograde.checks import codec
from autograde.checks.model import Exercise
from autograde.grading.suites import class_suite
from autograde.handout import contents

GRADER = (
    *("handout/__init__.py", "handout/in_gradescope.py"),
    *("grading/__init__.py", "grading/intake/*.py", "grading/lms/*.py"),
)
NEEDS = ("filelock", "ipython", "platformdirs", "psutil", "py-landlock", "pyseccomp", "tqdm")
LIBRARIES = ("numpy", *contents.LIBRARIES.values())


def write_autograder(path: Path, exercises: Sequence[Exercise], third_hints: bool = True) -> None:
    package = contents.package_files(exercises, GRADER, third_hints)
    files = {f"lib/{name}": content for name, content in package.items()}
    with tempfile.TemporaryDirectory() as secret:
        for exercise in exercises:
            files[f"cases/{exercise.name}.json"] = codec.dumps(class_suite(Path(secret), exercise))
    # The same versions as computed the expected values.
    pinned = [f"{name}=={metadata.version(name)}" for name in LIBRARIES]
    files["requirements.txt"] = "\n".join([*pinned, *contents.requirements(NEEDS), ""]).encode()
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    files["setup.sh"] = contents.from_template("setup.sh", python=python)
    files["run_autograder"] = contents.from_template("run_autograder")
    contents.write_zip(path, files, mode=0o600)
