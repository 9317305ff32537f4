"""Your own finished functions, for any notebook: `from autograde.mine import kmeans`.

Each is read from your saved exercise notebook. Only the lines that it needs are run.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from autograde import paths
from autograde.errors import CourseError
from autograde.notebook_runner.definitions import Statement, statements_of, versions_of
from autograde.notebook_runner.file_ranking import Rank, rank_of
from autograde.notebook_runner.reading import CHECK_CALL, UnreadableNotebook, code_of, read_notebook

__all__ = ["look_in"]

_named: list[Path] = []
_loading: set[str] = set()


@dataclass(frozen=True)
class _Copy:
    """A notebook that checks the function. It equals another until it is saved with a change."""

    exercise: str
    file: str
    content: bytes
    rank: Rank = field(compare=False)
    statements: list[Statement] = field(compare=False)


def look_in(folder: str | Path) -> None:
    """Take the notebooks from this folder, such as one on Google Drive, from now on."""
    if not (path := Path(folder).expanduser()).is_dir():
        raise NotADirectoryError(f"There is no folder {path}.")
    _named[:] = [path.resolve()]


def __getattr__(function: str) -> Callable[..., Any]:
    if function.startswith("_"):
        raise AttributeError(function)
    if function in _loading:
        raise ImportError(f"Your notebooks import `{function}` from each other in a circle.")
    _loading.add(function)
    try:
        return _load(function, _notebook_with(function))
    except ImportError as error:
        if error.name != "autograde.given":
            raise
        raise ImportError(
            f"`{function}` calls a ready-made function that did not come with this notebook or "
            "handout. Import it in chapter 17's notebook, which carries them all, or first copy "
            "the folded cell of its own notebook here and run that."
        ) from error
    finally:
        _loading.discard(function)


def _folders() -> list[Path]:
    here = Path.cwd()
    around = [each for each in here.parents if (each / paths.WORKSPACE_MARKER).exists()]
    return _named or [here, *around, here / paths.WORKSPACE, paths.COURSE / paths.WORKSPACE]


def _notebook_with(function: str) -> _Copy:
    """The copy that `course check` would mark, in the first folder that has one."""
    broken: list[str] = []
    for folder in _folders():
        if copies := list(_copies(function, folder, broken)):
            return max(copies, key=lambda copy: copy.rank)
    searched = " or ".join(dict.fromkeys(str(each) for each in _folders() if each.is_dir()))
    raise ImportError(
        f"No exercise notebook in {searched} checks a function called `{function}`. "
        + "".join(broken)
        + "If the name is right, put your notebook there, or name its folder: "
        '`from autograde import mine; mine.look_in("folder")`.'
    )


def _copies(function: str, folder: Path, broken: list[str]) -> Iterator[_Copy]:
    # nbgrader keeps each notebook in a folder of its own name.
    nested = (path for path in folder.glob("*/*.ipynb") if path.stem == path.parent.name)
    for path in [*folder.glob("[!.]*.ipynb"), *nested]:
        try:
            notebook = read_notebook(content := path.read_bytes())
        except (OSError, UnreadableNotebook) as error:
            broken.append(f"{path.name} could not be read: {error} ")
            continue
        calls = CHECK_CALL.findall("\n".join(code_of(notebook)))
        if exercise := next((owner for owner, name in calls if name == function), None):
            statements = statements_of(notebook, path.name)
            is_written = any(function in each.binds for each in statements)
            saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            rank = rank_of(path.name, exercise, int(is_written), saved)
            yield _Copy(exercise, path.name, content, rank, statements)


@cache
def _load(function: str, copy: _Copy) -> Callable[..., Any]:
    problem = "is not written yet, or its cell has a syntax error"
    for namespace in versions_of(function, copy.statements):
        if callable(namespace.get(function)):
            if _passes(namespace, copy.exercise, function):
                return namespace[function]
            problem = "does not pass its checks yet"
    raise ImportError(
        f"Your `{function}` in {copy.file} {problem}. "
        "Finish it there, save, and run this line again."
    )


def _passes(namespace: dict[str, Any], exercise: str, function: str) -> bool:
    """Taken on trust where its cases are not at hand: on Colab, and while a notebook is marked."""
    with suppress(ImportError, CourseError, OSError):
        from autograde.checks.notebook import check_in

        return check_in(namespace, exercise, function).status == "passed"
    return True
