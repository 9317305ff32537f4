import json
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograde.errors import CourseError
from autograde.grading.intake.collecting import collect
from autograde.grading.lms import read_sheet, systems
from autograde.grading.lms.model import Clues
from autograde.grading.record.folder import Folder
from autograde.grading.record.gradebook import open_gradebook
from autograde.grading.record.students import Register
from autograde.grading.scoring.people import Directory
from autograde.grading.senders import parcels_in
from tests.grading.intake.downloads import (
    CANVAS_SHEET,
    moodle_sheet,
    notebook,
    owners,
    reasons,
    save,
    save_folder,
    save_zip,
    zipped,
)

A, B = notebook("a"), notebook("b")
B_ZIPPED = zipped({"work/assign.ipynb": B})

# The two students in each download are namesakes.
DOWNLOADS = [
    ("Canvas", "onestudent_101_9001_assign.ipynb", "onestudent_LATE_102_9002_all.zip"),
    ("Canvas", "学生_x_101_9001_1_2_a-1.ipynb", "学生_x_01_102_9002_all.zip"),
    ("Canvas", "छात्र--x_101_9001_a.ipynb", "छात्र--x_102_9002_all.zip"),
    ("Moodle", "A B_101_assignsubmission_file/a.ipynb", "A B_102_assignsubmission_file/b.zip"),
    ("Moodle", "A B_101_assignsubmission_file_/a.ipynb", "A B_102_assignsubmission_file_/b.zip"),
    ("Moodle", "A B_101_assignsubmission_file_a.ipynb", "A B_102_assignsubmission_file_b.zip"),
    (
        "Blackboard",
        "Week_1_101_attempt_2027-01-04-21-15-00_a.ipynb",
        "Week_1_102_attempt_2027-01-04-21-15-00_b.zip",
    ),
    (
        "Brightspace",
        "101-7 - A B-C - Jan 4, 2027 915 PM - a - b.ipynb",
        "102-7 - A B-C - Jan 4, 2027 1205 PM - b.zip",
    ),
    (
        "Brightspace",
        "7-101 - A B - Jan 4, 2027 915 PM/a.ipynb",
        "7-102 - C D - Jan 4, 2027 1205 PM/b.zip",
    ),
]


@pytest.mark.parametrize("wrapping", ["", "download/"])
@pytest.mark.parametrize("pack", [save_folder, save_zip])
@pytest.mark.parametrize(("lms", "first", "second"), DOWNLOADS)
def test_recognised_with_no_flags(tmp_path, lms, first, second, pack, wrapping):
    files = {first: A, second: B_ZIPPED, "index.html": b"<html>", "stray.ipynb": notebook("c")}
    download = collect(pack(tmp_path / "in.zip", {wrapping + k: v for k, v in files.items()}))
    assert download.lms.name == lms
    assert owners(download) == {"a": "101", "b": "102"}
    assert "no owner" in reasons(download)[f"{wrapping}stray.ipynb"]


@pytest.mark.parametrize(("lms", "first", "second"), DOWNLOADS[:-1])
def test_one_file_taken_from_a_download(tmp_path, lms, first, second):
    assert owners(collect(save(tmp_path / first, A))) == {"a": "101"}
    assert owners(collect(save(tmp_path / second, B_ZIPPED))) == {"b": "102"}


def test_a_download_still_zipped_in_its_folder(tmp_path):
    _, first, second = DOWNLOADS[0]
    save_zip(tmp_path / "submissions.zip", {first: A, second: B_ZIPPED})
    save(tmp_path / "grades.csv", CANVAS_SHEET)
    assert owners(collect(tmp_path)) == {"a": "101", "b": "102"}


def test_two_downloads_are_not_two_students(tmp_path):
    for week in ("week1.zip", "week2.zip"):
        save_zip(tmp_path / week, {"a_101_1_x.ipynb": A, "b_102_2_x.ipynb": B})
    download = collect(tmp_path)
    assert not download.uploads
    assert all("by itself" in refusal.reason for refusal in download.refusals)


