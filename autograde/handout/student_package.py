"""The handout: a source package, which pip installs whatever an LMS has renamed it to."""

from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from autograde.checks.model import Exercise
from autograde.handout import contents
from autograde.paths import DISTRIBUTION

STUDENT_COMMANDS = (
    *("cli/__init__.py", "cli/student.py", "workspace/*.py"),
    # These tell what has been answered.
    *(
        f"grading/{name}.py"
        for name in ("__init__", "blanks", "cell_matching", "notebook_repair", "work_digests")
    ),
)
NEEDS = (
    *("click", "ipykernel", "ipython", "jupyter-core", "numpy", "platformdirs", "psutil"),
    *("rich", "traitlets"),
)
WITH_LAB = ("jupyterlab", "matplotlib")


def write_handout(path: Path, exercises: Sequence[Exercise], third_hints: bool = True) -> None:
    course = metadata.distribution(DISTRIBUTION)
    files = contents.package_files(exercises, STUDENT_COMMANDS, third_hints)
    # With a version of its own, next week's handout is installed over this one, not skipped.
    digest = contents.digest_of(files)
    files["pyproject.toml"] = contents.from_template(
        "pyproject.toml",
        name=DISTRIBUTION,
        version=f"{course.version}+handout.h{digest}",
        python=course.metadata["Requires-Python"],
        requirements=contents.requirements([*NEEDS, *contents.libraries_for(exercises)]),
        lab=contents.requirements(WITH_LAB),
    )
    files["README.md"] = contents.from_template("README.md", exercises=exercises, file=path.name)
    if licence := course.read_text("licenses/LICENSE"):
        files["LICENSE"] = licence.encode()
    contents.write_zip(path, {f"handout/{name}": content for name, content in files.items()})
