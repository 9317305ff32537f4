import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from autograde.checks.catalogue import exercises
from autograde.paths import stub_path
from autograde.workspace.folder import fill
from tests.grading.classroom import ROW_MEANS, course, solved


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fill(Path("work"))
    return tmp_path / "work"


def save(path, notebook):
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path.read_bytes()


def test_filling_again_restores_what_is_missing_and_touches_nothing_else(work):
    mine = save(work / "centre.ipynb", solved())
    (work / "assign.ipynb").unlink()
    assert fill(work) == ["assign"]
    assert (work / "centre.ipynb").read_bytes() == mine


def test_a_new_student_sees_every_exercise_and_is_sent_to_the_first_core_one():
    output = course("check").output
    assert output.count("not started") == len(exercises())
    assert f"read Chapter 2, then open {Path('work', 'assign.ipynb')}" in output


def test_an_untouched_stub_of_an_earlier_release_is_not_started(work):
    path = work / "centre.ipynb"
    path.write_bytes(path.read_bytes().replace(b"Move the data", b"Shift the data"))
    assert "No notebook has any work in it yet" in course("submit").output


def test_progress_points_at_unfinished_work_first(work):
    save(work / "centre.ipynb", solved(centre=ROW_MEANS))
    output = course("check").output
    assert "5 / 10  to do: centre" in output
    assert "`course check centre`" in output


@pytest.mark.parametrize("target", ["centre", "centre.ipynb", "work/centre.ipynb"])
def test_check_names_the_mistake_and_fails(work, target):
    save(work / "centre.ipynb", solved(centre=ROW_MEANS))
    result = course("check", target)
    assert result.exit_code == 1
    assert "These are the row means removed" in result.output
    assert "centre.ipynb: 5 of 10 points" in result.output


def test_check_prints_json_for_editors(work):
    save(work / "centre.ipynb", solved(centre=ROW_MEANS))
    result = course("check", "work/centre.ipynb", "--json")
    wrong, right = json.loads(result.stdout)
    assert result.exit_code == 1
    assert wrong.pop("explanation").startswith("These are the row means removed")
    assert wrong == {"exercise": "centre", "function": "centre", "score": 0, "max_score": 5}
    assert (right["function"], right["score"], right["explanation"]) == ("centre_new", 5, "")
    assert json.loads(course("check", "--json").stdout) == json.loads(result.stdout)


def test_the_json_has_no_explanation_when_there_is_only_the_failing_call(work):
    save(work / "centre.ipynb", solved(centre="def centre(X):\n    raise RuntimeError('odd')"))
    assert json.loads(course("check", "centre", "--json").stdout)[0]["explanation"] == ""


def test_check_works_from_inside_the_folder(work, monkeypatch):
    save(work / "centre.ipynb", solved())
    monkeypatch.chdir(work)
    assert course("check", "centre").exit_code == 0


def test_every_reset_keeps_the_old_notebook_and_it_no_longer_counts(work):
    first = save(work / "centre.ipynb", solved())
    course("reset", "centre")
    second = save(work / "centre.ipynb", solved(centre=ROW_MEANS))
    course("reset", "centre")
    assert (work / "centre.old-1.ipynb").read_bytes() == first
    assert (work / "centre.old-2.ipynb").read_bytes() == second
    assert (work / "centre.ipynb").read_bytes() == stub_path("centre").read_bytes()
    assert "not attempted yet" in course("check", "centre").output


def test_submit_takes_work_saved_under_another_name(work):
    mine = save(work / "centre (1).ipynb", solved())
    assert "Expect 10 of 10 points" in course("submit").output
    with zipfile.ZipFile("submission.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {"centre.ipynb": mine}


def test_submit_says_which_of_two_copies_counts(work):
    save(work / "centre.ipynb", solved(centre=ROW_MEANS))
    save(work / "centre-Copy1.ipynb", solved())
    output = course("submit").output
    assert "centre.ipynb counts, and centre-Copy1.ipynb does not" in output
    assert "Expect 5 of 10 points" in output


@pytest.mark.parametrize("target", [["centre"], ["work/centre.ipynb"], []])
def test_check_speaks_of_a_newer_copy(work, target):
    save(work / "centre.ipynb", solved(centre=ROW_MEANS))
    os.utime(work / "centre.ipynb", (1.7e9, 1.7e9))
    save(work / "centre (1).ipynb", solved())
    assert "centre (1).ipynb does not: it is newer, but" in course("check", *target).output


def test_check_speaks_of_a_copy_that_cannot_be_read(work):
    (work / "centre (1).ipynb").write_bytes(stub_path("centre").read_bytes()[:500])
    assert "centre (1).ipynb: The file is cut short" in course("check", "centre").output
    assert "centre (1)" not in course("check", "assign").output


def test_fetch_brings_the_notebooks_named_and_spares_work():
    assert "(1 added)" in course("fetch", "centre", "centre.ipynb", "--dir", "new").output
    assert [path.name for path in Path("new").glob("*.ipynb")] == ["centre.ipynb"]
    mine = save(Path("new/centre.ipynb"), solved())
    assert f"({len(exercises()) - 1} added)" in course("fetch", "--dir", "new").output
    assert Path("new/centre.ipynb").read_bytes() == mine


def test_submit_can_take_just_this_weeks_exercises(work):
    save(work / "centre.ipynb", solved())
    save(work / "assign.ipynb", solved("assign"))
    (work / "em.ipynb").write_text("{", encoding="utf-8")
    course("submit", "assign")
    with zipfile.ZipFile("submission.zip") as archive:
        assert archive.namelist() == ["assign.ipynb"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "center"], "Did you mean 'centre'?"),
        (["reset", "../centre"], "no exercise called"),
        (["check", "nowhere.ipynb"], "There is no file nowhere.ipynb."),
        (["check", "--dir", "elsewhere"], "There is no folder elsewhere."),
        (["check", "assign"], "assign.ipynb: The file is cut short"),
        (["submit"], "assign.ipynb: The file is cut short"),
        (["submit", "centre"], "There is no saved work on centre."),
    ],
)
def test_a_slip_gets_one_clear_line(work, arguments, message):
    (work / "assign.ipynb").write_bytes(stub_path("assign").read_bytes()[:500])
    result = course(*arguments)
    assert result.exit_code == 1
    assert message in result.output
    assert len(result.output.splitlines()) == 1


def test_output_that_is_cut_off_is_no_error(work):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        command = [sys.executable, "-m", "autograde", "fetch"]
        ended = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE, timeout=120)
    assert ended.stderr == b""


def test_submit_cannot_write_over_a_notebook(work):
    mine = save(work / "centre.ipynb", solved())
    assert course("submit", "--out", "work/centre.ipynb").exit_code == 1
    assert (work / "centre.ipynb").read_bytes() == mine
