"""Which attempt counts, and which one a marker is shown, when there are written answers."""

from datetime import datetime, timedelta

from autograde.checks.catalogue import find
from autograde.grading.assignments.model import Assignment
from autograde.grading.lms.model import HandIn, Student
from autograde.grading.record.files import File
from autograde.grading.record.marks import Mark
from autograde.grading.record.results import Result
from autograde.grading.scoring.attempts import decide
from autograde.grading.work_digests import Work

BOX, DUE = "choice-written", datetime(2027, 1, 15)


def verdict(texts, marks=(), late=(), **settings):
    """One attempt for each text in the first box, with no code. Late ones lose half."""
    files, results, exercise = [], {}, find("capstone")
    for place, text in enumerate(texts):
        time = DUE + timedelta(days=9 * (text in late) - 5, hours=place)
        files.append(
            File("attempt", HandIn(Student("a", ""), submitted=time), text, "", "capstone", text)
        )
        shares = dict.fromkeys(exercise.points | exercise.written_points, 0)
        work = Work({"code": "", BOX: text}, [BOX] * bool(text))
        results[text] = Result(text, work, shares | {BOX: None if text else 0}, [], "")
    given = [
        Mark("a", "capstone", BOX, text, n, mark, None, "", False)
        for n, (text, mark) in enumerate(marks)
    ]
    assignment = Assignment("w", "w", ("capstone",), **settings)
    found = decide(assignment, "a", files, results, given, DUE, lambda score, _: score / 2)
    return found.counted.score, found.shown.file.path, found.shown.unmarked, found.shown.to_review


def test_a_changed_answer_inherits_its_mark_until_it_is_marked_itself():
    assert verdict(["x", "y"], [("x", 4)]) == (4, "y", [], [BOX])
    assert verdict(["x", "y"], [("x", 4), ("y", 2)]) == (4, "x", [], [])
    assert verdict(["x", "y"], [("x", 4), ("y", 5)]) == (5, "y", [], [])


def test_an_attempt_is_shown_to_the_marker_only_while_it_could_win():
    assert verdict(["x", "y"]) == (0, "y", [BOX], [])
    assert verdict(["x", "y"], [("y", 4)]) == (4, "x", [BOX], [])
    assert verdict(["x", "y"], [("y", 6)]) == (6, "y", [], [])
    assert verdict(["x", "y"], [("x", 2)], late="y") == (2, "y", [], [BOX])
    assert verdict(["x", "y"], [("x", 4)], late="y") == (4, "x", [], [])


def test_an_untouched_notebook_never_replaces_work_even_when_the_latest_counts():
    assert verdict(["x", ""], [("x", 4)], count_latest=True) == (4, "x", [], [])


def test_a_dropped_answer_needs_no_mark():
    assert verdict(["x"], weights={f"capstone.{BOX}": 0}) == (0, "x", [], [])
