"""The other commands."""

import json
import sys

from autograde.checks.catalogue import exercises
from autograde.grading.sample import core_exercises
from tests.authoring.scratch import small_course
from tests.benchmark.grading import write_class
from tests.benchmark.measuring import COURSE, SAMPLE_EVERY, header, row, timed
from tests.grading.classroom import solved

FIRST_TEN = " ".join(map(str, range(1, 11)))
COMMANDS = (
    "fetch --dir fetched",
    "check",
    "submit",
    "handout assign --notebooks",
    "handout --notebooks --out all",
    "handout",
    "handout --gradescope",
    "exam --chapter 2 3 --copies 20 --out small",
    f"exam --chapter {FIRST_TEN} --copies 200 --out long",
    "exam --chapter 2 3 --copies 2000 --out large",
    "bank --chapter 2",
    "bank --out every",
)
AUTHORS = ("new mean_shift --chapter 7 -f shift_once", "release centre", "release --check")


def measure(options, scratch):
    (scratch / "work").mkdir()
    for each in exercises():
        notebook = json.dumps(solved(each.name))
        (scratch / "work" / f"{each.name}.ipynb").write_text(notebook, encoding="utf-8")
    yield header("Command", "Seconds", "Memory (MB)")
    for command in COMMANDS:
        yield _row(f"`course {command.partition(' --out')[0]}`", command, scratch)
    mine = "from autograde.mine import kmeans, standardise"
    yield row(f"`{mine}`", f"{timed([sys.executable, '-c', mine], scratch).seconds:.1f}", "")
    for size in options.sizes:
        write_class(scratch / f"class-{size}", core_exercises(), size)
        grade = f"grade class-{size} --out graded-{size}"
        timed([*COURSE, *grade.split()], scratch)
        yield _row(f"`course grade` again, {size:,} unchanged", grade, scratch)
        yield _row(f"`course export`, {size:,} notebooks", f"export --out graded-{size}", scratch)
    copy = small_course(scratch / "copy")
    for command in AUTHORS:
        yield _row(f"`course {command.partition(' --chapter')[0]}`", command, copy)


def _row(label, command, folder):
    usage = timed([*COURSE, *command.split()], folder, with_memory=True)
    memory = f"{usage.total_mb:.0f}" if usage.seconds > 10 * SAMPLE_EVERY else ""
    return row(label, f"{usage.seconds:.1f}", memory)
