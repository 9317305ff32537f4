"""Things that happen in a term, one at a time, through the commands."""

import io
import json
import re
from zipfile import ZipFile

import nbformat
import numpy
import pytest

from autograde.grading.sample.notebooks import filled_in, right_answers
from tests.grading.classroom import ROW_MEANS, Classroom, solved
from tests.grading.intake.downloads import CANVAS_SHEET, save, zipped

DUE, NEXT_DUE = "2027-01-15 17:00", "2027-01-22 17:00"
ON_TIME, LATE = "Friday, 15 January 2027, 9:00 AM", "Monday, 18 January 2027, 9:00 AM"


def data(notebook):
    return json.dumps(notebook).encode()


RIGHT, HALF, ASSIGN = data(solved()), data(solved(centre=ROW_MEANS)), data(solved("assign"))
PARTLY = data(filled_in("assign", {"assign-answer": right_answers("assign")["assign-answer"]}))


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def worksheet(header, *rows):
    lines = [f'Participant {row},,100.00,"{time}",-' for row, time in rows]
    last = "Grade,Maximum grade,Last modified (submission),Last modified (grade)"
    return "\n".join([f"Identifier,{header},{last}", *lines, ""])


def column(room, title="Grade"):
    return [row[title] for row in room.uploaded()]


def week(room):
    return {row["ID"]: row["Week 1 (71)"] for row in room.uploaded()[1:]}


@pytest.mark.parametrize("worksheet_comes_late", [False, True])
def test_a_moodle_groups_id_is_never_taken_for_a_students(room, worksheet_comes_late):
    teams = ["R&D_1", "R&D_1", "Blue", "Blue", "Default group"]
    rows = [(f"{n},S {n},s{n}@x.test,Submitted,{team}", ON_TIME) for n, team in enumerate(teams, 1)]
    sheet = worksheet("Full name,Email address,Status,Group", *rows)
    files = {"Ramp;D 1_3": RIGHT, "Blue_40": HALF, "Default group": RIGHT}
    files = {f"{name}_assignsubmission_file/x.ipynb": each for name, each in files.items()}
    output = room.grade_zip(files, None if worksheet_comes_late else sheet)
    if worksheet_comes_late:
        room.mark("40", "centre-check", 1)
        output = room.export("--roster", save(room.root / "late.csv", sheet))
    else:
        room.grade_zip(files)
    blue = "60.00" if worksheet_comes_late else "50.00"
    assert column(room) == ["100.00", "100.00", blue, blue, "100.00"]
    assert [row["student"] for row in room.rows()] == [f"s{n}@x.test" for n in range(1, 6)]
    # Moodle's versions disagree about whether 3 is the group or the participant.
    readers = {name.split("_")[1]: b"row means" in page for name, page in room.returned().items()}
    assert readers == {"1": False, "2": False, "4": True, "40": True, "5": False, "0": False}
    assert "Not graded" not in output


def test_a_canvas_team_is_graded_once_its_members_are_listed(room):
    room.grade_zip({"teamred_101_9001_centre.ipynb": HALF}, CANVAS_SHEET, "--column", "Week 1")
    assert week(room) == {"101": "25.00", "102": "12.00", "103": "33.00"}
    room.edit("centre", "[teams]", '[teams]\nRed = ["101", "s02"]')
    room.export()
    room.mark("102", "centre-check", 3)
    room.export()
    assert week(room) == {"101": "40.00", "102": "40.00"}
    room.edit("centre", ', "s02"', "")
    assert "Two, Student (102): centre: from 80% to no grade" in room.export()


