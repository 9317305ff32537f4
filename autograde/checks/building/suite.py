"""Turns an exercise's plan into cases, by running its solution and its known mistakes."""

import hashlib
import importlib
import inspect
import pkgutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from autograde.checks import exercises
from autograde.checks.building.fingerprints import fingerprint
from autograde.checks.building.plans import Example, ExercisePlan, MakeJudge, TaskPlan
from autograde.checks.building.solution import Solution
from autograde.checks.building.stale_mistakes import require_fit
from autograde.checks.catalogue import public_suite
from autograde.checks.faults import ODD_VALUE, find_fault, value_fault
from autograde.checks.formatting import show
from autograde.checks.function_call import observe
from autograde.checks.judges.values import Resembles
from autograde.checks.model import (
    Call,
    Case,
    Check,
    Exercise,
    Judge,
    Rng,
    Suite,
    Symptom,
    Task,
    Unit,
)
from autograde.errors import CourseError

PUBLIC_SEED = 0
MOST_DRAWS = 25

Namespace = dict[str, Any]


def planned_exercises() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(exercises.__path__)]


def plan_of(name: str) -> ExercisePlan:
    return _module(name).PLAN


def mistake_sources(name: str) -> dict[str, dict[str, str]]:
    """The answer cell that each known mistake would leave, by function and then by mistake."""
    solution = Solution.read(name)
    return {
        task.function: {m.name: m.source(solution, task.function) for m in task.mistakes}
        for task in plan_of(name).tasks
    }


def build_suite(name: str, seed: int, *, with_mistakes: bool = True) -> Suite:
    plans = plan_of(name).tasks
    return suite_of(name, seed, [build_task(name, each, seed, with_mistakes) for each in plans])


def build_task(name: str, task: TaskPlan, seed: int, with_mistakes: bool = True) -> Task:
    """One function's checks, which do not depend on those of the others."""
    solution, mistakes = Solution.read(name), task.mistakes if with_mistakes else ()
    wrong = {
        mistake.name: solution.run(**{task.function: mistake.source(solution, task.function)})
        for mistake in mistakes
    }
    # Hashed, so that the cases shown in feedback say nothing about the seed.
    digest = hashlib.sha256(f"{seed} {name} {task.function}".encode()).digest()
    rng = np.random.default_rng(int.from_bytes(digest))
    model = _public_checks(name, task.function) if wrong and seed != PUBLIC_SEED else {}
    checks = _build_checks(task, rng, solution.run(), wrong, model)
    for mistake in mistakes if seed == PUBLIC_SEED else ():
        require_fit(mistake, task.function, wrong[mistake.name], checks)
    return Task(
        task.function,
        task.reread,
        checks,
        {mistake.name: mistake.diagnosis for mistake in task.mistakes},
        _all_used(plan_of(name), task.function),
        task.cpu_seconds,
        task.first_is_gate,
        task.draws,
    )


def suite_of(name: str, seed: int, tasks: Sequence[Task]) -> Suite:
    plan, solution = plan_of(name), Solution.read(name)
    exercise = Exercise(
        name=name,
        title=plan.title,
        level=plan.level,
        minutes=plan.minutes,
        chapter=plan.chapter,
        step=plan.step,
        points={task.function: task.points for task in tasks},
        written_points=plan.written_points,
        from_scratch=plan.from_scratch,
        fingerprint=fingerprint(name),
    )
    helpers = {name for task in tasks for name in task.uses if seed != PUBLIC_SEED}
    working = {name: solution.code_for([*_all_used(plan, name), name]) for name in sorted(helpers)}
    return Suite(exercise, tuple(tasks), working)


def _all_used(plan: ExercisePlan, function: str) -> tuple[str, ...]:
    """What a function uses, and what those use in turn, in the notebook's order."""
    used = {function}
    for task in reversed(plan.tasks):
        used.update(task.uses if task.function in used else ())
    return tuple(task.function for task in plan.tasks if task.function in used - {function})


def _module(name: str) -> ModuleType:
    return importlib.import_module(f"{exercises.__name__}.{name}")


