"""`course grade`, from a folder of students to the gradebook and grades.csv."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from autograde.checks.catalogue import find
from autograde.grading import submitted_answers
from autograde.grading.sample.notebooks import code_cell, filled_in
from tests.grading.classroom import CONFINEMENT, ROW_MEANS, Classroom, course, full_marks, solved

ODD_NAMES = ["=1+1", "<b>x", "Zoë [2]", "Zoe _2", "学生", "a*", "con"]


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("graded"))
    runs_another = solved()
    runs_another["cells"].append(code_cell("%run assign.ipynb", "run"))
    room.hand_in("runs", runs_another)
    room.hand_in("runs", solved("assign"), "assign.ipynb")
    room.hand_in("right", solved())
    room.hand_in("right", solved("assign"), "anything.ipynb")
    room.hand_in("wrong", solved(centre=ROW_MEANS))
    room.hand_in("blank", filled_in("centre", {}))
    room.hand_in("broken", b'{"cells": [')
    room.hand_in("pdf", b"%PDF-1.7", "centre.pdf")
    room.hand_in("two", solved(), "old.ipynb", saved=1.6e9)
    room.hand_in("two", filled_in("centre", {}), saved=1.7e9)
    for name in ODD_NAMES:
        room.hand_in(name, solved())
    room.summary = room.grade()
    return room


def test_the_columns_are_the_documented_ones(graded):
    assert ",".join(graded.rows()[0]) == "student,name,exercise,score,max_score,status,notes"


def test_right_work_earns_full_marks_whatever_its_file_is_called(graded):
    for exercise in ("centre", "assign"):
        row = graded.row("right", exercise)
        assert row["score"] == row["max_score"] == str(full_marks(exercise))
        assert (row["status"], row["notes"]) == ("graded", "")


def test_a_notebook_that_another_runs_is_still_graded(graded):
    assert (graded.score("runs"), graded.score("runs", "assign")) == (10, 15)


def test_a_zero_says_why(graded):
    assert graded.score("blank") == 0
    assert "centre: not attempted" in graded.row("blank")["notes"]


@pytest.mark.parametrize(("student", "cause"), [("broken", "cut short"), ("pdf", "PDF")])
def test_an_unreadable_file_has_a_reason_and_no_score(graded, student, cause):
    row = graded.row(student)
    assert (row["score"], row["status"]) == ("", "not graded")
    assert cause in row["notes"]
    assert cause in graded.feedback(student)
    assert f"{student}: " in graded.summary


def test_a_newer_stub_does_not_beat_real_work(graded):
    assert graded.score("two") == full_marks()
    assert "Graded two/old.ipynb, not two/centre.ipynb" in graded.row("two")["notes"]


def test_odd_names_are_shown_as_typed_and_kept_apart(graded):
    for name in ODD_NAMES:
        assert graded.score("'=1+1" if name == "=1+1" else name) == full_marks()
    folders = {path.name.lower() for path in (graded.out / "autograded").iterdir()}
    assert len(folders) == len(ODD_NAMES) + 5


def test_nbgrader_reads_the_same_scores(graded):
    with graded.gradebook() as book:
        for student in ("right", "wrong", "blank"):
            submission = book.find_submission("centre", student)
            assert (submission.score, submission.max_score) == (graded.score(student), full_marks())
            assert not submission.needs_manual_grade


def test_feedback_shows_the_diagnosis_but_not_the_solution_or_seed(graded):
    page = graded.feedback("wrong")
    assert "row means" in page and "To reread: Chapter 7" in page
    seed = (graded.out / ".secret" / "seed").read_text(encoding="utf-8").strip()
    assert seed not in page
    assert "mean</span>" not in graded.feedback("blank")


def test_the_class_report_leads_with_mistakes_and_escapes_names(graded):
    page = (graded.out / "report.html").read_text(encoding="utf-8")
    assert page.index("row means") < page.index("Hardest checks") < page.index("Who needs")
    assert "<b>x" not in graded.feedback("b_x") and "&lt;b&gt;x" in graded.feedback("b_x")


def test_unchanged_work_is_skipped_even_if_saved_again(room):
    room.hand_in("a", solved())
    room.hand_in("b", solved(centre=ROW_MEANS))
    room.grade()
    room.hand_in("a", json.dumps(solved(), indent=4).encode())
    room.hand_in("b", solved())
    summary = room.grade()
    assert "Graded 1 notebook " in summary and "1 had not changed" in summary
    assert room.score("b") == room.score("a") == full_marks()
    assert "Graded 2 notebooks" in room.grade("--regrade")


def test_changed_checks_regrade_students_who_are_not_in_this_download(room):
    room.hand_in("a", solved())
    room.grade()
    with closing(sqlite3.connect(room.out / "gradebook.db")) as book, book:
        older = "json_set(facts, '$.checked_by', 'older checks', '$.shares.centre', 0)"
        book.execute(f"UPDATE course_result SET facts = {older}")
    assert "`course grade --assignment centre --out" in room.export()
    assert room.score("a") < full_marks()
    shutil.rmtree(room.download)
    room.hand_in("b", solved(centre=ROW_MEANS))
    assert "Graded 2 notebooks" in room.grade()
    assert room.score("a") == full_marks()


def test_a_regrade_keeps_manual_marks_and_says_when_the_work_changed(room):
    room.hand_in("a", solved(centre=ROW_MEANS))
    room.grade()
    room.mark("a", "centre-check", 0.5)
    room.comment("a", "centre-answer", "Mind the <axis>.")
    room.grade("--regrade")
    assert "has changed" not in room.row("a")["notes"]

    room.hand_in("a", solved())
    assert "Check the mark" in room.grade()
    assert room.score("a") == full_marks() - find("centre").points["centre"] + 0.5
    assert "manual mark for centre-check was kept" in room.row("a")["notes"]
    assert "Mind the &lt;axis&gt;." in room.feedback("a")


def test_a_bad_resubmission_never_wipes_a_grade(room):
    room.hand_in("broken", solved())
    room.hand_in("stub", solved())
    room.grade()
    room.hand_in("broken", b"")
    room.hand_in("stub", filled_in("centre", {}))
    room.grade()
    assert room.score("broken") == room.score("stub") == full_marks()
    assert "could not be graded" in room.row("broken")["notes"]
    assert "empty" in room.row("broken", "")["notes"]


def test_assignments_accumulate_and_a_mended_file_clears_its_row(room):
    room.hand_in("a", solved())
    room.hand_in("b", b"")
    room.grade()
    later = Classroom(room.root / "later")
    later.hand_in("a", solved("assign"), "assign.ipynb")
    later.hand_in("b", solved())
    assert course("grade", later.download, "--out", room.out, *CONFINEMENT).exit_code == 0
    rows = [(row["student"], row["exercise"], row["status"]) for row in room.rows()]
    assert rows == [("a", "assign", "graded"), ("a", "centre", "graded"), ("b", "centre", "graded")]


def test_last_weeks_ungraded_file_keeps_its_row_but_leaves_the_summary(room):
    room.hand_in("a", solved())
    room.hand_in("b", b"")
    room.grade()
    shutil.rmtree(room.download)
    room.hand_in("a", solved("assign"), "assign.ipynb")
    room.hand_in("b", solved("assign"), "assign.ipynb")
    assert "Not graded" not in room.grade()
    assert room.row("b")["status"] == "not graded"


def test_the_input_is_untouched_when_the_grading_folder_lies_inside_it(room):
    room.hand_in("a", solved())
    room.hand_in("b", solved())
    before = {path: path.read_bytes() for path in room.download.rglob("*.ipynb")}
    for _ in range(2):
        result = course("grade", room.download, "--out", room.download / "out", *CONFINEMENT)
    assert "Graded 0 notebooks" in result.output and "2 had not changed" in result.output
    assert {path: path.read_bytes() for path in room.download.glob("[ab]/**/*.*")} == before


def test_a_fault_in_the_grader_costs_one_row_not_the_class(room, monkeypatch):
    with_results = submitted_answers.with_results

    def fragile(notebook, *results):
        return with_results(notebook, *results) if "# odd" not in str(notebook) else 1 / 0

    monkeypatch.setattr(submitted_answers, "with_results", fragile)
    if sys.platform != "linux":
        pytest.skip("only forked processes see the patch")
    room.hand_in("a", solved())
    room.hand_in("b", solved(centre="# odd"))
    room.grade()
    assert room.score("a") == full_marks()
    assert room.row("b")["score"] == "" and "ZeroDivisionError" in room.row("b")["notes"]


@pytest.mark.skipif(sys.platform != "linux", reason="the plug-in confines students' code")
def test_nbgrader_autograde_in_the_folder_reaches_export(room):
    room.hand_in("a", solved(), at="2027-01-15 10:00")
    room.hand_in("b", solved())
    room.grade()
    room.mark("b", "centre-check", 1)
    (room.out / "submitted/a/centre/centre.ipynb").write_text(
        json.dumps(solved(centre=ROW_MEANS)), encoding="utf-8"
    )
    command = [sys.executable, "-m", "nbgrader", "autograde", "centre", "--force"]
    subprocess.run(command, cwd=room.out, check=True, capture_output=True)
    for command in (room.export, room.grade):
        assert "Check the mark" not in command()
        assert (room.score("a"), room.score("b")) == (5, 6)
        assert "row means" in room.feedback("a")


def test_a_gradebook_given_as_the_download_is_pointed_to_its_option(tmp_path):
    (sheet := tmp_path / "gradebook.csv").touch()
    refused = course("grade", sheet, "--out", tmp_path / "grading")
    assert refused.exit_code == 2 and f"--roster {sheet}" in refused.output
