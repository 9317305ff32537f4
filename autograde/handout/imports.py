"""Which of the package's modules some code needs, going by its import statements."""

import ast
from collections.abc import Iterable
from functools import cache

Files = dict[str, bytes]  # by path in a package


def modules_needed(names: Iterable[str], files: Files) -> Files:
    """The files of these modules, of the packages above them, and of all that they import."""
    needed: Files = {}
    pending = list(names)
    while pending:
        name = pending.pop()
        stem = name.replace(".", "/")
        for path in {f"{stem}.py", f"{stem}/__init__.py"} & files.keys() - needed.keys():
            needed[path] = files[path]
            pending += [name.rpartition(".")[0], *imported_by(files[path])]
    return needed


@cache
def imported_by(source: bytes | str) -> list[str]:
    """Dotted names, some of which are not modules but things inside them."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names
