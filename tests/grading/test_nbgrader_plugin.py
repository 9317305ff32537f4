"""The real `nbgrader` command, with the course's settings and without them."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderAPI
from traitlets.config.loader import PyFileConfigLoader

from autograde.checks.catalogue import exercises, find
from autograde.grading.notebook_repair import results_in
from autograde.grading.suites import class_suite
from autograde.notebook_runner.reading import read_notebook
from autograde.notebook_runner.runner import Runner
from autograde.paths import COURSE, SOLUTIONS, solution_path, stub_path
from tests.handout.packages import carrying
from tests.notebook_runner.conftest import can_confine
from tests.notebook_runner.notebooks import cell, doing, grade, submission

CORE = [exercise for exercise in exercises() if exercise.level == "core"]
# Right, except that it changes nothing in a table of whole numbers.
HALF_RIGHT = "def centre(X):\n    return (X - X.mean(axis=0)).astype(X.dtype)"


def nbgrader(root, *arguments, path=os.defpath):
    environment = {**os.environ, "PATH": path, "JUPYTER_CONFIG_DIR": str(root / "no-config")}
    command = [sys.executable, "-m", "nbgrader", *arguments]
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stderr


def formgraders_button(root, exercise, student):
    config = PyFileConfigLoader("nbgrader_config.py", path=str(root)).load_config()
    config.CourseDirectory.root = str(root)
    return NbGraderAPI(config=config).autograde(exercise, student)


def hand_in(root, student, exercise, data):
    path = root / "submitted" / student / exercise / f"{exercise}.ipynb"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())


def gradebook(root):
    return Gradebook(f"sqlite:///{root / 'gradebook.db'}")


def scores(root):
    with gradebook(root) as book:
        return {
            (each.student.id, assignment.name): each.score
            for assignment in book.assignments
            for each in assignment.submissions
        }


def test_stock_nbgrader_gives_full_partial_and_no_marks(tmp_path):
    expected = {}
    for exercise in CORE:
        name = exercise.name
        shutil.copytree(SOLUTIONS / name, tmp_path / "source" / name)
        hand_in(tmp_path, "right", name, solution_path(name).read_bytes())
        hand_in(tmp_path, "blank", name, stub_path(name).read_bytes())
        expected |= {("right", name): sum(exercise.points.values()), ("blank", name): 0}
    hand_in(tmp_path, "half", "centre", submission(HALF_RIGHT))
    with Runner(confined=False) as runner:
        partial, whole = grade(runner, submission(HALF_RIGHT)).results
    assert 0 < partial.score < partial.points
    expected["half", "centre"] = partial.score + whole.score

    activated = os.pathsep.join([sysconfig.get_path("scripts"), os.defpath])
    nbgrader(tmp_path, "generate_assignment", "*", path=activated)
    nbgrader(tmp_path, "autograde", "*", path=activated)
    assert scores(tmp_path) == expected


@pytest.mark.skipif(not can_confine(), reason="this system cannot confine code")
def test_with_our_settings_nbgrader_grades_as_the_course_does(tmp_path):
    shutil.copy(COURSE / "nbgrader_config.py", tmp_path)
    shutil.copytree(SOLUTIONS / "centre", tmp_path / "solutions" / "centre")
    copied, forged = submission(), submission("def centre(X): ...")
    copied["cells"].append(cell(copied, "centre-answer"))
    cell(forged, "centre-check").update(source="", metadata={"tags": ["skip-execution"]})
    documents = {
        "copied": copied,
        "carrying": carrying("centre", solved=True),
        "forged": forged,
        "half": submission(HALF_RIGHT),
        "nosy": submission(doing(f"open({str(tmp_path / 'gradebook.db')!r})")),
    }
    files = {name: json.dumps(each).encode("utf-8-sig") for name, each in documents.items()}
    for student, data in files.items():
        hand_in(tmp_path, student, "centre", data)
    nbgrader(tmp_path, "generate_assignment", "centre")
    assert (tmp_path / "exercises" / "centre" / "centre.ipynb").exists()
    assert "The answer cell of `centre` was copied" in nbgrader(tmp_path, "autograde", "centre")

    first, second = find("centre").points.values()
    found = {student: score for (student, _), score in scores(tmp_path).items()}
    assert (found["copied"], found["forged"], found["nosy"]) == (first + second, second, second)
    assert found["carrying"] == first + second
    with Runner(confined=True) as runner:
        for student, data in files.items():
            run = runner.run(read_notebook(data), class_suite(tmp_path, find("centre")))
            graded = tmp_path / "autograded" / student / "centre" / "centre.ipynb"
            assert results_in(json.loads(graded.read_bytes())) == run.results
            assert found[student] == sum(result.score for result in run.results)

    where = ("centre", "centre", "copied")
    with gradebook(tmp_path) as book:
        book.find_grade("centre-check", *where).manual_score = 0.5
        book.find_comment("centre-answer", *where).manual_comment = "See me."
        book.db.commit()
    hand_in(tmp_path, "copied", "centre", submission(centre_new="def centre_new(a, b): ..."))
    assert formgraders_button(tmp_path, "centre", "copied")["success"]
    assert scores(tmp_path)["copied", "centre"] == 0.5
    with gradebook(tmp_path) as book:
        assert book.find_comment("centre-answer", *where).manual_comment == "See me."
