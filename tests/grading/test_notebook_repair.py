import copy
import json

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.utils import determine_grade, is_grade

from autograde.checks.catalogue import exercises, find
from autograde.checks.results import CheckResult, Failure, TaskResult
from autograde.grading.cell_matching import match_cells
from autograde.grading.notebook_repair import repair, results_in, with_results
from autograde.notebook_runner.reading import code_of
from autograde.paths import solution_path
from tests.notebook_runner.notebooks import (
    CENTRE,
    CENTRE_NEW,
    cell,
    code,
    markdown,
    position,
    read,
    stub,
    submission,
)

CHECK = 'check("centre", "centre")'


def repaired(document):
    return repair(read(document), find("centre"))


def without_labels(document):
    return {"cells": [{**each, "id": None, "metadata": {}} for each in document["cells"]]}


@pytest.mark.parametrize("exercise", exercises(), ids=lambda exercise: exercise.name)
def test_a_notebook_that_was_filled_in_and_run_needs_no_repair(exercise):
    solved = json.loads(solution_path(exercise.name).read_bytes())
    result = repair(read(solved), exercise)
    assert result.notes == ()
    assert [(c["id"], c["source"]) for c in result.notebook["cells"]] == [
        (c["id"], "".join(c["source"])) for c in solved["cells"]
    ]
    assert not any(each.get("outputs") for each in result.notebook["cells"])


def test_empty_cells_and_remarks_are_not_worth_a_note():
    document = submission(after=["", " \n"])
    document["cells"].append(markdown("That was fun."))
    result = repaired(document)
    assert (result.notes, result.notebook["cells"][-1]["source"]) == ((), "That was fun.")


def test_lost_metadata_is_restored():
    result = repaired(without_labels(submission()))
    assert result.notebook == repaired(submission()).notebook
    assert result.notes == (
        "The cells had lost their ids and metadata, and were matched by content.",
    )


def test_of_two_copies_of_an_answer_cell_the_last_is_the_answer():
    document = submission()
    first = position(document, "centre-answer")
    document["cells"].insert(first, {**document["cells"][first], "source": "def centre(X): ..."})
    result = repaired(document)
    assert cell(result.notebook, "centre-answer")["source"] == CENTRE
    assert result.notebook["cells"][first]["source"] == "def centre(X): ..."
    assert result.notes == ("The answer cell of `centre` was copied or split.",)


def test_answers_in_new_cells_and_helpers_are_noted():
    result = repaired(submission("", before=["AXIS = 0"], after=[CENTRE]))
    assert cell(result.notebook, "centre-answer")["source"] == CENTRE
    assert result.notes == (
        "`centre` was taken from outside its answer cell.",
        "1 added code cell was read as well.",
    )


def test_two_answers_in_one_cell_are_not_followed_by_a_stub():
    result = repaired({"cells": [code(f"{CENTRE}\n{CENTRE_NEW}")]})
    assert "".join(code_of(result.notebook)).count("def centre_new") == 1
    assert "`centre_new` has no cell of its own." in result.notes


@pytest.mark.parametrize(
    ("fault", "damage"),
    [
        ("missing", lambda cells, at: cells.pop(at)),
        ("edited", lambda cells, at: cells[at].update(source="100")),
        ("edited", lambda cells, at: cells[at].update(cell_type="markdown")),
        ("copied", lambda cells, at: cells.append(cells[at])),
        ("tagged to be skipped", lambda c, at: c[at]["metadata"].update(tags=["skip-execution"])),
    ],
)
def test_test_cells_come_from_the_course(fault, damage):
    document = submission()
    damage(document["cells"], position(document, "centre-check"))
    result = repaired(document)
    assert cell(result.notebook, "centre-check") == {
        **cell(stub(), "centre-check"),
        "source": CHECK,
    }
    assert code_of(result.notebook).count(CHECK) == 1
    assert result.notes == (f"The test cell of `centre` was {fault}; the course's own was used.",)


def test_an_older_release_of_the_stub_is_brought_up_to_date():
    document = submission()
    cell(document, "setup")["source"] = "import numpy as np"
    cell(document, "centre-check")["metadata"]["nbgrader"].update(points=99, schema_version=1)
    result = repaired(document)
    assert cell(result.notebook, "setup")["source"] == "".join(cell(stub(), "setup")["source"])
    points = cell(result.notebook, "centre-check")["metadata"]["nbgrader"]["points"]
    assert points == find("centre").points["centre"]
    assert result.notes == (
        "Code that the course provides was edited, or is from another release.",
    )


