from datetime import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from autograde.grading.best_file import Candidate, choose, why_not
from autograde.grading.intake.model import HandIn, Student, Upload
from autograde.grading.work_digests import Work


def file(path, answers=2, serial=0, saved=1):
    upload = Upload(HandIn(Student("s", "s"), serial=serial), path, None, datetime(2027, 1, saved))
    return Candidate(
        upload, "centre", Work({"code": path}, [f"answer-{n}" for n in range(answers)])
    )


def test_canvas_has_no_times_so_its_attachment_numbers_decide():
    new, old = file("a", serial=8), file("b", serial=7, saved=9)
    assert choose([new, old]) is new and why_not(old, new) == "was handed in earlier"


def test_more_answers_win_and_then_the_later_save():
    files = [file("draft", answers=1, saved=9), file("first", saved=1), file("final", saved=2)]
    assert choose(files).upload.path == "final"


SMALL = st.integers(0, 2)
FILES = st.lists(st.tuples(SMALL, SMALL, st.integers(1, 2)), min_size=1, max_size=5).map(
    lambda rows: [file(f"file-{place}", *row) for place, row in enumerate(rows)]
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(FILES, st.randoms())
def test_the_choice_ignores_order_and_prefers_work(files, rng):
    choice = choose(files)
    assert choose(rng.sample(files, len(files))) is choice
    assert bool(choice.work.answered) == any(each.work.answered for each in files)
