"""Merges another branch, so that only what was written by hand can conflict.

.gitattributes names the drivers, and they are defined here for the one merge.
"""

import shlex
import subprocess
import sys
from pathlib import Path

from nbformat.v4 import new_markdown_cell, new_notebook

from autograde import paths
from autograde.authoring.files import CONFLICT, read_notebook, write_notebook
from autograde.authoring.places import in_file
from autograde.authoring.text_copy import (
    as_text,
    from_text,
    is_edited,
    merged,
    start_copy,
    text_path,
)
from autograde.errors import CourseError

DRIVERS = {
    "generated": "true",  # keeps our side, which the release then replaces
    "solution": f"{shlex.quote(Path(sys.executable).as_posix())} -m {__name__} %A %O %B",
}
RELEASE = ("release", "--force")


def merge(branch: str) -> bool:
    """Commits nothing, and says whether there was anything to merge."""
    if _git("status", "--porcelain", "--untracked-files=no"):
        raise CourseError("Commit your changes first, or end an earlier merge.")
    if edited := [p.parent.name for p in paths.SOLUTIONS.glob("*/*.md") if is_edited(p.stem)]:
        raise CourseError(f"Release and commit your edits to {', '.join(edited)} first.")
    if not _git("rev-list", "--max-count=1", branch, "^HEAD", "--"):
        return False
    drivers = [f"merge.{name}.driver={command}" for name, command in DRIVERS.items()]
    options = [word for each in drivers for word in ("-c", each)]
    try:
        # A fast-forward would move the branch in spite of --no-commit.
        _git(*options, "merge", "--no-commit", "--no-ff", branch)
    except CourseError:
        conflicts = _git("diff", "--name-only", "-z", "--diff-filter=U").split("\0")[:-1]
        if not conflicts:
            raise
        places = "".join(f"\n  {_conflict_in(paths.COURSE / each)}" for each in conflicts)
        raise CourseError(
            f"Both sides changed these lines:{places}\nKeep what is right, run "
            f"`course {' '.join(RELEASE)}`, and commit. `git merge --abort` goes back."
        ) from None
    # The merge may have changed the code that this process has loaded.
    if subprocess.run([sys.executable, "-m", "autograde", *RELEASE], cwd=paths.COURSE).returncode:
        raise CourseError(f"Mend that, run `course {' '.join(RELEASE)}`, and commit.")
    return True


def _conflict_in(path: Path) -> str:
    if path == paths.solution_path(path.stem):
        start_copy(path.stem)
        path = text_path(path.stem)
    return in_file(path, "<<<<<<< ")


def _git(*arguments: str) -> str:
    run = subprocess.run(["git", *arguments], cwd=paths.COURSE, capture_output=True, text=True)
    if run.returncode:
        raise CourseError(f"Git says: {(run.stderr or run.stdout).strip()}")
    return run.stdout


def merge_solutions(ours: Path, base: Path, theirs: Path) -> bool:
    """Merges the cells' text into `ours`, without outputs, and says whether all went well."""
    mine, common, other = (
        as_text(read_notebook(path)) if path.stat().st_size else "" for path in (ours, base, theirs)
    )
    text = merged(mine, common, other, ("yours", "theirs"))
    clean = not CONFLICT.search(text)
    # A conflict may span cells. As one cell, it reaches the Markdown copy just as it is.
    whole = new_notebook(cells=[new_markdown_cell(text.removesuffix("\n"))])
    write_notebook(from_text(text) if clean else whole, ours)
    return clean


if __name__ == "__main__":
    sys.exit(not merge_solutions(*map(Path, sys.argv[1:])))
