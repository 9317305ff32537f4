"""What a learner's function can get hold of, followed through their helpers and containers."""

import gc
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from opcode import EXTENDED_ARG, opmap
from types import CodeType, FunctionType, ModuleType
from typing import Any

from autograde.checks.packages import NUMERICAL, is_installed, package_of

MOST_OBJECTS = 2_000
MOST_PARTS = 100  # of one container
# The instructions that read a global, with the bits of their argument that are not its index.
FLAG_BITS = {opmap["LOAD_GLOBAL"]: 1, opmap["LOAD_NAME"]: 0}

Holder = dict[Any, Any] | None
Reference = tuple[Holder, Any, Any]  # a value, after its dictionary and key if it has them


def references(function: object) -> list[Reference]:
    found: list[Reference] = [(None, None, function)]
    named = [frozenset[str]()]  # by the function that led to each
    opened: set[tuple[int, frozenset[str]]] = set()
    for (_, _, value), names in zip(islice(found, MOST_OBJECTS), named, strict=False):
        if isinstance(value, FunctionType):
            names = _names_in(value.__code__)
        if (id(value), names) not in opened:
            opened.add((id(value), names))
            parts = list(_parts(value, names))
            found += parts
            named += [names] * len(parts)
    return found


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


@lru_cache(maxsize=256)
def globals_read(code: CodeType) -> frozenset[str]:
    """Read from the bytes, since `dis` would take longer than running a notebook."""
    names, high = set(), 0
    for each in nested_code(code):
        for operation, low in zip(each.co_code[::2], each.co_code[1::2], strict=True):
            if operation in FLAG_BITS:
                names.add(each.co_names[(high | low) >> FLAG_BITS[operation]])
            high = (high | low) << 8 if operation == EXTENDED_ARG else 0
    return frozenset(names)


@lru_cache(maxsize=256)
def _names_in(code: CodeType) -> frozenset[str]:
    """Strings too, for the sake of `getattr`, `import_module` and `eval`."""
    words = (word for each in nested_code(code) for word in (*each.co_names, *each.co_consts))
    names = frozenset(word for word in words if isinstance(word, str))
    evaluated = re.findall(r"\w+", " ".join(names)) if names & {"eval", "exec"} else ()
    return names.union(evaluated)


def _parts(value: object, names: frozenset[str]) -> Iterator[Reference]:
    if isinstance(value, FunctionType):
        captured = (value.__closure__, value.__defaults__, value.__kwdefaults__)
        yield from ((None, None, part) for part in captured if part)
        if _is_open(value.__module__, value.__code__.co_filename):
            yield from _named(value.__globals__, names)
            yield from ((None, None, sys.modules[name]) for name in names if name in sys.modules)
    elif isinstance(value, ModuleType):
        file = vars(value).get("__file__") or ""
        if package_of(value.__name__) in NUMERICAL or _is_open(value.__name__, file):
            yield from _named(vars(value), names)
    elif isinstance(value, dict):
        yield from ((value, key, part) for key, part in islice(value.items(), MOST_PARTS))
    elif isinstance(value, list | tuple | set):
        yield from ((None, None, part) for part in islice(value, MOST_PARTS))
    elif isinstance(value, type):
        if value.__module__ == "__main__":
            yield from ((None, None, part) for part in (*vars(value).values(), *value.__bases__))
    elif package_of(type(value).__module__) not in NUMERICAL:
        yield from ((None, None, part) for part in gc.get_referents(value)[:MOST_PARTS])


def _is_open(module: str, file: str) -> bool:
    """The learner's own code, and what the course gives them."""
    if package_of(module) == "autograde":
        return module in ("autograde", "autograde.given")
    return bool(file) and not is_installed(file)


def _named(scope: dict[str, Any], names: frozenset[str]) -> Iterator[Reference]:
    return ((scope, name, scope[name]) for name in names if name in scope)
