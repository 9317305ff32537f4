"""The student's own version of each function, whatever its name has been used for since."""

import ast
import builtins
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

from autograde.checks.libraries import is_ready_made
from autograde.checks.model import Exercise
from autograde.checks.references import globals_read
from autograde.checks.stubs import is_stub
from autograde.notebook_runner.worker.protocol import DATA, UNDEFINED, Uses


class OwnFunctions:
    def __init__(self, exercise: Exercise, namespace: dict[str, Any]) -> None:
        self._exercise, self._namespace = exercise, namespace
        self._answers: dict[str, Any] = {}
        self._seen: dict[str, Any] = {}
        self._numbered: dict[int, tuple[int, Any]] = {}  # keeps each alive, so that ids are unique
        self._reported: dict[str, Uses] = {}

    def look_after(self, statement: ast.stmt) -> None:
        """Neither a stub, nor `inertia = inertia(X)`, nor importing SciPy's, undoes an answer."""
        for name in self._exercise.points:
            value = self._namespace.get(name)
            if value is not self._seen.get(name):
                self._seen[name] = value
                # In the book's page, whatever comes from a library is a callable module.
                ready_made = isinstance(value, ModuleType) or is_ready_made(value, self._exercise)
                if callable(value) and not ready_made and not is_stub(statement):
                    self._answers[name] = value

    @property
    def replaced(self) -> list[str]:
        return [n for n, answer in self._answers.items() if self._namespace.get(n) is not answer]

    @contextmanager
    def in_place(self, working: Mapping[str, str]) -> Iterator[None]:
        """Only while they are judged, so that the cells see what they would see in Jupyter."""
        namespace, replaced = self._namespace, [*self.replaced, *working]
        others = {name: namespace[name] for name in replaced if name in namespace}
        namespace.update(self._answers)
        namespace.update({name: _defined_by(code, name) for name, code in working.items()})
        try:
            yield
        finally:
            for name in replaced:
                namespace.pop(name, None)
            namespace.update(others)

    def changed_uses(self) -> dict[str, Uses]:
        before, self._reported = self._reported, {n: self._uses(n) for n in self._exercise.points}
        return {name: uses for name, uses in self._reported.items() if uses != before.get(name)}

    def _uses(self, function: str) -> Uses:
        uses: Uses = {}
        pending = [function]
        while pending:
            name = pending.pop()
            scope = self._answers if name in self._exercise.points else self._namespace
            value = scope.get(name)
            if name in uses or isinstance(value, ModuleType):
                continue
            if callable(value):
                unseen = len(self._numbered) + 1, value
                uses[name], _ = self._numbered.setdefault(id(value), unseen)
                pending += self._globals_of(value)
            elif name in scope or name not in vars(builtins):
                uses[name] = DATA if name in scope else UNDEFINED
        return uses

    def _globals_of(self, value: Any) -> Iterator[str]:
        """Of a function of the notebook's, the methods of a class, or what a decorator wraps."""
        for part in (value, *getattr(value, "__dict__", {}).values()):
            if isinstance(part, FunctionType) and part.__globals__ is self._namespace:
                yield from globals_read(part.__code__)


@cache
def _defined_by(code: str, function: str) -> Any:
    """In a namespace of its own, so that no message quotes its lines and no cell can break it."""
    namespace: dict[str, Any] = {"__name__": "working"}
    exec(compile(code, "<working>", "exec"), namespace)
    return namespace[function]