def test_work_outside_an_assignment_sets_no_date_and_changes_no_grade(room):
    def hand_in(time, **students):
        files = {
            f"{name}/{exercise}.ipynb": content
            for name, own in students.items()
            for exercise, content in own.items()
        }
        return files | {f"{name}/timestamp.txt": time for name in students}

    first = {
        "a": {"assign": ASSIGN, "centre": HALF},
        "b": {"assign": PARTLY},
        "c": {"assign": ASSIGN},
    }
    room.grade_zip(hand_in("2027-01-15 09:00", **first), None, "--due", DUE)
    with (room.out / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write("c.PercentPerDay.percent = 10\n")
    second = {"a": {"centre": RIGHT}, "b": {"centre": RIGHT, "assign": ASSIGN}}
    second |= {"c": {"centre": RIGHT, "assign": PARTLY}, "d": {"centre": RIGHT, "assign": ASSIGN}}
    output = room.grade_zip(hand_in("2027-01-22 09:00", **second), None, "--due", NEXT_DUE)
    assert [room.score(student) for student in "abcd"] == [10] * 4
    assert [room.score(student, "assign") for student in "abc"] == [15, 10, 15]
    assert "Does not count" in room.row("d", "assign")["notes"] and "also_from" in output
    room.edit("assign", "also_from = []", 'also_from = ["centre"]')
    room.export()
    assert [room.score(student, "assign") for student in "abcd"] == [15, 10, 15, 4.5]


def test_the_best_attempt_counts_unless_the_latest_is_asked_for_and_then_the_fall_is_told(room):
    room.grade_zip({"a_101_1_centre.ipynb": RIGHT})
    assert "fell" not in room.grade_zip({"a_101_2_centre-1.ipynb": HALF})
    assert room.score("101") == 10 and "Attempt 1 of 2 counts" in room.feedback("101")
    assert list(room.returned()) == ["a_101_2_centre-1.ipynb"]
    room.edit("centre", '"best"\n', '"latest"\n')
    assert "centre: from 100% to 50%" in room.export()
    room.grade_zip({"a_101_1_centre.ipynb": RIGHT})
    assert room.score("101") == 5


def test_two_sections_and_an_email_share_one_upload(room):
    header, points, one, two, three = CANVAS_SHEET.splitlines(keepends=True)
    room.grade_zip({"a_101_1_x.ipynb": RIGHT}, header + points + one + two, "--column", "71")
    room.grade_zip({"c_103_2_x.ipynb": HALF}, header + points + three)
    assert week(room) == {"101": "50.00", "103": "25.00"}
    assert "Handed in nothing" in (room.out / "report-A.html").read_text(encoding="utf-8")
    assert "Two, Student" not in (room.out / "report-B.html").read_text(encoding="utf-8")

    sent = save(room.root / "Downloads" / "centre.ipynb", RIGHT)
    assert "Add --student" in room.fail("grade", sent)
    assert "nobody in the roster" in room.fail("grade", sent, "--student", "s99")
    said = room.succeed("grade", sent, "--student", "s02")
    assert "Not in feedback.zip" in said
    assert "Two, Student (102) now has 10 of 10" in said
    room.export()
    assert week(room) == {"101": "50.00", "102": "50.00", "103": "25.00"}
    assert list(room.uploaded()[0]) == [*header.split(",")[:5], "Week 1 (71)"]

    (kept,) = room.out.glob("handed-in/102/*")
    assert kept.read_bytes() == RIGHT
    room.edit("centre", "ignore = []", f'ignore = ["handed-in/102/{kept.name}"]')
    save(room.out / "class.toml", 'left = ["0003"]')
    room.export()
    assert week(room) == {"101": "50.00"} and [row["student"] for row in room.rows()] == ["101"]


def test_moodles_extensions_and_drafts_are_read_and_ours_need_no_hand_in(room):
    extended = (
        '"Submitted for grading - Extension granted until: Tuesday, 19 January 2027, 5:00 PM"'
    )
    statuses = [
        extended,
        "Submitted for grading - 2 days late",
        "Draft (not submitted)",
        "Submitted",
    ]
    rows = [(f"{n},S {n},s{n}@x.test,{status}", LATE) for n, status in enumerate(statuses, 1)]
    sheet = worksheet("Full name,Email address,Status", *rows)
    files = {f"S {n}_{n}_assignsubmission_file/x.ipynb": RIGHT for n in (1, 2, 3, 4)}
    assert "Draft, not submitted (1)" in room.grade_zip(
        dict(list(files.items())[:3]), sheet, "--due", DUE
    )
    room.edit("centre", "# late_percent", "late_percent")
    room.edit("centre", '# "1011" = "2027-01-17 17:00"', '"s4@x.test" = "2027-01-17 17:00"')
    assert "its time is not known" in room.grade_zip(files) and column(room)[3] == ""
    room.grade_zip(files, sheet)
    assert column(room) == ["100.00", "70.00", "70.00", "90.00"]
    room.edit("centre", "s4@", "s44@")
    assert re.search(r"centre.toml, line \d+: 's44@x.test' is not a student", room.fail("export"))
    assert not (room.out / "upload/roster.csv").exists()


def test_anonymous_moodle_work_is_matched_by_identifier(room):
    rows = [(f"{n},Submitted for grading", ON_TIME) for n in (7, 8)]
    files = {
        f"Participant_{n}_assignsubmission_file/x.ipynb": nb for n, nb in ((7, RIGHT), (8, HALF))
    }
    room.grade_zip(files, worksheet("Status", *rows))
    assert column(room) == ["100.00", "50.00"]
    assert [(row["student"], row["name"]) for row in room.rows()] == [("7", ""), ("8", "")]
    room.mark("8", "centre-check", 1)
    named = [(f"{n},S {n},s{n}@x.test,Submitted", ON_TIME) for n in (7, 8)]
    files = {re.sub(r"Participant_(\d)", r"S \1_\1", name): nb for name, nb in files.items()}
    room.grade_zip(files, worksheet("Full name,Email address,Status", *named))
    assert column(room) == ["100.00", "60.00"] and len(room.rows()) == 2


def test_anonymous_canvas_work_keeps_its_marks_when_the_names_are_shown(room):
    output = room.grade_zip({"anon_ab1_9_x.ipynb": HALF}, CANVAS_SHEET, "--column", "71")
    assert "Anonymous" in output and week(room)["101"] == ""
    assert list(room.returned()) == ["anon_ab1_9_x.ipynb"]
    room.mark("anon_ab1", "centre-check", 1)
    room.grade_zip({"one_101_9_x.ipynb": HALF})
    assert week(room) == {"101": "30.00"} and [row["student"] for row in room.rows()] == ["101"]


def test_weights_and_feedback_account_for_the_uploaded_grade(room):
    both = zipped({"assign.ipynb": PARTLY, "centre.ipynb": HALF})
    files = {"a_101_1_all.zip": both, "b_102_2_centre.ipynb": HALF, "c_103_3_all.zip": both}
    files |= {"b_102_4_notes.ipynb": b"{", "d_104_5_centre.pdf": b"%PDF"}
    room.grade_zip(files, CANVAS_SHEET, "--column", "Quiz")
    assert column(room, "Quiz (70)") == ["5.00", "3.00", "", "EX"]
    room.edit("assign-centre", "dropped = []", 'dropped = ["assign.inertia"]')
    room.edit("assign-centre", "# kmeans = 2", "centre = 3")
    room.export()
    assert column(room, "Quiz (70)") == ["5.00", "3.12"]
    page = re.sub(r"<[^>]+>|\s", "", room.feedback("101"))
    assert all(words in page for words in ("Total25/40", "3.12/5", "doesnotcount", "counts3times"))
    assert "not handed in" in room.feedback("102")
    assert "8642/book/07-pca.html#centring-comes-first" in room.feedback("101")
    assert "8642/book/02-kmeans.html#" in room.feedback("101")  # for the function not attempted
    assert room.feedback("101").count('aria-label="failed"') == room.feedback("101").count(
        "Called<"
    )

    returned = room.returned()
    assert b"Total" in ZipFile(io.BytesIO(returned["a_101_1_all.zip"])).read("feedback.html")
    assert returned["d_104_5_centre.pdf"].startswith(b"%PDF")
    for name in ("b_102_2_centre.ipynb", "b_102_4_notes.ipynb"):
        nbformat.validate(notebook := nbformat.reads(returned[name].decode(), 4))
        assert "notes.ipynb</code> was not graded" in notebook.cells[0].source


def test_feedback_names_no_place_on_the_instructors_machine(room):
    leak = "def centre(X):\n    raise ValueError(np.__file__)"
    room.grade_zip({"a_101_1_x.ipynb": data(solved(centre=leak))})
    for text in (room.feedback("101"), room.returned()["a_101_1_x.ipynb"].decode()):
        assert "numpy/__init__.py" in text and numpy.__file__ not in text


def test_an_unclear_column_or_exercise_is_asked_for_and_then_remembered(room):
    both = zipped({"assign.ipynb": ASSIGN, "centre.ipynb": HALF})
    output = room.grade_zip({"a_101_1_z.zip": both, "b_102_2_x.ipynb": ASSIGN}, CANVAS_SHEET)
    assert "not clear whether centre was set" in output and f"export --out {room.out}`" in output
    assert '"Quiz (70)", "Week 1 (71)"' in room.fail("export", "--exercise", "assign")
    assert "exactly one" in room.fail("export", "--column", "Week 2")
    room.export("--column", "week 1")
    room.grade_zip({"a_101_5_x.ipynb": HALF}, CANVAS_SHEET.replace("Quiz", "Lab: Centre"))
    assert column(room, "Lab: Centre (70)")[1] == "2.50"
    room.export("--column", "71")
    assert week(room) == {"101": "50.00", "102": "50.00", "103": "33.00"}
    assert "output" in room.fail("export", "--roster", room.out / "upload/roster.csv")


def test_folders_match_a_roster_by_any_id(room):
    room.grade_zip(
        {f"{name}/x.ipynb": RIGHT for name in ("S01", "0002", "x9")}, CANVAS_SHEET, "--column", "71"
    )
    assert week(room) == {"101": "50.00", "102": "50.00", "103": "33.00"}
    assert "not in the roster: x9" in (room.out / "upload/notes.txt").read_text(encoding="utf-8")
    room.grade_zip({"one_101_5_x.ipynb": HALF})
    assert [row["student"] for row in room.rows()] == ["0002", "S01", "x9"]


def test_a_moodle_worksheet_picks_its_own_assignment(room):
    room.grade_zip({".A_B_11_assignsubmission_file/x.ipynb": HALF})
    room.grade_zip({".A_B_25_assignsubmission_file/x.ipynb": ASSIGN})
    header = "Full name,Email address,Status"
    sheet = worksheet(header, ("12,C D,c@x.test,", "-"), ("11,A B,a@x.test,", "-"))
    room.export("--roster", save(room.root / "w.csv", sheet))
    assert column(room) == ["", "50.00"]
    assert list(room.returned()) == ["A B_11_assignsubmission_file_feedback.html"]
    other = save(room.root / "w.csv", worksheet(header, ("99,A B,a@x.test,", "-")))
    assert "own worksheet" in room.fail("export", "--roster", other)


def test_options_move_one_date_rename_and_move_a_download_without_losing_the_rest(room):
    both = zipped({"assign.ipynb": ASSIGN, "centre.ipynb": RIGHT})
    first = {f"W_s{n}_attempt_2027-01-16-10-00-00_z.zip": both for n in (1, 2)}
    room.grade_zip(first, None, "--due", DUE, "--section", "X")
    with (room.out / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write(
            'c.AssignLatePenalties.plugin_class = "nbgrader.plugins.LateSubmissionPlugin"\n'
        )
        config.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    room.grade_zip(first, None, "--due", NEXT_DUE, "--exercise", "assign")
    room.grade_zip(first, None, "--assignment", "Week 1")
    resit = {"Resit_s1_attempt_2027-01-14-10-00-00_z.zip": both}
    room.grade_zip(resit)
    assert "no longer counts" in room.grade_zip(resit, None, "--assignment", "Resit")
    assert (room.out / "totals.csv").read_text(encoding="utf-8").splitlines()[1:] == [
        "s1,,X,Week 1,15,25,",
        "s1,,X,Resit,25,25,",
        "s2,,X,Week 1,15,25,",
    ]
