"""Tells a stub, of this release or an earlier one, from an attempt."""

import ast
import re
import warnings

MAGIC = re.compile(r"^([ \t]*)(?:%[%a-z]|!(?!=)).*", re.MULTILINE)


def is_stub(node: ast.AST) -> bool:
    """Whether this defines a function that has no code of the learner's in it."""
    if not isinstance(node, ast.FunctionDef):
        return False
    body = node.body[1:] if ast.get_docstring(node) else node.body
    return all(isinstance(statement, ast.Raise | ast.Pass) for statement in body)


def is_blank(text: str, placeholder: str) -> bool:
    """Whether a written answer has no words of the learner's in it."""
    return text.strip() in ("", placeholder.strip())


def parsed(source: str) -> ast.Module | None:
    """None if the source is not plain, valid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def parsed_without_magics(source: str) -> ast.Module | None:
    """A line that only IPython could run is read as `pass`."""
    return parsed(source) or parsed(MAGIC.sub(r"\1pass", source))


def is_attempt_at(source: str, line: int) -> bool:
    """Whether the line lies in a function that is more than a stub."""
    tree = parsed(source)
    return any(
        not is_stub(node) and node.lineno <= line <= (node.end_lineno or 0)
        for node in (tree.body if tree else ())
        if isinstance(node, ast.FunctionDef)
    )
