"""What can be compared in a function: its steps, and how they were written down."""

import ast
import keyword
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from autograde.checks.stubs import is_stub, parsed, parsed_without_magics
from autograde.grading.copying.flow import IMPORTED, Flow
from autograde.grading.copying.operations import leading_to
from autograde.notebook_runner.cells import Cell, in_pieces

# A trait is a string, whose first character tells its kind.
# A group is the steps that share a statement, and a statement is its text with the names hidden.
STEP, GROUP, STATEMENT, NAME, COMMENT, MARKER = "=&;$#!"
BEGIN_SOLUTION = "BEGIN SOLUTION"
FEWEST_WORDS = 5  # in a comment that two people would not both write
LONGEST_LINE = 240  # characters

REMARK = re.compile(r"""(?:"[^"]*"|'[^']*'|[^#"'])*+(#.*)""")
TOKEN = re.compile(r"\.\w+|\w+\(|\w+|[^\w\s(),]")
WORD = re.compile(r"[^\W\d]{2,}")


@dataclass(frozen=True)
class Answer:
    """A function and the helpers that it calls, without their docstrings."""

    lines: list[tuple[str, list[str]]]  # each line's text and traits
    length: int  # in lines of code, apart from the `def`
    bug: str = ""  # a digest of its wrong results, unless a listed mistake explains them

    @cached_property
    def traits(self) -> frozenset[str]:
        return frozenset(trait for _, traits in self.lines for trait in traits)

    @cached_property
    def steps(self) -> frozenset[str]:
        return of_kind(STEP, self.traits)

    @cached_property
    def statements(self) -> frozenset[str]:
        return of_kind(STATEMENT, self.traits)


def of_kind(kind: str, traits: Iterable[str]) -> frozenset[str]:
    return frozenset(trait for trait in traits if trait[0] == kind)


class Program:
    """Cells of code, in which a later definition replaces an earlier one."""

    def __init__(self, course: Collection[str], cells: Iterable[str] = ()) -> None:
        self._course = course
        self._definitions: dict[str, ast.stmt] = {}
        self._lines: dict[ast.stmt, list[str]] = {}
        for cell in cells:
            self.add(cell)

    def add(self, cell: str, is_module: bool = False) -> None:
        for statement, lines in _statements(cell):
            self._lines[statement] = lines
            for name in _names_bound(statement):
                self._definitions[name] = statement
                if is_module:
                    self._definitions[IMPORTED + name] = statement

    def answer(self, function: str) -> Answer | None:
        """None if it is not attempted. Raises TooLong or RecursionError on monstrous code."""
        if function not in self._definitions:
            return None
        flow = Flow(self._definitions, self._course)
        steps: dict[ast.stmt | None, list[str]] = {}
        for step in leading_to(flow.result_of(function)):
            steps.setdefault(step.statement, []).append(STEP + step.wording)
        lines: list[tuple[str, list[str]]] = []
        length = 0
        for definition in dict.fromkeys(flow.used):
            if not isinstance(definition, ast.Import | ast.ImportFrom):
                own = _described(definition, self._lines[definition], steps, flow.origins)
                length += sum(text.lstrip()[:1] not in "#" for text, _ in own) - 1
                lines += [("", []), *own] if lines else own
        answer = Answer(lines, length)
        return answer if answer.steps else None


@lru_cache(maxsize=256)
def _statements(cell: str) -> list[tuple[ast.stmt, list[str]]]:
    """Each with the lines that it was read from. A syntax error costs only its own statement."""
    cell = cell.replace("\r\n", "\n").replace("\r", "\n")
    trees = [(parsed(cell), cell)]
    if trees[0][0] is None:
        pieces = (piece.source for piece in in_pieces(Cell(0, cell)))
        trees = [(parsed_without_magics(each), each) for each in pieces]
    split = ((tree.body, text.split("\n")) for tree, text in trees if tree)
    return [(statement, lines) for body, lines in split for statement in _unwrapped(body)]


def _unwrapped(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for each in body:
        yield from _unwrapped(each.body) if isinstance(each, ast.If | ast.Try) else [each]


def _names_bound(statement: ast.stmt) -> Iterator[str]:
    match statement:
        case ast.FunctionDef(name) if not is_stub(statement):
            yield name
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            yield name
        case ast.ImportFrom(_, aliases):
            yield from (alias.asname for alias in aliases if alias.asname)


def _described(
    definition: ast.stmt,
    source: list[str],
    steps: dict[ast.stmt | None, list[str]],
    origins: dict[str, str],
) -> list[tuple[str, list[str]]]:
    code, lines = {}, {}
    for number in range(definition.lineno, (definition.end_lineno or 0) + 1):
        text = source[number - 1][:LONGEST_LINE]
        remark = REMARK.match(text) if "#" in text else None
        code[number] = text[: remark.start(1)] if remark else text
        lines[number] = text, [*_remarked(remark[1])] if remark else []
    pending = [definition]
    while pending:
        statement = pending.pop()
        inner = [each for part in ("body", "orelse") for each in getattr(statement, part, ())]
        pending += inner
        first, last = statement.lineno, inner[0].lineno - 1 if inner else statement.end_lineno
        span = range(first, max(first, last or 0) + 1)
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            lines |= dict.fromkeys(span[1:], ("", [])) | {first: ("", lines[first][1])}
        elif own := steps.get(statement):
            tokens = TOKEN.findall(" ".join(code[number] for number in span))
            names = [NAME + each for each in tokens if each in origins and len(each) > 2]
            shape = " ".join(origins.get(each) or _anonymous(each) for each in tokens)
            written = GROUP + "".join(sorted(set(own))), STATEMENT + shape
            lines[first][1].extend(sorted({*own, *names, *(t[:LONGEST_LINE] for t in written)}))
    return [line for line in lines.values() if line[0].strip() or line[1]]


def _anonymous(token: str) -> str:
    """A module may be imported under any name."""
    return "_" if token.isidentifier() and not keyword.iskeyword(token) else token


def _remarked(comment: str) -> Iterator[str]:
    if BEGIN_SOLUTION in comment:
        yield MARKER
    elif len(words := WORD.findall(comment.lower())) >= FEWEST_WORDS:
        yield COMMENT + " ".join(words)
