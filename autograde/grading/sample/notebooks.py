"""Made-up students' notebooks: the third hints filled in, with known mistakes at random."""

import json
import re
from collections.abc import Mapping
from functools import cache
from random import Random

from autograde import paths
from autograde.checks.building.plans import Mistake
from autograde.checks.building.solution import Solution
from autograde.checks.building.suite import plan_of
from autograde.grading.copying.published import ordinary_answers
from autograde.grading.copying.traits import WORD
from autograde.grading.copying.weighing import FEWEST_LINES
from autograde.grading.work_digests import source_of
from autograde.notebook_runner.reading import Cell, Notebook

GIVES_UP = 0.15  # the share of unsolved functions that are left as stubs
EXPERIMENTS = 0.2  # the share of notebooks with a scratch cell
WRITTEN_ANSWER = "A placeholder for a written answer. Give it any mark."


def filled_in(exercise: str, answers: Mapping[str, str]) -> Notebook:
    """The exercise's stub, with new sources for the cells named."""
    notebook = json.loads(paths.stub_path(exercise).read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["id"], source_of(cell))
    return notebook


def right_answers(exercise: str) -> dict[str, str]:
    """By cell, with a placeholder for each written answer."""
    written = [c["id"] for c in filled_in(exercise, {})["cells"] if c["id"].endswith("-written")]
    code = {f"{name}-answer": source for name, source in Solution.read(exercise).answers.items()}
    return code | dict.fromkeys(written, WRITTEN_ANSWER)


@cache
def ordinary(exercise: str, kind: str) -> dict[str, str]:
    """By cell, the "hinted" or "unhinted" answers, under the stub's docstrings."""
    solution, sources = Solution.read(exercise), ordinary_answers(kind)
    return {
        f"{name}-answer": solution.with_body(name, sources[name].partition("\n")[2] + "\n")
        for name in solution.answers
        if name in sources
    }


def attempt(exercise: str, skill: float, rng: Random) -> Notebook:
    """Each function is right with probability `skill`. No two attempts have the same code."""
    answers = right_answers(exercise) | ordinary(exercise, "hinted")
    stubs = {cell["id"]: cell["source"] for cell in filled_in(exercise, {})["cells"]}
    for function, mistakes in _mistakes(exercise).items():
        cell = f"{function}-answer"
        if rng.random() > skill:
            answers[cell] = _wrong_answer(mistakes, rng) or stubs[cell]
        answers[cell] = _personalised(answers[cell], rng)
    notebook = filled_in(exercise, answers)
    if rng.random() < EXPERIMENTS:
        notebook["cells"].append(code_cell("np.arange(6).reshape(3, 2).mean(axis=0)", "scratch"))
    return notebook


def code_cell(source: str, cell_id: str) -> Cell:
    empty: Cell = {"execution_count": None, "metadata": {}, "outputs": []}
    return {"cell_type": "code", "id": cell_id, "source": source, **empty}


@cache
def _mistakes(exercise: str) -> dict[str, list[str]]:
    """A long function's mistakes are put into the hint, or its author would seem to have copied."""
    solution, found = Solution.read(exercise), {}
    for task in plan_of(exercise).tasks:
        name, base = task.function, solution
        own = ordinary(exercise, "hinted").get(f"{name}-answer")
        if own and solution.bodies[name].count("\n") >= FEWEST_LINES:
            body = own.partition(solution.with_body(name, ""))[2]
            base = Solution("", {name: own}, {name: body})
        fitting = (m for m in task.mistakes if _fits(m, base.bodies[name], solution.bodies[name]))
        found[name] = [mistake.source(base, name) for mistake in fitting]
    return found


def _fits(mistake: Mistake, body: str, solution: str) -> bool:
    """A swap must not bring in a variable that only the solution has."""
    lacking = set(WORD.findall(solution)) - set(WORD.findall(body))
    return all(
        body.count(old) == 1 and lacking.isdisjoint(WORD.findall(new))
        for old, new in mistake.swap.items()
    )


def _wrong_answer(mistakes: list[str], rng: Random) -> str | None:
    if not mistakes or rng.random() < GIVES_UP:
        return None
    # As in a real class, a few mistakes account for most.
    return rng.choices(mistakes, [1 / rank**1.5 for rank in range(1, len(mistakes) + 1)])[0]


def _personalised(source: str, rng: Random) -> str:
    uncommented = re.sub(r"^ *# .*\n|  # .*", "", source, flags=re.MULTILINE)
    return f"# draft {rng.randrange(10**6)}\n{uncommented}"
