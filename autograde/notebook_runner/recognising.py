"""Which exercises a notebook answers, told without running it."""

import ast
import re
from functools import lru_cache

from autograde.checks.catalogue import exercises
from autograde.checks.model import Exercise
from autograde.checks.stubs import is_stub, parsed
from autograde.notebook_runner.reading import (
    CHECK_CALL,
    Cell,
    Notebook,
    as_code,
    code_of,
    read_stub,
    role,
)

DEFINITION = re.compile(r"^[ \t]*def[ \t]+(\w+)", re.MULTILINE)


@lru_cache(maxsize=512)
def implements(source: str, function: str) -> bool:
    """Whether the source makes an attempt at the function, even one that is not valid Python."""
    imported = rf"^from (?!autograde)\S+ import [\w, (]*\b{function}\b"
    if not re.search(rf"\bdef\s+{function}\b|^{function}\s*=|{imported}", source, re.MULTILINE):
        return False
    if (tree := parsed(source)) is None:
        return True
    definitions = [n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name == function]
    return not definitions or not all(map(is_stub, definitions))


def _attempted(notebook: Notebook, exercise: Exercise) -> list[str]:
    """The functions that have an attempt, in whatever kind of cell."""
    sources = [as_code(cell) for cell in notebook["cells"] if may_hold_code(cell)]
    return [name for name in exercise.points if any(implements(each, name) for each in sources)]


def may_hold_code(cell: Cell) -> bool:
    """Not the course's hints, some of which show code."""
    source = cell["source"]
    if cell["cell_type"] == "code" or role(cell).endswith("-answer"):
        return True
    return "<summary>Hint" not in source and bool(DEFINITION.search(source))


def recognise(notebook: Notebook) -> list[str]:
    """The exercise that most of the notebook belongs to, then any others that it answers."""
    code = "\n".join(cell["source"] for cell in notebook["cells"] if may_hold_code(cell))
    checked = set(CHECK_CALL.findall(code))
    defined = set(DEFINITION.findall(code))
    roles = {role(cell) for cell in notebook["cells"]}

    def evidence(exercise: Exercise) -> tuple[int, int, int]:
        functions = exercise.points.keys()
        marked = sum(
            ((exercise.name, name) in checked) + (f"{name}-answer" in roles) for name in functions
        )
        return marked, len(functions & defined), -len(functions - defined)

    weighed = [(evidence(each), each) for each in exercises()]
    weighed.sort(key=lambda pair: pair[0], reverse=True)
    found = [(each, bool(marked)) for (marked, named, _), each in weighed if marked or named]
    if not found:
        return []
    main = found[0][0]

    def is_answered_too(other: Exercise, is_marked: bool) -> bool:
        answers = _attempted(notebook, other)
        stub = "".join(code_of(read_stub(other.name)))
        headings = re.findall(rf'^def (?:{"|".join(answers)})\(.*\n +""".*', stub, re.MULTILINE)
        if is_marked or any(heading in code for heading in headings):
            return bool(answers)
        # A helper may happen to bear a function's name, or stand in for one that is given.
        given = re.findall(r"\w+", code_of(read_stub(main.name))[0])
        return len(set(answers).difference(given)) > 1

    return [main.name, *(each.name for each, marked in found[1:] if is_answered_too(each, marked))]


def has_tests(notebook: Notebook) -> bool:
    """A helper file that has them is an exercise in its own right too."""
    return any(map(CHECK_CALL.search, code_of(notebook)))
