"""Compiles a function so that it counts its steps, and stops when it runs away.

A trace function would not do: Python drops one that raises, so a bare `except` would be free.
"""

import ast
from functools import partial
from types import CodeType
from typing import Any

import numpy as np

STEP, WEIGH, NOTE = "__step__", "__weigh__", "__note__"
CALLS_ITSELF = "calls_itself"  # an attribute that `prepare` adds to each definition
NUMBERS_A_STEP = 1000
NESTING = frozenset({list, tuple})
BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
NOWHERE: dict[str, Any] = {"lineno": 1, "col_offset": 0}


class RanAway(BaseException):
    """Not an Exception, so that the learner's own handlers let it through."""


class Meter:
    def __init__(self) -> None:
        self.left = self.largest = 0

    def step(self) -> bool:
        self.left -= 1
        if self.left < 0:
            raise RanAway
        return True

    def weigh(self, value: Any) -> Any:
        """A value that doubles in every pass would fill the memory within a few steps."""
        if type(value) is np.ndarray:
            size = value.size
        elif type(value) is int:
            size = value.bit_length()
        else:
            size = _length(value, self.largest) if type(value) in NESTING else 0
        self.left -= size // NUMBERS_A_STEP
        if size > self.largest:
            self.left = -1
            raise RanAway
        return value


def _length(value: Any, most: int) -> int:
    """With what it holds. NumPy would take for ever over a list that holds itself."""
    length, waiting = 0, [value]
    for each in waiting:
        length += len(each) + 10
        if length > most:
            break
        if not NESTING.isdisjoint(map(type, each)):
            waiting += [part for part in each if type(part) in NESTING]
    return length


def call_to(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load(), **NOWHERE), list(arguments), [], **NOWHERE)


A_STEP = call_to(STEP)
_STEP_STATEMENT = ast.Expr(A_STEP, **NOWHERE)


def prepare(tree: ast.AST) -> None:
    """Meter comprehensions and note recursion once, which would take too long for every edit."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, A_STEP)
        elif isinstance(node, ast.FunctionDef):
            names = (each.id for each in ast.walk(node) if isinstance(each, ast.Name))
            vars(node)[CALLS_ITSELF] = node.name in names


def compiled(tree: ast.FunctionDef, noting: bool = False) -> CodeType:
    """With `noting`, each statement is announced, by the tree's id and its line."""
    module = ast.Module([_metered(tree, id(tree) if noting else 0, in_loop=False)], [])
    constants = compile(module, "<edited>", "exec", dont_inherit=True).co_consts
    return next(each for each in constants if getattr(each, "co_name", "") == tree.name)


def changed(node: Any, **fields: Any) -> Any:
    """A shallow copy, at a fraction of the cost of `copy.copy`."""
    kind: Any = type(node)
    new = kind.__new__(kind)
    vars(new).update(vars(node), **fields)
    return new


def _metered(node: Any, noting: int, in_loop: bool) -> Any:
    if not hasattr(node, "body") and not isinstance(node, ast.Match):
        return _weighed(node) if in_loop else node
    repeats = isinstance(node, ast.For | ast.While | ast.FunctionDef)
    in_loop = in_loop or isinstance(node, ast.For | ast.While)
    blocks: dict[str, list[ast.AST]] = {}
    for name in filter(vars(node).__contains__, BLOCKS):
        block = blocks[name] = [_STEP_STATEMENT] if repeats and name == "body" else []
        # Its arguments can then grow, as a loop's variables do.
        if name == "body" and vars(node).get(CALLS_ITSELF):
            block += map(_weighing, node.args.posonlyargs + node.args.args + node.args.kwonlyargs)
        for each in getattr(node, name):
            if noting and isinstance(each, ast.stmt):
                numbers = (ast.Constant(number, **NOWHERE) for number in (noting, each.lineno))
                block.append(ast.Expr(call_to(NOTE, *numbers), **NOWHERE))
            block.append(_metered(each, noting, in_loop))
    if blocks.get("body") == []:
        blocks["body"] = [ast.Pass(**NOWHERE)]
    return changed(node, **blocks)


def _weighing(parameter: ast.arg) -> ast.stmt:
    return ast.Expr(call_to(WEIGH, ast.Name(parameter.arg, ast.Load(), **NOWHERE)), **NOWHERE)


def _weighed(statement: ast.stmt) -> Any:
    weighed = partial(call_to, WEIGH)
    match statement:
        case ast.Assign(value=ast.Tuple(elts=parts) as value):
            parts = [part if isinstance(part, ast.Starred) else weighed(part) for part in parts]
            return changed(statement, value=changed(value, elts=parts))
        case ast.Assign(value=value) | ast.AugAssign(value=value):
            return changed(statement, value=weighed(value))
        case ast.Expr(ast.Call(func=ast.Attribute(attr="extend" | "append"), args=[value]) as call):
            return changed(statement, value=changed(call, args=[weighed(value)]))
    return statement