def test_a_file_name_cannot_claim_another_students_id(tmp_path):
    files = {"a_101_1_x.ipynb": A, "b_102_2_x.zip": zipped({"a_101_9_x.ipynb": B})}
    assert owners(collect(save_zip(tmp_path / "in.zip", files))) == {"a": "101", "b": "102"}


@pytest.mark.parametrize(
    "files",
    [
        {"s1_3_1_assign.ipynb": A, "s2_3_1_assign.ipynb": B},
        {"s1_2026_12_assign.ipynb": A, "s2_2027_01_04_assign.ipynb": B},
        {"s1/draft_1_1_x.ipynb": A, "s1/draft_2_1_x.ipynb": A, "s2/x.ipynb": B},
    ],
)
def test_numbered_notebooks_are_not_canvas(tmp_path, files):
    download = collect(save_folder(tmp_path, files))
    assert download.lms is None
    assert len(set(owners(download).values())) == 2


def test_canvas_lateness_resubmission_and_anonymity(tmp_path):
    files = {"LATE_anon_aB3xZ_10_x-1.ipynb": A, "anon_aB3xZ_9_x.ipynb": B, "anon_Qq_text.html": ""}
    download = collect(save_zip(tmp_path / "in.zip", files))
    newest = max(download.uploads, key=lambda upload: upload.hand_in.serial)
    assert (newest.read(), newest.hand_in.late) == (A, True)
    assert set(owners(download).values()) == {"anon_aB3xZ"}
    assert download.refusals[0].hand_in.student.id == "anon_Qq"


def test_the_roster_settles_three_numbers(tmp_path):
    path = save_zip(tmp_path / "in.zip", {"class_2027_103_9001_x.ipynb": A})
    (upload,) = collect(path, sheet=read_sheet(save(tmp_path / "r.csv", CANVAS_SHEET))).uploads
    assert upload.hand_in.student.id == "103"


@settings(derandomize=True, deadline=None)
@given(
    name=st.from_regex(r"[a-zé学]{1,5}(_[a-z]{1,3})?\d?", fullmatch=True),
    late=st.booleans(),
    user=st.integers(100, 10**12),
    file=st.from_regex(r"[\w .()-]{1,20}", fullmatch=True),
)
def test_no_file_name_moves_a_canvas_id(name, late, user, file):
    full = f"{name}{'_LATE' * late}_{user}_555_{file}"
    hand_in = systems()["Canvas"].hand_ins([full], Clues())[full]
    assert (hand_in.student.id, hand_in.late, hand_in.serial) == (str(user), late, 555)


def test_blackboard_receipts_give_the_whole_username(tmp_path):
    head = "Week_1_s_one_attempt_2027-01-04-21-15-00"
    files = {f"{head}_x.ipynb": A, f"{head}.txt": "Name: Student One (s_one)\r\nAssignment: W"}
    download = collect(save_zip(tmp_path / "in.zip", files))
    hand_in = download.uploads[0].hand_in
    assert (hand_in.student.id, hand_in.student.name) == ("s_one", "Student One")
    assert hand_in.submitted == datetime(2027, 1, 4, 21, 15)
    assert download.refusals[0].clutter


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("115 PM", (13, 15)),
        ("1205 AM", (0, 5)),
        ("1005 AM", (10, 5)),
        ("105 AM", (1, 5)),
        ("110 PM", (13, 10)),
        ("1159 PM", (23, 59)),
        ("9:15 PM", (21, 15)),
        ("9_15\u202fPM", (21, 15)),
        ("21:15", (21, 15)),
    ],
)
def test_brightspace_times(text, time):
    name = f"1-2 - A B - Mar 29, 2027 {text} - x.ipynb"
    assert systems()["Brightspace"].hand_ins([name], Clues())[name].submitted == datetime(
        2027, 3, 29, *time
    )


