import pytest

from tests.grading.classroom import ROW_MEANS, Classroom, course, full_marks, solved


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("punctual", solved(), at="2027-01-15 17:00")
    room.hand_in("late", solved(), at="2027-01-16 17:01")
    room.grade("--due", "2027-01-15 17:00")
    return room


def add_to_config(room, line):
    with (room.out / "nbgrader_config.py").open("a", encoding="utf-8") as file:
        file.write(f"{line}\n")


def test_the_penalty_follows_the_policy_and_extensions(room):
    assert room.score("late") == full_marks()
    assert room.row("late")["notes"] == "Late by 1 day 1 minute."
    assert "Late (1)\n  late: by 1 day 1 minute, with no penalty" in room.export()

    add_to_config(room, "c.PercentPerDay.percent = 10")
    assert f"1 minute, with a penalty of {0.2 * full_marks():g}\n" in room.export()
    assert room.score("late") == pytest.approx(0.8 * full_marks())
    assert room.score("punctual") == full_marks()
    assert "which cost" in room.feedback("late")

    with room.gradebook() as book:
        penalty = book.find_submission("centre", "late").late_submission_penalty
        assert penalty == pytest.approx(0.2 * full_marks())
        book.grant_extension("centre", "late", days=2)
    assert "Late (" not in room.export()
    assert room.score("late") == full_marks()

    add_to_config(room, "c.PercentPerDay.percent = 200")
    assert "stays due 2027-01-15 17:00" in room.grade("--due", "2027-01-01 09:00")
    moved = course(*room.grade_arguments(), "--due", "2027-01-01 09:00", "--exercise", "centre")
    assert moved.exit_code == 1 and "nbgrader_config.py: " in moved.output


def test_a_resubmission_is_late_only_if_it_gains_something(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("tidied", solved(), at="2027-01-15 09:00")
    room.hand_in("mended", solved(centre=ROW_MEANS), at="2027-01-15 09:00")
    room.grade("--due", "2027-01-15 17:00")
    for student in ("tidied", "mended"):
        answer = "def centre(X):\n    return X - np.mean(X, 0)"
        room.hand_in(student, solved(centre=answer), at="2027-01-22 17:00")
    for _ in range(2):
        room.grade()
        assert ["Late by 7 days." in row["notes"] for row in room.rows()] == [True, False]
