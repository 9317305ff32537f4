"""Nothing that is handed in is lost, and `check`, `submit` and `grade` agree on it."""

import base64
import json
import os
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbconvert import PythonExporter

from autograde.checks.catalogue import find
from autograde.grading.marking.markup import harmless_html
from autograde.grading.notebook_repair import repair
from autograde.grading.sample.notebooks import filled_in
from autograde.grading.work_digests import work_in
from autograde.notebook_runner.pictures import with_inline_pictures
from autograde.workspace.attempts import survey
from tests.grading.classroom import CONFINEMENT, ROW_MEANS, Classroom, course, solved
from tests.handout.packages import carrying
from tests.notebook_runner.notebooks import CENTRE, CENTRE_NEW, cell, code, markdown, position, read

MU = b"def mu(X):\n    return X.mean(axis=0)\n"
CENTRES = f"{CENTRE}\n{CENTRE_NEW}".encode()
USES_MU = "from helpers import mu\ndef centre(X):\n    return X - mu(X)"
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="  # noqa: E501
WORDS = "Three segments, since the silhouette and the stability both peak there."
BOXES = list(find("capstone").written_points)


def as_script(notebook):
    return PythonExporter().from_notebook_node(nbformat.from_dict(notebook))[0].encode()


def both():
    notebook = solved("assign")
    notebook["cells"] += solved()["cells"]
    return notebook


def large():
    notebook = solved()
    cell(notebook, "picture-1")["outputs"] = [{"text": "x" * 52 * 2**20}]
    return notebook


def elsewhere():
    return solved(centre="from mine import *", centre_new="")


def folders():
    """Each student's files, and the score in `centre` that they deserve."""
    wrong, half = solved(centre=ROW_MEANS), filled_in("centre", {"centre-answer": CENTRE})
    return {
        "script": ({"centre.py": as_script(solved())}, 10),
        "carrying": ({"centre.ipynb": carrying("centre", solved=True)}, 10),
        "both": ({"week 1.ipynb": both()}, 10),
        "reset": ({"centre.ipynb": solved(), "centre.old-1.ipynb": wrong}, 10),
        "afresh": ({"centre.ipynb": wrong, "centre.old-1.ipynb": solved()}, 5),
        "copy": ({"centre.ipynb": solved(), "centre-Copy1.ipynb": wrong}, 10),
        "moved": ({"centre.ipynb": filled_in("centre", {}), "centre (1).ipynb": solved()}, 10),
        "helped": ({"a.ipynb": elsewhere(), "b.ipynb": half, "mine.py": CENTRES}, 10),
        "large": ({"centre.ipynb": large()}, 10),
    }


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("hand-ins"))
    room.expected = {}
    for student, (files, room.expected[student]) in folders().items():
        for order, (name, content) in enumerate(files.items()):
            room.hand_in(student, content, name, saved=1.7e9 + 60 * order)
    room.grade()
    return room


def test_check_submit_and_grade_give_each_folder_its_score(graded, tmp_path):
    again = Classroom(tmp_path)
    again.download.mkdir()
    for student, score in graded.expected.items():
        work = graded.download / student
        assert graded.score(student) == score, student
        assert f": {score} of 10 points" in course("check", "centre", "--dir", work).output
        out = again.download / f"{student}.zip"
        assert (
            f"Expect {score} of" in course("submit", "centre", "--dir", work, "--out", out).output
        )
    again.grade()
    assert {student: again.score(student) for student in graded.expected} == graded.expected


def test_both_exercises_in_one_notebook_are_graded(graded):
    assert graded.score("both", "assign") == 15
    output = course("check", graded.download / "both" / "week 1.ipynb").output
    assert "(assign): 15 of 15" in output and "(centre): 10 of 10" in output


def test_the_file_is_kept_as_it_was_handed_in(graded):
    for student, file in (("script", "centre.py"), ("copy", "centre.ipynb")):
        (kept,) = (graded.out / "submitted" / student / "centre").glob("original.*")
        assert kept.read_bytes() == (graded.download / student / file).read_bytes()


