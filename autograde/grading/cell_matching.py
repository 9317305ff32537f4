"""Working out which of a submission's cells stands for which of the stub's."""

import ast
from dataclasses import dataclass, field

from autograde.checks.stubs import is_blank, parsed
from autograde.notebook_runner.reading import Cell, as_code, role
from autograde.notebook_runner.recognising import DEFINITION, implements, may_hold_code
from autograde.notebook_runner.scripts import uncommented


@dataclass
class Match:
    positions: dict[str, int] = field(default_factory=dict)  # in the submission, by the stub's id
    texts: dict[str, str] = field(default_factory=dict)  # what the student put in those cells
    added: set[int] = field(default_factory=set)  # positions to keep as the student's own cells
    edited: set[str] = field(default_factory=set)  # the course's cells that were changed
    gathered: set[str] = field(default_factory=set)  # written answers found in other cells


def match_cells(theirs: list[Cell], stub: list[Cell]) -> Match:
    match = Match()
    for cell in stub:
        if cell["id"].endswith("-answer"):
            _match_answer(cell["id"], theirs, match)
    fixed = [cell for cell in stub if not cell["id"].endswith(("-answer", "-written"))]
    _match_fixed(fixed, theirs, match)
    absorbed: set[int] = set()
    for cell in stub:
        if cell["id"].endswith("-written"):
            absorbed |= _match_written(cell, theirs, stub, match)

    taken = absorbed | set(match.positions.values())
    course_text = {_content(cell) for cell in stub if not cell["id"].endswith("-answer")}
    match.added |= {
        position
        for position, cell in enumerate(theirs)
        if position not in taken and cell["source"].strip() and _content(cell) not in course_text
    }
    return match


def prose_in(cell: Cell) -> str:
    """A text cell's source, or that of a code cell with only comments, strings or sentences."""
    source = cell["source"]
    if cell["cell_type"] != "code":
        return source
    if source.startswith("%%markdown"):
        return source.partition("\n")[2]
    if (tree := parsed(source)) is None:
        is_prose = not DEFINITION.search(source) and not source.lstrip().startswith(("%", "!"))
    else:
        is_prose = all(
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            for node in tree.body
        )
    return uncommented(source).strip() if is_prose else ""


def _content(cell: Cell) -> tuple[str, str]:
    return cell["cell_type"], cell["source"].strip()


def _match_answer(name: str, theirs: list[Cell], match: Match) -> None:
    """The cell with an attempt: a code cell if there is one, and its own for choice."""
    function, taken = name.removesuffix("-answer"), set(match.positions.values())

    def claim(position: int) -> tuple[bool, bool, bool, bool]:
        cell = theirs[position]
        is_code, source = cell["cell_type"] == "code", as_code(cell)
        defines = function in DEFINITION.findall(source)
        return implements(source, function), is_code, role(cell) == name, defines

    free = [n for n, cell in enumerate(theirs) if n not in taken and may_hold_code(cell)]
    found = [n for n in free if role(theirs[n]) == name or function in theirs[n]["source"]]
    if found := [n for n in found if any(claim(n)[2:])]:
        position = match.positions[name] = max(reversed(found), key=claim)
        match.texts[name] = as_code(theirs[position])


def _match_fixed(fixed: list[Cell], theirs: list[Cell], match: Match) -> None:
    """The course's prose and locked code: first by content, and failing that by id."""
    taken = set(match.positions.values())
    free = {position: cell for position, cell in enumerate(theirs) if position not in taken}
    contents = {position: _content(cell) for position, cell in free.items()}
    for cell in fixed:
        wanted = _content(cell)
        if (position := next((n for n in free if contents[n] == wanted), None)) is not None:
            match.positions[cell["id"]] = position
            del free[position]
    for name, kind in [(c["id"], c["cell_type"]) for c in fixed if c["id"] not in match.positions]:
        if (position := next((n for n in free if role(free[n]) == name), None)) is None:
            continue
        match.positions[name] = position
        match.edited.add(name)
        cell = free.pop(position)
        if kind == cell["cell_type"] == "markdown":
            match.texts[name] = cell["source"]
        elif cell["source"].strip():
            match.added.add(position)


def _match_written(blank: Cell, theirs: list[Cell], stub: list[Cell], match: Match) -> set[int]:
    """Find a written answer, and return the positions of the cells that it replaces."""
    name, taken = blank["id"], set(match.positions.values())

    def is_answer(position: int) -> bool:
        return not is_blank(theirs[position]["source"], blank["source"])

    own = [n for n, cell in enumerate(theirs) if role(cell) == name and n not in taken]
    parts = [n for n in own if is_answer(n)]
    nearby = [
        n
        for n in _between_landmarks(name, len(theirs), stub, match)
        if prose_in(theirs[n]) and not role(theirs[n]).endswith("-written")
    ]
    # An edited question holds the answer only if the box does not.
    parts = sorted(parts + [n for n in nearby if is_answer(n) and not (parts and n in taken)])
    own = own or [n for n in nearby if n not in taken][:1]
    if parts:
        texts = (prose_in(theirs[n]) or theirs[n]["source"] for n in parts)
        match.texts[name] = "\n\n".join(dict.fromkeys(texts))
        if len(parts) > 1 or parts[0] not in own:
            match.gathered.add(name)
    if own:
        match.positions[name] = own[0]
    return {*own, *parts}


def _between_landmarks(name: str, end: int, stub: list[Cell], match: Match) -> range:
    """The submission's positions between the unchanged cells on either side of the stub's cell."""
    ids = [cell["id"] for cell in stub]
    landmarks = match.positions.keys() - match.edited
    before = [match.positions[each] for each in ids[: ids.index(name)] if each in landmarks]
    after = [match.positions[each] for each in ids[ids.index(name) + 1 :] if each in landmarks]
    start = before[-1] + 1 if before else 0
    return range(start, min((n for n in after if n >= start), default=end))
