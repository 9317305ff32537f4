import pytest

from autograde.checks.catalogue import exercises, find
from autograde.grading.sample.notebooks import code_cell, filled_in, right_answers
from autograde.grading.work_digests import work_in


@pytest.mark.parametrize("exercise", exercises(), ids=lambda exercise: exercise.name)
def test_a_stub_answers_nothing_and_the_solution_everything(exercise):
    answers = right_answers(exercise.name)
    assert work_in(filled_in(exercise.name, {})["cells"], exercise).answered == []
    solved = work_in(filled_in(exercise.name, answers)["cells"], exercise)
    assert sorted(solved.answered) == sorted(answers)


@pytest.mark.parametrize(
    ("source", "is_answer"),
    [
        ("print('hello')", False),
        ('def centre(X):\n    """An older stub."""\n    raise NotImplementedError()', False),
        ("def centre(X):\n    return X\n    raise NotImplementedError()", True),
        ("def centre(X)\n    return X", True),
        ("centre = lambda X: X", True),
    ],
)
def test_what_counts_as_an_answer_in_an_added_cell(source, is_answer):
    cells = [*filled_in("centre", {})["cells"], code_cell(source, "added")]
    assert work_in(cells, find("centre")).answered == ["centre-answer"] * is_answer
