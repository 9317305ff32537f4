"""Answers that the checks were not written from, whose mistakes have to be searched for."""

from functools import cache

from tests.exercises.wrong_answers import attempts
from tests.grading.copying import measuring


def reword(notebook, rng):
    """As often right as in the sample class, but with nothing from a hint or a listed mistake."""
    skill = rng.betavariate(5, 2)
    for cell in notebook["cells"]:
        if cell["id"].endswith("-answer"):
            right, wrong = _answers(cell["id"].removesuffix("-answer"))
            cell["source"] = f"# draft {rng.randrange(10**6)}\n"
            cell["source"] += rng.choice(right if rng.random() < skill else wrong)


@cache
def _answers(function):
    students = _students()[measuring.OWNERS[function]]
    right = [sources[function] for sources, _ in students if function in sources]
    return right, [each.source for each in attempts() if each.function == function]


@cache
def _students():
    return measuring.students_in(measuring.INDEPENDENT)
