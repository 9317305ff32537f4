"""However a run ends, running it again gives the grades of a run that was left alone."""

import errno
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import psutil
import pytest

from autograde.grading import submitted_answers
from autograde.grading.record.folder import Folder
from tests.grading.classroom import ROW_MEANS, Classroom, course, full_marks, solved
from tests.processes import running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and fork")

STUDENTS = [f"student-{number:02}" for number in range(6)]


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    for student in STUDENTS:
        room.hand_in(student, solved())
    return room


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def assert_a_rerun_finishes(room):
    assert "interrupted" in course("export", "--out", room.out).output
    room.grade()
    assert [room.score(student) for student in STUDENTS] == [full_marks()] * len(STUDENTS)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_a_stopped_run_leaves_no_process_and_can_be_finished(room, stop):
    # This one keeps the run going for seconds after the first notebooks are done.
    room.hand_in("student-99", solved(centre="def centre(X):\n    __import__('time').sleep(60)"))
    command = [sys.executable, "-m", "autograde", *room.grade_arguments()]
    # As in a terminal: what a shell starts in the background inherits an ignored SIGINT.
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"stderr": subprocess.PIPE, "process_group": 0, "preexec_fn": interruptible}
    with running(command, **options) as process:
        wait_until(lambda: any(room.out.glob(".results/*.ipynb")))
        family = psutil.Process(process.pid).children(recursive=True)
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        assert "Traceback" not in process.stderr.read()
    wait_until(lambda: not any(map(is_alive, family)))
    room.hand_in("student-99", solved())
    assert_a_rerun_finishes(room)


def test_a_full_disk_stops_the_run_and_leaves_no_stale_score(room, monkeypatch):
    room.hand_in(STUDENTS[3], solved(centre=ROW_MEANS))
    room.grade()
    room.hand_in(STUDENTS[3], solved(centre="def centre(X):\n    return X - X.mean(0)"))

    def fills_up(path, text):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(submitted_answers, "write_shared", fills_up)
        result = course(*room.grade_arguments())
    assert result.exit_code == 1 and "No space left" in result.output
    assert_a_rerun_finishes(room)


def test_a_second_run_is_turned_away(room):
    with Folder(room.out).claimed():
        command = [sys.executable, "-m", "autograde", *room.grade_arguments()]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and "Another run" in result.stderr
    assert not (room.out / "gradebook.db").exists()