def test_a_report_can_be_piped_under_an_old_code_page(tmp_path):
    path = tmp_path / "centre.ipynb"
    path.write_text(json.dumps(solved(centre="def centre(X):\n    print('μ → 数')")))
    command = [sys.executable, "-m", "autograde", "check", path]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, timeout=120
    )
    assert b"5 of 10 points" in done.stdout and not done.stderr


def capstone(**boxes):
    return filled_in("capstone", {f"{name}-written": text for name, text in boxes.items()})


def to_mark(notebook, documents=()):
    """The boxes that a person is asked to mark, with what they see there."""
    exercise = find("capstone")
    repaired = repair(read(notebook), exercise, documents).notebook
    nbformat.validate(nbformat.from_dict(repaired))
    answered = work_in(repaired["cells"], exercise).answered
    return {name: with_inline_pictures(cell(repaired, name)) for name in BOXES if name in answered}


@pytest.mark.parametrize("source", [f"# {WORDS}", f'"""{WORDS}"""', WORDS])
def test_an_answer_in_a_code_cell_under_its_box_reaches_the_marker(source):
    notebook = capstone()
    notebook["cells"].insert(position(notebook, BOXES[0]) + 1, code(source))
    ((box, text),) = to_mark(notebook).items()
    assert box == BOXES[0] and WORDS in text and not text.startswith("#")


@pytest.mark.parametrize("make", [markdown, lambda text: code(f"# {text}")])
@pytest.mark.parametrize("place", [0, 99])
def test_answers_in_one_cell_far_from_their_boxes_are_shown_in_each(make, place):
    notebook = capstone()
    notebook["cells"].insert(place, make(WORDS))
    shown = to_mark(notebook)
    assert list(shown) == BOXES and all(WORDS in text for text in shown.values())


@pytest.mark.parametrize("source", ["%%markdown\n{}", 'print("{}")', 'answer = """{}"""'])
def test_an_answer_that_code_shows_reaches_the_marker(source):
    notebook = capstone()
    notebook["cells"].insert(position(notebook, BOXES[0]) + 1, code(source.format(WORDS)))
    assert WORDS in to_mark(notebook)[BOXES[0]]


def test_a_blank_box_is_held_only_if_its_answer_may_be_elsewhere():
    plain = capstone(choice=f"{WORDS} I tried k = 2 to 4.")
    plain["cells"].insert(0, markdown("Name: Student 01"))
    assert list(to_mark(plain)) == BOXES[:1]
    assert list(to_mark(capstone(choice=f"1. {WORDS}\n2) {WORDS}"))) == BOXES[:2]
    assert "answers.pdf" in to_mark(plain, ["answers.pdf"])[BOXES[3]]
    assert list(to_mark({"cells": [code("def clean(): ...")]})) == BOXES


@pytest.mark.parametrize(
    ("source", "attachments"),
    [
        ("![plot](attachment:image.png)", {"image.png": {"image/png": PNG}}),
        ("![](attachment:my%20plot.png)", {"my plot.png": {"image/png": [PNG[:9], PNG[9:], "\n"]}}),
        (f"![plot](data:image/png;base64,{PNG})", {}),
    ],
    ids=["Jupyter", "named", "Colab"],
)
def test_a_pasted_picture_reaches_the_marker(source, attachments):
    notebook = capstone(choice=source, mixture="![](attachment:image.png)")
    cell(notebook, BOXES[0])["attachments"] = attachments
    cell(notebook, BOXES[1])["attachments"] = {"image.png": {"image/png": "QUJD"}}
    shown = to_mark(notebook)
    assert f'src="data:image/png;base64,{PNG}"' in harmless_html(shown[BOXES[0]])
    assert "base64,QUJD" in shown[BOXES[1]]


