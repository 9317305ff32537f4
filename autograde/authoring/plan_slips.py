"""What can be wrong with an exercise's checks and properties without raising anything."""

import inspect
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any, get_args

import numpy as np

from autograde.authoring.error_messages import in_check
from autograde.authoring.files import Slip, companions, shown
from autograde.authoring.places import in_checks, in_file, in_task
from autograde.checks import exercises, properties
from autograde.checks.building.plans import CheckPlan, Example, ExercisePlan, Mistake, TaskPlan
from autograde.checks.building.solution import Solution, load_solution
from autograde.checks.building.suite import plan_of, planned_exercises
from autograde.checks.explaining.broken_properties import broken_property
from autograde.checks.faults import Trial
from autograde.checks.function_call import observe
from autograde.checks.model import Level, Role, Suite
from autograde.paths import chapter_path


def plan_slips(name: str) -> Iterator[Slip]:
    """Like the others here, it may be followed only as far as its first slip."""
    plan = getattr(import_module(f"{exercises.__name__}.{name}"), "PLAN", None)
    if not isinstance(plan, ExercisePlan):
        yield Slip(in_checks(name, "ExercisePlan("), "It must set `PLAN = ExercisePlan(...)`.")
        return
    demands = {
        "level": (plan.level in get_args(Level), f"one of {', '.join(get_args(Level))}"),
        "minutes": (_is_count(plan.minutes), "a whole number above 0"),
        "step": (_is_count(plan.step), "a whole number above 0"),
        "chapter": (
            _is_count(plan.chapter) and chapter_path(plan.chapter),
            f"the number of a chapter in book/, and {plan.chapter!r} is not",
        ),
        "tasks": (plan.tasks and _are_all(plan.tasks, TaskPlan), "a list of TaskPlans"),
        "written_points": (
            all(
                key.endswith("-written") and _is_count(n) for key, n in plan.written_points.items()
            ),
            'whole points by names that end in -written, as in {"choice-written": 4}',
        ),
    }
    for field, (is_met, wanted) in demands.items():
        if not is_met:
            yield Slip(in_checks(name, "ExercisePlan(", field), f"`{field}` must be {wanted}.")
    functions = [task.function for task in plan.tasks]
    for function in _repeated(functions):
        yield Slip(in_task(name, function), f"`{function}` has two TaskPlans. Keep one.")
    for number, task in enumerate(plan.tasks):
        for landmark, problem in _task_problems(task, functions[:number]):
            yield Slip(in_task(name, task.function, landmark), problem)
    yield from clashes(name)


def _task_problems(task: TaskPlan, earlier: list[str]) -> Iterator[tuple[str, str]]:
    if not (isinstance(task.reread, str) and callable(task.checks)):
        yield "", "A TaskPlan begins with a name, a heading, a function of checks and mistakes."
    if not _are_all(task.mistakes, Mistake):
        yield "", "The mistakes must be a list of Mistakes."
    for mistake in _repeated(each.name for each in task.mistakes):
        yield "", f"`{task.function}` has two mistakes called {mistake!r}. Rename one."
    for field, allowed in (("uses", earlier), ("draws", get_args(Role))):
        if isinstance(listed := getattr(task, field), str):
            yield field, f'`{field}` must be a tuple. Add a comma: ("{listed}",).'
        for each in listed:
            if each not in allowed:
                choices = ", ".join(allowed) or "none, as this is the first function"
                yield field, f"`{field}` names {each!r}. It may name: {choices}."


def clashes(name: str) -> Iterator[Slip]:
    plan, others = plan_of(name), {}
    for other in set(planned_exercises()) - {name}:
        with suppress(Exception):  # its own release says what is wrong with it
            theirs = plan_of(other)
            others[other] = theirs.chapter, theirs.step, {task.function for task in theirs.tasks}
    for other, (chapter, step, functions) in sorted(others.items()):
        if (chapter, step) == (plan.chapter, plan.step):
            free = 1 + max(s for c, s, _ in others.values() if c == chapter and _is_count(s))
            yield Slip(
                in_checks(name, "ExercisePlan(", "step"),
                f"{name} and {other} are both step {step} of chapter {chapter}. Steps order a "
                f"chapter's exercises, so give one of them step={free}.",
            )
        for function in sorted(functions & {task.function for task in plan.tasks}):
            yield Slip(
                in_task(name, function),
                f"{name} and {other} both have a function `{function}`. Rename the newer one.",
            )


def example_slips(name: str) -> Iterator[Slip]:
    load_solution.cache_clear()
    solution = load_solution(name)
    for task in plan_of(name).tasks:
        checks = task.checks(np.random.default_rng(0), solution)
        if not (checks and _are_all(checks, CheckPlan)):
            maker = getattr(task.checks, "__name__", "")
            yield Slip(in_checks(name, f"def {maker}("), "It must return a list of CheckPlans.")
        signature = inspect.signature(getattr(solution, task.function))
        for check in checks:
            if check.name in _repeated(each.name for each in checks):
                problem = f"`{task.function}` has two checks called {check.name!r}. Rename one."
                yield Slip(in_check(name, task, check), problem)
            for problem in _check_problems(check, task.function, signature):
                yield Slip(in_check(name, task, check), problem)


def _check_problems(check: CheckPlan, function: str, signature: inspect.Signature) -> Iterator[str]:
    if not _is_count(check.points):
        yield f"The points of {check.name!r} must be a whole number above 0."
    if not (check.examples and _are_all(check.examples, Example)):
        yield f"{check.name!r} needs a list of one or more Examples, in square brackets."
    for number, example in enumerate(check.examples, 1):
        try:
            signature.bind(*example.arguments, **example.keywords)
        except TypeError as error:
            yield (
                f"Example {number} of {check.name!r} does not fit `{function}{signature}`: "
                f"{error}. Give it the arguments of one call."
            )


def property_slips(suite: Suite) -> Iterator[Slip]:
    """A faulty property would show only when a learner's answer is wrong, so each is run now."""
    name = suite.exercise.name
    path, namespace = companions(name)["properties"], Solution.read(name).run()
    if not path.exists():
        yield Slip(shown(path), "It is missing. Write it, with centre.py beside it as a model.")
    listed = import_module(f"{properties.__name__}.{name}")
    for task in suite.tasks:
        if not hasattr(listed, task.function):
            continue
        place = in_file(path, f"def {task.function}(")
        parameters = inspect.signature(getattr(listed, task.function)).parameters
        for case in (case for check in task.checks for case in check.cases):
            passed = {"got", "right", *case.call.arguments, *case.call.keywords}
            for key, parameter in parameters.items():
                if key not in passed and parameter.default is parameter.empty:
                    yield Slip(
                        place,
                        f"An example passes no `{key}`. A property takes `got`, `right` and the "
                        "function's own arguments, with a default for any that may be left out.",
                    )
            with np.errstate(all="ignore"):
                broken = broken_property(name, Trial(case, observe(case.call, namespace), None))
            if broken:
                yield Slip(
                    in_file(path, f"def {task.function}(", f'"{broken.key}"'),
                    f"The solution itself breaks the property {broken.key!r}: {broken.text} "
                    f"{broken.witness}\nMend the property, or the solution.",
                )


def _is_count(value: Any) -> bool:
    return isinstance(value, int) and value > 0


def _are_all(values: Any, kind: type) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(each, kind) for each in values)


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
