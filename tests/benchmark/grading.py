"""`course grade` and stock nbgrader, side by side on the same made-up class."""

import csv
import shutil
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from operator import eq, gt, lt
from pathlib import Path
from random import Random

from nbgrader.api import Gradebook

from autograde import paths
from autograde.grading.sample import attempts
from autograde.grading.sample.damage import intact
from tests.benchmark.measuring import COURSE, header, row, timed

REPEATS = 3
LONG_RUN = 1000  # notebooks; from here on, the run that measures memory is the only one
NBGRADER = (sys.executable, "-m", "nbgrader")
HEADER = header(
    "Exercises",
    "Notebooks",
    "`course grade`",
    "Per notebook",
    "Stock nbgrader",
    "Speed-up",
    "Stock on two cores",
    "Speed-up",
    "Same, higher, lower score",
    "Parent's memory",
    "All processes",
)


def compare(label, names, size, scratch, stock_cores=(), change=None):
    """One row under HEADER. Both sides write feedback, and their start-up counts."""
    with tempfile.TemporaryDirectory(dir=scratch) as directory:
        root = Path(directory)
        write_class(root / "submitted", names, size, change)
        usage, scores = _ours(root, with_memory=True)
        if len(scores) != size:
            raise RuntimeError(f"Only {len(scores)} of {size} notebooks were graded.")
        ours = usage.seconds
        if size < LONG_RUN:
            ours = statistics.median(_ours(root)[0].seconds for _ in range(REPEATS))
        stock, same = [], ""
        for cores in (1, 2):
            if cores not in stock_cores:
                stock += ["not run", ""]
                continue
            seconds, theirs = _stock(root, cores)
            stock += [f"{seconds:.1f} s", f"{seconds / ours:.1f}×"]
            gaps = [score - theirs[slot] for slot, score in scores.items()]
            same = ", ".join(str(sum(test(gap, 0) for gap in gaps)) for test in (eq, gt, lt))
    times = [f"{ours:.1f} s", f"{1000 * ours / size:.0f} ms"]
    memory = [f"{usage.parent_mb:.0f} MB", f"{usage.total_mb:.0f} MB"]
    return row(label, f"{size:,}", *times, *stock, same, *memory)


def bare_run(names, size, scratch):
    """The seconds that `bare_run.py` takes on the class that `compare` grades."""
    with tempfile.TemporaryDirectory(dir=scratch) as submitted:
        write_class(Path(submitted), names, size)
        command = [sys.executable, "-m", "tests.benchmark.bare_run", submitted]
        return statistics.median(
            timed(command, paths.PACKAGE.parent).seconds for _ in range(REPEATS)
        )


def write_class(submitted, names, size, change=None):
    """Undamaged, since stock nbgrader stops at a copied cell."""
    for student, name, notebook in islice(attempts(names, size), size):
        if change:
            change(notebook, Random(f"{student} {name}"))
        folder = submitted / f"student-{student:04}" / name
        folder.mkdir(parents=True)
        for file, data in intact(name, notebook).items():
            (folder / file).write_bytes(data)


def _ours(root, with_memory=False):
    shutil.rmtree(root / "grading", ignore_errors=True)
    usage = timed([*COURSE, "grade", "submitted", "--out", "grading"], root, with_memory)
    with (root / "grading" / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = [each for each in csv.DictReader(file) if each["score"]]
    return usage, {(each["student"], each["exercise"]): float(each["score"]) for each in rows}


def _stock(root, cores):
    """With its default settings. Each process has a course of its own, with an equal share."""
    handed_in = sorted(root.glob("submitted/*/*"), key=lambda folder: (folder.name, folder))
    shares = {root / f"stock-{core}-of-{cores}": handed_in[core::cores] for core in range(cores)}
    with ThreadPoolExecutor(cores) as pool:
        names = list(pool.map(partial(_set_up, root), shares, shares.values()))
        started = time.perf_counter()
        list(pool.map(_autograde, shares, names))
        seconds = time.perf_counter() - started
    scores = {}
    for course, own in zip(shares, names, strict=True):
        with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
            submissions = [each for name in own for each in book.assignment_submissions(name)]
            scores |= {(each.student_id, each.name): each.score for each in submissions}
    return seconds, scores


def _set_up(root, course, handed_in):
    """Not timed. Returns the assignments."""
    for folder in handed_in:
        shutil.copytree(folder, course / folder.relative_to(root))
    names = sorted({folder.name for folder in handed_in})
    for name in names:
        shutil.copytree(paths.solution_path(name).parent, course / "source" / name)
        timed([*NBGRADER, "generate_assignment", name], cwd=course)
    return names


def _autograde(course, names):
    for name in names:
        for step in ("autograde", "generate_feedback"):
            timed([*NBGRADER, step, name], cwd=course)
