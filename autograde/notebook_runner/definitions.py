"""Defines one function of a notebook, and runs only the statements that it rests on."""

import ast
import dis
import linecache
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType
from typing import Any

from autograde.checks.references import globals_read
from autograde.checks.stubs import is_stub, parsed_without_magics
from autograde.notebook_runner.reading import Notebook

EVERYTHING = "*"


@dataclass(frozen=True, eq=False)
class Statement:
    code: CodeType
    binds: frozenset[str]
    reads: frozenset[str]
    defines: str  # the function's name, if it is a `def`


def statements_of(notebook: Notebook, file: str) -> list[Statement]:
    """Without the stubs, and without what Python would refuse to compile."""
    found = []
    for number, cell in enumerate(notebook["cells"], start=1):
        source, place = cell["source"], f"<{file}, cell {number}>"
        is_code = cell["cell_type"] == "code"
        if is_code and (tree := parsed_without_magics(source)):
            linecache.cache[place] = (len(source), None, source.splitlines(True), place)
            for node in tree.body:
                with suppress(SyntaxError):
                    found += [] if is_stub(node) else [_compiled(node, place)]
    return found


def versions_of(function: str, statements: list[Statement]) -> Iterator[dict[str, Any]]:
    """A namespace for each time that the notebook defines the function, the last one first."""
    defined = {each.defines for each in statements} - {""}
    # `inertia = inertia(X)` in a scratch cell does not undo a function.
    kept = [each for each in statements if each.defines or not each.binds & defined]
    versions = [each for each in kept if function in each.binds]
    for version in reversed(versions):
        others = set(versions) - {version}
        yield _run(_needed_for(function, [each for each in kept if each not in others]))


def _needed_for(function: str, statements: list[Statement]) -> list[Statement]:
    names = {function, EVERYTHING}
    while True:
        needed = [each for each in statements if each.binds & names]
        if names == (names := names.union(*(each.reads for each in needed))):
            return needed


def _run(statements: list[Statement]) -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    errors = []
    for statement in statements:
        try:
            exec(statement.code, namespace)
        except Exception as error:  # a scratch line, unless nothing else defines its names
            errors.append((statement, error))
    for statement, failure in errors:
        if isinstance(failure, ImportError) and statement.binds - namespace.keys() - {EVERYTHING}:
            raise failure
    return namespace


def _compiled(node: ast.stmt, place: str) -> Statement:
    code = compile(ast.Module([node], []), place, "exec", dont_inherit=True)
    binds = {each.argval for each in dis.get_instructions(code) if each.opname == "STORE_NAME"}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == EVERYTHING:
        binds.add(EVERYTHING)
    defines = node.name if isinstance(node, ast.FunctionDef) else ""
    return Statement(code, frozenset(binds), globals_read(code), defines)
