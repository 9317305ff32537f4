"""Runs other code in a solution's place."""

import ast
import re
from functools import cache, partial
from pathlib import Path

import pytest

from autograde.checks.building import build_suite
from autograde.checks.building.solution import Solution
from autograde.checks.building.suite import plan_of, planned_exercises
from autograde.checks.function_call import observe
from autograde.checks.judging import judge_task

ANSWERS = Path(__file__).parent / "answers"

each_exercise = pytest.mark.parametrize("name", planned_exercises())
suite_for = cache(build_suite)


def functions_of(name):
    return [task.function for task in plan_of(name).tasks]


def judged(suite, task, namespace):
    """Without looking at the code, which has tests of its own."""
    return judge_task(suite.exercise, task, partial(observe, namespace=namespace), lambda: False)


def judged_source(suite, task, source):
    return judged(suite, task, Solution.read(suite.exercise.name).run(**{task.function: source}))


def definitions(path):
    """(function, style, source) for each definition named function__style."""
    text = path.read_text(encoding="utf-8")
    lines = text.split("\n")  # ast.get_source_segment would split it again for each
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef):
            function, style = node.name.split("__")
            source = "\n".join(lines[node.lineno - 1 : node.end_lineno])
            yield function, style, re.sub(rf"\b{node.name}\b", function, source)


@cache
def right_answers(name):
    """{function: {style: source}}, from answers/."""
    answers = {}
    for function, style, source in definitions(ANSWERS / f"{name}.py"):
        answers.setdefault(function, {})[style] = source
    return answers


def equivalent_mutants(name):
    """The mutants that answers/ lists as still being right answers, each with its reason."""
    for node in ast.parse((ANSWERS / f"{name}.py").read_text(encoding="utf-8")).body:
        if isinstance(node, ast.Assign) and node.targets[0].id == "EQUIVALENT_MUTANTS":
            return _plain_strings(node.value, f"answers/{name}.py:{node.lineno}")
    return {}


def _plain_strings(node, place):
    entries = [*node.keys, *node.values] if isinstance(node, ast.Dict) else [None]
    if not all(isinstance(getattr(entry, "value", None), str) for entry in entries):
        pytest.fail(
            f"{place}: EQUIVALENT_MUTANTS is read without being run, so write it out as a dict of "
            "plain strings, with no names, f-strings or comprehensions.",
            pytrace=False,
        )
    return ast.literal_eval(node)