def _public_checks(name: str, function: str) -> dict[str, Check]:
    tasks = (task for task in public_suite(name).tasks if task.function == function)
    return {check.name: check for task in tasks for check in task.checks}


def _build_checks(
    plan: TaskPlan,
    rng: np.random.Generator,
    right: Namespace,
    wrong: dict[str, Namespace],
    model: dict[str, Check],
) -> tuple[Check, ...]:
    """Redraw each check until it catches the same mistakes as its namesake in `model`.

    Otherwise a mistake could pass by luck on one seed, and the grade would differ from the score
    that the learner saw.
    """
    checks: dict[str, Check] = {}
    unsettled: set[str] = set()
    for _ in range(MOST_DRAWS):
        for drawn in plan.checks(rng, SimpleNamespace(**right)):
            if drawn.name not in checks or drawn.name in unsettled:
                cases = (_build_case(plan, example, right, wrong) for example in drawn.examples)
                checks[drawn.name] = Check(drawn.name, drawn.points, tuple(cases))
        unsettled = {n for n in checks if n in model and _caught(checks[n]) != _caught(model[n])}
        if not unsettled:
            break
    return tuple(checks.values())


def _caught(check: Check) -> set[str]:
    return {mistake for case in check.cases for mistake in case.symptoms}


def _build_case(
    plan: TaskPlan, example: Example, right: Namespace, wrong: dict[str, Namespace]
) -> Case:
    names = inspect.signature(right[plan.function]).parameters
    count: Unit | None = "lines" if example.max_lines else "bytes" if example.max_bytes else None
    arguments = dict(zip(names, example.arguments, strict=False))
    call = Call(
        plan.function, arguments, example.keywords, count, example.watch, example.watch_results
    )
    judge = example.judge or plan.judge
    make_judge = None if isinstance(judge, Judge) else judge
    case = Case(
        call,
        judge if isinstance(judge, Judge) else judge(_right_value(call, right)),
        limit=example.max_lines or example.max_bytes,
        note=example.note,
        exact=make_judge is not None or not any(isinstance(a, Rng) for a in example.arguments),
        noisy=example.noisy,
        kind=example.kind,
        workings=_workings(call, right, plan.workings),
    )
    symptoms = {name: Symptom("value", like) for name, like in example.lookalikes.items()}
    for name, namespace in wrong.items():
        if name not in symptoms and (symptom := _symptom(case, namespace, make_judge)):
            symptoms[name] = symptom
    return replace(case, symptoms=symptoms)


def _right_value(call: Call, right: Namespace) -> Any:
    outcome = observe(replace(call, count=None), right)
    if outcome.ending != "returned":
        raise CourseError(
            f"The solution of {call.function} failed: {outcome.detail} {outcome.where}"
        )
    return outcome.value


def _workings(call: Call, right: Namespace, symbols: Mapping[str, str]) -> str:
    if not symbols:
        return ""
    function, variables = right[call.function], dict[str, Any]()

    def note_variables(frame: FrameType, event: str, _: Any) -> None:
        if event == "return" and frame.f_code is function.__code__:
            variables.update(frame.f_locals)

    previous = sys.getprofile()
    sys.setprofile(note_variables)
    try:
        function(*call.arguments.values(), **call.keywords)
    finally:
        sys.setprofile(previous)
    known = {symbol: variables[name] for symbol, name in symbols.items() if name in variables}
    return ", ".join(f"{symbol} = {show(np.round(value, 4))}" for symbol, value in known.items())


def _symptom(case: Case, namespace: Namespace, make_judge: MakeJudge | None) -> Symptom | None:
    outcome = observe(case.call, namespace)
    fault = find_fault(case, outcome)
    if fault is None:
        return None
    if fault.kind == "cost":
        return Symptom("cost")
    if fault.kind != "value" or make_judge is None:
        return Symptom(fault.kind, fault.problem, fault.reason.key if fault.reason else "")
    try:
        # The task's own kind of judge knows which differences, such as signs, do not matter.
        like = make_judge(outcome.value)
    except ODD_VALUE:
        like = None
    if like is None or value_fault(like, outcome.value):
        like = Resembles(outcome.value)
    return Symptom("value", like)
