"""The files that an author writes for an exercise, and reading and writing them."""

import json
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from autograde import paths
from autograde.drafts import write_text
from autograde.errors import CourseError

CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
HEADING = re.compile(r"^###? (.+)$", re.MULTILINE)


class Slip(CourseError):
    """An author's error, with where it lies."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place}: {problem}")


def companions(name: str) -> dict[str, Path]:
    """What an exercise needs besides its notebook, by kind."""
    checks, tests = paths.PACKAGE / "checks", paths.COURSE / "tests"
    return {
        "checks": checks / "exercises" / f"{name}.py",
        "properties": checks / "properties" / f"{name}.py",
        "hinted": paths.PACKAGE / "grading" / "copying" / "ordinary" / "hinted" / f"{name}.txt",
        "answers": tests / "exercises" / "answers" / f"{name}.py",
        "attempts": tests / "exercises" / "attempts" / f"{name}.py",
        "test": tests / "solutions" / f"test_{name}.py",
    }


def headings(chapter: str) -> list[str]:
    return HEADING.findall(chapter)


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def shown(path: Path) -> str:
    return (
        path.relative_to(paths.COURSE) if path.is_relative_to(paths.COURSE) else path
    ).as_posix()


def read_notebook(path: Path) -> NotebookNode:
    if not path.exists():
        raise Slip(shown(path), "It is missing. `course new` starts an exercise with every file.")
    text = path.read_text(encoding="utf-8", errors="replace")
    if conflict := CONFLICT.search(text):
        raise Slip(
            f"{shown(path)}:{line_at(text, conflict.start())}",
            "Git left a conflict here. Run `git merge --abort`, and use `course merge` instead.",
        )
    restore = "or restore the file from git"
    try:
        json.loads(text)
        return nbformat.reads(text, as_version=4)
    except json.JSONDecodeError as error:
        raise Slip(
            f"{shown(path)}:{error.lineno}",
            f"The JSON is broken: {error.msg}. Mend it, {restore}. `course edit` gives a copy "
            "that is easier to edit by hand.",
        ) from error
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise Slip(
            shown(path), f"It is not a notebook. Save it from Jupyter, {restore}."
        ) from error


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    write_text(path, nbformat.writes(notebook) + "\n")