DAMAGE = st.lists(
    st.tuples(st.sampled_from(["copy", "delete", "move", "unlabel", "edit", "add"]), st.integers()),
    max_size=6,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(DAMAGE)
def test_any_damage_leaves_a_valid_notebook_with_all_the_students_code_in_order(damage):
    cells = submission()["cells"]
    for turn, (kind, number) in enumerate(damage):
        at = number % len(cells)
        match kind:
            case "copy":
                cells.insert(at, copy.deepcopy(cells[at]))
            case "delete":
                del cells[at]
            case "move":
                cells.append(cells.pop(at))
            case "unlabel":
                cells[at].update(id=None, metadata={})
            case "edit":
                cells[at]["source"] = "".join(cells[at]["source"]) + f"\nmine = {turn}"
            case "add":
                cells.insert(at, code(f"mine = {turn}"))
    notebook = repaired({"cells": cells}).notebook

    def own_code(document):
        return [text for text in code_of(document) if "mine =" in text or "def centre" in text]

    assert own_code(notebook) == own_code(read({"cells": cells}))
    ids = [each["id"] for each in notebook["cells"]]
    assert sorted(i for i in ids if not i.startswith("added-")) == sorted(
        each["id"] for each in stub()["cells"]
    )
    nbformat.validate(nbformat.from_dict(notebook))
    MetadataValidator().validate_nb(nbformat.from_dict(notebook))


def test_nbgrader_reads_the_same_scores_and_the_results_come_back():
    failure = Failure("It returned <b>.", printed="\ud800")
    results = (
        TaskResult(
            "centre", "failed", (CheckResult("a", 1, None), CheckResult("b", 1, failure)), ""
        ),
        TaskResult("centre_new", "not attempted", (CheckResult("a", 1, failure),), ""),
    )
    clean = repaired(submission()).notebook
    saved = nbformat.writes(nbformat.from_dict(with_results(clean, results))).encode()
    graded = nbformat.reads(saved.decode(), as_version=4)
    assert [determine_grade(each)[0] for each in graded.cells if is_grade(each)] == [1, 0]
    assert (results_in(json.loads(saved)), results_in(clean)) == (results, ())


@pytest.mark.parametrize("labelled", [True, False])
def test_the_capstones_written_answers_stay_with_their_questions(labelled):
    exercise, document = find("capstone"), stub("capstone")
    blank, *answered = exercise.written_points
    for name in answered:
        cell(document, name)["source"] = f"On {name}: k < 5."
    expected = [(each["id"], "".join(each["source"])) for each in document["cells"]]
    result = repair(read(document if labelled else without_labels(document)), exercise).notebook
    assert [(each["id"], each["source"]) for each in result["cells"]] == expected
    graded = nbformat.from_dict(result)
    assert determine_grade(cell(graded, blank))[0] == 0
    assert {determine_grade(cell(graded, name))[0] for name in answered} == {None}


BLANK = "YOUR ANSWER HERE"
QUESTIONS = [
    {**markdown(source), "id": name}
    for name, source in {
        "text-1": "Why this k?",
        "k-written": BLANK,
        "text-2": "Name the segments.",
        "names-written": BLANK,
    }.items()
]
WHY, K, NAME, NAMES = QUESTIONS


@pytest.mark.parametrize(
    ("cells", "answer", "gathered"),
    [
        ([WHY, K], None, False),
        ([WHY], None, False),
        ([WHY, {**K, "source": "k < 5"}], "k < 5", False),
        ([WHY, {**K, "source": "k < 5", "cell_type": "code"}], "k < 5", False),
        ([markdown("Why this k?"), markdown("k < 5")], "k < 5", False),
        ([WHY, K, markdown("k < 5")], "k < 5", True),
        ([WHY, {**K, "source": "One."}, {**K, "source": "Two."}], "One.\n\nTwo.", True),
        ([{**WHY, "source": "Why this k? Elbow."}, K], "Why this k? Elbow.", True),
    ],
    ids=["blank", "deleted", "typed", "as code", "unlabelled", "new cell", "split", "in question"],
)
def test_a_written_answer_is_found_where_it_was_put(cells, answer, gathered):
    theirs = read({"cells": [*cells, NAME, {**NAMES, "source": "Loyal."}]})["cells"]
    match = match_cells(theirs, QUESTIONS)
    assert (match.texts.get("k-written"), match.texts["names-written"]) == (answer, "Loyal.")
    assert ("k-written" in match.gathered, match.added) == (gathered, set())
