"""Starts an exercise that already works, with a placeholder for each thing to write."""

import builtins
import importlib
import json
import keyword
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from autograde import paths
from autograde.authoring.files import companions, headings, shown
from autograde.authoring.hand_edits import digest_path
from autograde.authoring.release import release
from autograde.authoring.text_copy import text_path
from autograde.checks import catalogue
from autograde.drafts import write_text
from autograde.errors import CourseError
from autograde.paths import chapter_path

PLACEHOLDER = "TODO"
# Two underscores separate a function from its style in the tests' answers.
NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
IN_USE = {"check", "needs_answers", "display", "np", "digits", "equal", "symmetries"}
TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def own_files(name: str) -> dict[str, Path]:
    return {"solution": text_path(name), **companions(name)}


def start(name: str, chapter: int, functions: Sequence[str]) -> None:
    """A start that fails leaves nothing behind."""
    if not (paths.COURSE / "tests").is_dir():
        raise CourseError("Adding an exercise needs a checkout, installed with `pip install -e .`.")
    _require_names(name, *functions)
    page = chapter_page(chapter)
    folders = [paths.solution_path(name).parent, paths.stub_path(name).parent]
    files = [*own_files(name).values(), catalogue.frozen_path(name), digest_path(name)]
    _require_free(name, functions, [*folders, *files])
    title, text = name.replace("_", " ").capitalize(), page.read_text(encoding="utf-8")
    heading = next(iter(headings(text)), title)
    steps = [each.step for each in catalogue.exercises() if each.chapter == chapter]
    facts = {
        "name": name,
        "title": title,
        "chapter": chapter,
        "step": max(steps, default=0) + 1,
        "functions": functions,
        "heading": heading,
        "quoted_heading": json.dumps(heading, ensure_ascii=False),
    }
    try:
        for kind, path in own_files(name).items():
            write_text(path, TEMPLATES.get_template(f"{kind}.jinja").render(facts))
        importlib.invalidate_caches()
        release(name)
    except BaseException:
        for path in files:
            path.unlink(missing_ok=True)
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    if not has_card(text, name):
        section = "" if headings(text) else f"\n## {heading}\n"
        card = (
            f":::{{exercise}} {name}\n{PLACEHOLDER}: say what it builds, and move this card.\n:::"
        )
        write_text(page, f"{text}{section}\n{card}\n")


def chapter_page(number: int) -> Path:
    if page := chapter_path(number):
        return page
    raise CourseError(f"There is no chapter {number}. Write book/{number:02}-<title>.md first.")


def has_card(chapter: str, name: str) -> bool:
    return bool(re.search(rf"\{{exercise\}} {name}$", chapter, re.MULTILINE))


def _require_names(*words: str) -> None:
    for word in words:
        if not NAME.fullmatch(word) or keyword.iskeyword(word):
            raise CourseError(
                f"{word!r} will not do as a name. Use lower-case words joined by single "
                "underscores, as in `mean_shift`, and no keyword of Python's."
            )


def _require_free(name: str, functions: Sequence[str], places: Sequence[Path]) -> None:
    for path in filter(Path.exists, places):
        raise CourseError(f"{shown(path)} exists already. Choose another name than {name!r}.")
    owners = {function: each.name for each in catalogue.exercises() for function in each.points}
    for function in functions:
        if functions.count(function) > 1:
            raise CourseError(f"The function `{function}` is named twice. Name each once.")
        if function in owners or function in IN_USE or hasattr(builtins, function):
            owner = f"the exercise {owners[function]}" if function in owners else "every notebook"
            raise CourseError(
                f"`{function}` already means something in {owner}. Choose another with --function."
            )
