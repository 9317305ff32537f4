"""`from autograde.mine import ...`"""

import csv
import json
import traceback
import zipfile
from pathlib import Path

import numpy as np
import pytest

from autograde import mine, paths
from autograde.checks.catalogue import exercises
from autograde.workspace.folder import fill
from tests.grading.classroom import ROW_MEANS, course, solved
from tests.notebook_runner.notebooks import CENTRE, submission

X = np.array([[1.0, 2.0], [3.0, 6.0]])
CENTRED = [[-1, -2], [1, 2]]


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(paths, "COURSE", tmp_path / "course")
    monkeypatch.setattr(mine, "_named", [])
    fill(Path("work"), ["centre", "assign"])
    return tmp_path / "work"


def save(path, notebook, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding=encoding)


@pytest.mark.parametrize("place", [".", "work", "work/projects/birds"])
def test_one_line_finds_the_function_from_in_or_around_the_folder(work, monkeypatch, place):
    save(work / "centre.ipynb", submission(), "utf-8-sig")
    Path(place).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(place)
    from autograde.mine import centre

    assert centre(X).tolist() == CENTRED


def test_every_function_of_the_course_can_be_imported_from_a_named_folder():
    mine.look_in(paths.SOLUTIONS)
    for exercise in exercises():
        if exercise.from_scratch:
            assert all(getattr(mine, name).__name__ == name for name in exercise.points)


def test_only_the_lines_that_the_function_needs_are_run(work, capsys):
    scratch = ["print('hello'); open('made', 'w')", "raise SystemExit", "def broken(:"]
    helpers = ["%matplotlib inline\nAXIS = 0\n!touch made", "def mean(X): return X.mean(AXIS)"]
    answer = "def centre(X):\n    return X - mean(X)"
    shadow = ["centre = centre(np.eye(2))", "from sklearn.preprocessing import scale as mean"]
    save(work / "centre.ipynb", submission(answer, before=scratch + helpers, after=shadow))
    assert mine.centre(X).tolist() == CENTRED
    assert not capsys.readouterr().out and not list(work.parent.rglob("made"))


@pytest.mark.parametrize("versions", [(CENTRE, ROW_MEANS), (ROW_MEANS, CENTRE)])
def test_of_two_versions_the_right_one_is_taken(work, versions):
    save(work / "centre.ipynb", submission(versions[0], after=[versions[1]]))
    assert mine.centre(X).tolist() == CENTRED


def test_a_downloaded_copy_counts_while_the_original_is_a_stub(work):
    save(work / "centre (1).ipynb", submission())
    assert mine.centre(X).tolist() == CENTRED


def test_what_is_unfinished_is_refused_until_it_is_mended_and_saved(work):
    with pytest.raises(ImportError, match=r"`centre` in centre\.ipynb is not written yet"):
        from autograde.mine import centre
    save(work / "centre.ipynb", solved(centre=ROW_MEANS))
    with pytest.raises(ImportError, match="does not pass its checks yet"):
        from autograde.mine import centre
    save(work / "centre.ipynb", solved())
    from autograde.mine import centre

    assert centre(X).tolist() == CENTRED


def test_a_name_that_is_nowhere_says_where_it_was_sought_and_what_was_unreadable(work, monkeypatch):
    monkeypatch.chdir(work)
    (work / "kmeans.ipynb").write_text('{"cells": [', encoding="utf-8")
    with pytest.raises(
        ImportError, match=r"work checks .*kmeans\.ipynb could not be read.*look_in"
    ):
        from autograde.mine import kmeans  # noqa: F401
    with pytest.raises(NotADirectoryError, match="no folder"):
        mine.look_in("drive")


def test_a_circle_of_imports_is_named(work):
    answer = "def centre(X):\n    return other(X)"
    before = ["from autograde.mine import centre as other"]
    save(work / "centre.ipynb", submission(answer, before=before))
    with pytest.raises(ImportError, match="in a circle"):
        from autograde.mine import centre  # noqa: F401


def test_an_error_shows_the_learners_own_line(work):
    save(work / "centre.ipynb", submission())
    with pytest.raises(AttributeError) as raised:
        mine.centre("text")
    shown = "".join(traceback.format_exception(raised.value))
    assert "<centre.ipynb, cell" in shown and "X - X.mean(axis=0)" in shown


def test_an_answer_that_uses_an_earlier_one_is_packed_with_it_and_earns_its_marks(work):
    answer = (
        "from autograde.mine import squared_distances\n"
        "def assign(X, centroids):\n    return squared_distances(X, centroids).argmin(axis=1)"
    )
    save(work / "assign.ipynb", solved("assign", assign=answer))
    save(work / "distances.ipynb", solved("distances"))
    assert course("check", "assign").exit_code == 0
    course("submit", "assign")
    with zipfile.ZipFile("submission.zip") as archive:
        archive.extractall("class/ada")
    assert course("grade", "class").exit_code == 0
    with Path("grading/grades.csv").open(encoding="utf-8-sig") as file:
        row = next(row for row in csv.DictReader(file) if row["exercise"] == "assign")
    assert row["score"] == row["max_score"], row