def senders(tmp_path, files, text):
    """Each file's record so far, by the text that `notebook` put in it."""
    sheet = read_sheet(save(tmp_path / "r.csv", text)) if text else None
    download = collect(save_zip(tmp_path / "in.zip", files), sheet=sheet)
    with open_gradebook(Folder(tmp_path / "grading")) as book:
        parcels = parcels_in(download, sheet, Directory(Register(book), {}), None)
    return {
        json.loads(upload.read())["cells"][0]["source"]: parcel.templates[upload.hand_in]
        for parcel in parcels
        for upload in parcel.uploads
    }


def moodle_week(tmp_path, people, with_roster):
    files = {f"{name}_{n}_assignsubmission_file/x.ipynb": notebook(who) for n, name, who in people}
    found = senders(tmp_path, files, with_roster and moodle_sheet(*people))
    return {who: file.student for who, file in found.items()}


def test_moodle_namesakes_keep_their_ids_across_assignments(tmp_path):
    first = moodle_week(tmp_path, [(1, "A B", "a@x.test"), (2, "A B", "b@x.test")], True)
    second = moodle_week(tmp_path, [(3, "A B", "b@x.test"), (4, "A B", "a@x.test")], True)
    assert first == second == {"a@x.test": "a@x.test", "b@x.test": "b@x.test"}


def test_a_moodle_worksheet_that_comes_later_renames_nobody(tmp_path):
    people = [(1, "A B", "a@x.test")]
    assert moodle_week(tmp_path, people, False) == {"a@x.test": "1"}
    assert moodle_week(tmp_path, people, True) == {"a@x.test": "1"}
    assert moodle_week(tmp_path, [(7, "A B", "a@x.test")], True) == {"a@x.test": "1"}


def test_a_moodle_number_reused_for_someone_else(tmp_path):
    moodle_week(tmp_path, [(1, "A B", "a")], False)
    assert moodle_week(tmp_path, [(1, "C D", "c")], False) == {"c": "1-2"}


def test_a_shared_address_identifies_nobody(tmp_path):
    sheet = moodle_sheet((1, "A", "a@x.test"), (2, "B", "a@x.test"))
    files = {"A_1_assignsubmission_file/x.ipynb": A, "B_2_assignsubmission_file/x.ipynb": B}
    found = senders(tmp_path, files, sheet)
    assert (found["a"].student, found["b"].student) == ("1", "2")
    assert found["a"].hand_in.submitted == datetime(2027, 1, 4, 21, 15)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [(CANVAS_SHEET, "it is from Canvas"), (moodle_sheet((9, "A", "a@x.test")), "own worksheet")],
)
def test_the_wrong_roster_is_refused(tmp_path, sheet, cause):
    with pytest.raises(CourseError, match=cause):
        senders(tmp_path, {"A_1_assignsubmission_file/x.ipynb": A}, sheet)


@pytest.mark.parametrize(
    ("folders", "members"),
    [
        (["Rot_2"], [("1", "2")]),
        (["Rot-S 2_2"], [("1", "2")]),  # as older versions name it
        (["Rot_2", "Rot_9", "Blau_1"], [(), (), ("3",)]),  # two groups of one name
        (["Rot_1", "Gelb_3"], [("1", "2"), ()]),
    ],
)
def test_moodle_groups_in_a_translated_worksheet(tmp_path, folders, members):
    rows = [
        f"Teilnehmer/in{n};S {n};Abgegeben;{g};;20,00;Ja;-"
        for n, g in enumerate(["Rot", "Rot", "Blau"], 1)
    ]
    sheet = "\n".join(["ID;Name;Status;Gruppe;Bewertung;Bestwertung;Offen;Zuletzt", *rows])
    files = {f"{name}_assignsubmission_file/x.ipynb": notebook(name) for name in folders}
    found = senders(tmp_path, files, sheet)
    assert [found[name].owners for name in folders] == members
