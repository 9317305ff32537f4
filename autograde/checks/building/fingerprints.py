"""Digests of what code does. Comments, docstrings, layout and Python's version make no difference.

An exercise's fingerprint covers what its cases are built from, and decides when it needs releasing.
The code that only runs and reports the cases is left out: a change there calls for a regrade.
"""

import ast
import hashlib
import inspect
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path
from types import FunctionType

from autograde import datasets, paths
from autograde.caches import cache_path
from autograde.checks.building.solution import Solution
from autograde.datasets import reading

BUILT_FROM = (
    "checks/building/",
    "checks/exercises/",
    "checks/judges/",
    "checks/sample_data/",
    "given.py",
)
UNCOUNTED = {"ctx", "kind", "type_comment", "type_ignores"}


@dataclass(frozen=True)
class Code:
    digest: str
    imports: list[str]  # names that may be modules of this package


def fingerprint(name: str) -> str:
    solution = Solution.read(name)
    cells = [solution.preamble, *solution.answers.values()]
    pending = [f"autograde.checks.exercises.{name}", "autograde.checks.building.suite"]
    pending += [module for cell in cells for module in read_code(cell).imports]
    modules: dict[str, bytes] = {}
    while pending:
        module = pending.pop()
        if module not in modules and module != __name__ and (path := _file_of(module)):
            modules[module] = path.read_bytes()
            pending += read_code(modules[module]).imports
    sources: list[str | bytes] = [
        *cells,
        *sorted(modules.values(), key=lambda m: read_code(m).digest),
    ]
    loaders = {loader for source in sources for loader in _loaders(source)}
    return digest([*(read_code(each).digest for each in sources), *sorted(map(_data_set, loaders))])


def code_digest(files: Iterable[Path]) -> str:
    return digest(sorted(read_code(path.read_bytes()).digest for path in files))


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "surrogatepass")).hexdigest()[:16]


@cache
def read_code(source: str | bytes) -> Code:
    """Parsing the grader takes longer than grading ten notebooks, so it is remembered."""
    text = source.encode() if isinstance(source, str) else source
    remembered = _memory() / hashlib.sha256(text).hexdigest()
    with suppress(OSError, ValueError):
        return Code(*json.loads(remembered.read_bytes()))
    code = _parsed(source)
    with suppress(OSError):
        remembered.parent.mkdir(parents=True, exist_ok=True)
        remembered.write_bytes(json.dumps(astuple(code)).encode())
    return code


@cache
def _memory() -> Path:
    """A folder for each version of this module."""
    return cache_path("fingerprints") / digest([Path(__file__).read_text(encoding="utf-8")])


def _parsed(source: str | bytes) -> Code:
    """`ast.dump` will not do: its text changes with each version of Python."""
    words: list[str] = []
    imports: list[str] = []

    def spell(node: ast.AST) -> None:
        if isinstance(node, ast.Constant):
            words.append(ascii(node.value))
            return
        if isinstance(node, ast.ImportFrom):
            imports.extend([node.module or "", *(f"{node.module}.{a.name}" for a in node.names)])
        elif isinstance(node, ast.Import):
            imports.extend(alias.name for alias in node.names)
        words.append(type(node).__name__)
        for field in node._fields:
            value = getattr(node, field, None)
            if isinstance(value, list):
                value = [each for each in value if not _is_idle(each, node)]
            if value and field not in UNCOUNTED:
                words.append(field)
                for each in value if isinstance(value, list) else (value,):
                    spell(each) if isinstance(each, ast.AST) else words.append(str(each))
        words.append(")")

    spell(ast.parse(source))
    return Code(digest(words), [name for name in imports if name.startswith("autograde.")])


def _is_idle(node: object, parent: ast.AST) -> bool:
    """A docstring, or the empty text that some versions put into an f-string."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    return isinstance(parent, ast.JoinedStr) and isinstance(node, ast.Constant) and not node.value


def _file_of(module: str) -> Path | None:
    stem = module.removeprefix("autograde.").replace(".", "/")
    names = (name for name in (f"{stem}.py", f"{stem}/__init__.py") if name.startswith(BUILT_FROM))
    return next((path for name in names if (path := paths.PACKAGE / name).is_file()), None)


def _loaders(source: str | bytes) -> list[FunctionType]:
    imports_data = any(name.startswith(datasets.__name__) for name in read_code(source).imports)
    return datasets.loaders_used(source) if imports_data else []


def _data_set(loader: FunctionType) -> str:
    """Only its own code and files count, so that a new data set leaves every exercise as it was."""
    code = (read_code(inspect.getsource(each)).digest for each in (loader, reading))
    # Git may change a table's line endings on Windows.
    data = (path.read_bytes().replace(b"\r\n", b"\n") for path in datasets.files_of(loader))
    return digest([*code, *(hashlib.sha256(each).hexdigest() for each in data)])