@pytest.mark.parametrize(
    "blank", [capstone(), capstone(choice="", mixture=" "), as_script(capstone())], ids=range(3)
)
def test_a_blank_capstone_never_counts_beside_one_with_work(blank, tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("a", blank, "capstone.py" if isinstance(blank, bytes) else "capstone.ipynb")
    room.hand_in("a", capstone(choice=WORDS), "mine.ipynb")
    room.hand_in("a", b"%PDF", "answers.pdf")
    chosen = survey(room.download / "a").chosen["capstone"]
    assert chosen.path.name == "mine.ipynb"
    assert chosen.unwritten == [box.removesuffix("-written") for box in BOXES[1:]]
    room.grade()
    assert WORDS in room.feedback("a")


def test_a_marker_loads_no_linked_picture_or_page():
    html = harmless_html('![](https://example.org/a.png) <a href="data:text/html,x">a</a>')
    assert "example.org" not in html and "data:" not in html


def test_a_pasted_picture_reaches_the_student(tmp_path):
    room, notebook = Classroom(tmp_path), capstone(choice="![plot](attachment:image.png)")
    cell(notebook, BOXES[0])["attachments"] = {"image.png": {"image/png": PNG}}
    room.hand_in("a", notebook, "capstone.ipynb")
    room.grade()
    assert room.row("a", "capstone")["status"] == "needs marking"
    assert f'<img src="data:image/png;base64,{PNG}"' in room.feedback("a")
    assert PNG in (room.out / "autograded/a/capstone/capstone.ipynb").read_text(encoding="utf-8")


def test_a_helper_file_is_packed_graded_and_kept_for_a_regrade(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("a", solved(centre=USES_MU))
    room.hand_in("a", MU, "helpers.py")
    room.hand_in("a", b"private", "diary.txt")
    room.hand_in("b", solved(centre=USES_MU))
    out = tmp_path / "submission.zip"
    assert "Expect 10 of 10" in course("submit", "--dir", room.download / "a", "--out", out).output
    with zipfile.ZipFile(out) as archive:
        assert archive.namelist() == ["centre.ipynb", "helpers.py"]
    assert "helpers.py" not in room.grade()
    assert (room.score("a"), room.row("a")["status"]) == (10, "graded")
    assert (room.score("b"), room.row("b")["status"]) == (5, "needs marking")
    shutil.rmtree(room.download / "a")
    assert "Graded 2 notebooks" in room.grade("--regrade")
    assert room.score("a") == 10


def test_a_helper_file_is_found_under_the_name_that_canvas_gave_it(tmp_path):
    room, notebook = Classroom(tmp_path), json.dumps(solved(centre=USES_MU))
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        archive.writestr("a_101_9001_centre-1.ipynb", notebook)
        archive.writestr("a_101_9002_helpers-1.py", MU)
        archive.writestr("b_102_9003_centre.ipynb", notebook)
    course("grade", tmp_path / "submissions.zip", "--out", room.out, *CONFINEMENT)
    assert (room.score("101"), room.score("102")) == (10, 5)


def test_an_exercise_that_another_imports_is_graded_too(tmp_path):
    room, notebook = Classroom(tmp_path), solved("kmeans")
    notebook["cells"].insert(2, code("from assign import assign, inertia"))
    room.hand_in("a", notebook, "kmeans.ipynb")
    script = solved("assign")
    del script["cells"][position(script, "picture-1")]
    room.hand_in("a", as_script(script), "assign.py")
    room.hand_in("b", solved())
    room.grade()
    assert (room.score("a", "kmeans"), room.score("a", "assign")) == (31, 15)


def test_a_picture_that_an_answer_shows_from_a_file_is_packed_and_seen(tmp_path):
    room = Classroom(tmp_path / "class")
    work, out = Classroom(tmp_path), room.download / "a.zip"
    work.hand_in("work", capstone(choice="![plot](fig.png)"), "capstone.ipynb")
    work.hand_in("work", base64.b64decode(PNG), "fig.png")
    course("submit", "--dir", work.download / "work", "--out", out)
    room.grade()
    assert f'src="data:image/png;base64,{PNG}"' in room.feedback("a")
