"""The cells that a run is made of, and what their text says about which names they may change."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from autograde.checks.model import Exercise
from autograde.notebook_runner.reading import (
    CHECK_CALL,
    Notebook,
    as_code,
    code_of,
    read_stub,
    role,
)
from autograde.notebook_runner.recognising import DEFINITION, implements, may_hold_code

ANY_NAME = "*"
NOT_CODE = re.compile(r'""".*?"""|"[^"\n]*"|\'[^\'\n]*\'|#[^\n]*', re.DOTALL)
NOT_CALLED = re.compile(r"(?:def|class) +(\w+)|(?<![\w.])(\w++)(?! *\()")
BINDS_ANYTHING = re.compile(r"import +\*|%run|run_line_magic\('run'|\b(exec|globals)\(")
STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally|return)\b)[^\s#)\]}]")
SEALED = re.compile(r"\s*%%(?!time\b|capture\b)")  # what it defines does not outlast the cell
PICTURE = "with needs_answers():"


@dataclass(frozen=True)
class Cell:
    number: int  # from the top of the notebook, or 0 if the course supplies it
    source: str
    kind: Literal["code", "picture", "text"] = "code"
    test_of: str = ""  # the function whose test cell it is, or was before it was edited


def cells_of(notebook: Notebook, exercise: Exercise) -> list[Cell]:
    """The course's setup comes first, in case it was deleted or is from another release."""
    own = list(filter(None, code_of(notebook)))
    stub = [cell for cell in read_stub(exercise.name)["cells"] if cell["cell_type"] == "code"]
    supplied = [c["source"] for c in stub if role(c).partition("-")[0] in ("setup", "given")]
    pictures = {cell["source"].strip() for cell in stub if role(cell).startswith("picture-")}
    cells = [Cell(0, source) for source in supplied if [source] != own[:1]]
    for number, cell in enumerate(notebook["cells"], start=1):
        source, name = cell["source"], role(cell).removesuffix("-check")
        test_of = name if name in exercise.points and name != role(cell) else ""
        if cell["cell_type"] != "code":
            if test_of:
                cells.append(Cell(number, "", test_of=test_of))
            if may_hold_code(cell) and not _is_superseded(cell, own):
                cells.append(Cell(number, as_code(cell), "text"))
        elif source.strip() in pictures or _is_picture(source, name, exercise):
            cells.append(Cell(number, source, "picture"))
        elif source.strip() == f'check("{exercise.name}", "{test_of}")':
            cells.append(Cell(number, "", test_of=test_of))
        elif source.strip() or test_of:
            cells.append(Cell(number, source, test_of=test_of))
    return cells


def _is_picture(source: str, name: str, exercise: Exercise) -> bool:
    """With no id to go by: imports, then one `needs_answers` block that holds no work."""
    if PICTURE not in source or name.startswith("picture-"):
        return PICTURE in source
    outer = [line.rstrip() for line in source.split("\n") if STARTS_STATEMENT.match(line)]
    others = [line for line in outer if not line.startswith(("import ", "from "))]
    has_work = tests_in(source, exercise) or any(implements(source, f) for f in exercise.points)
    return others == outer[-1:] == [PICTURE] and not has_work


def _is_superseded(text: dict[str, Any], code: Collection[str]) -> bool:
    """Code in a text cell stands in only for what no code cell attempts."""
    names = DEFINITION.findall(text["source"])[:50] or [role(text).removesuffix("-answer")]
    return all(any(implements(source, name) for source in code) for name in names)


def tests_in(source: str, exercise: Exercise) -> list[str]:
    """The functions that the code checks."""
    calls = CHECK_CALL.findall(re.sub(r"#.*", "", source))
    return [name for owner, name in calls if owner == exercise.name and name in exercise.points]


@lru_cache(maxsize=512)
def mentions(source: str) -> frozenset[str]:
    """The names that the code may bind or change: all but those that it only calls."""
    names = {a or b for a, b in NOT_CALLED.findall(NOT_CODE.sub(" ", source))}
    return frozenset(names | {ANY_NAME} if BINDS_ANYTHING.search(source) else names)


def in_pieces(cell: Cell) -> Iterator[Cell]:
    """A cell that is not Python as a whole, cut wherever a top-level statement seems to start."""
    if SEALED.match(cell.source):
        return
    lines, start, in_string = cell.source.split("\n"), 0, False
    for number, line in enumerate(lines):
        decorated = lines[number - 1].startswith("@")
        if number and STARTS_STATEMENT.match(line) and not (in_string or decorated):
            yield replace(cell, source="\n".join(lines[start:number]), kind="code")
            start = number
        in_string ^= line.count('"""') % 2 == 1
    yield replace(cell, source="\n".join(lines[start:]), kind="code")
