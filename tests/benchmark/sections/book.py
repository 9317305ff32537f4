"""The book."""

from autograde.site.vendor import browser_numpy, npm_packages
from tests.benchmark.measuring import COURSE, header, row, timed
from tests.site.miniature import CourseCopy, cell

CHAPTER = "book/02-kmeans.md"


def measure(options, scratch):
    npm_packages(), browser_numpy()  # downloads are left out of the timings
    course = CourseCopy(scratch)
    try:
        yield from _builds(course)
    finally:
        course.forget()


def _builds(course):
    text = (course.root / CHAPTER).read_text(encoding="utf-8")
    yield header("Build", "Seconds")
    for name, added in {
        "Cold": "",
        "Nothing changed": "",
        "One chapter's prose edited": "\nMore.\n",
        "One chapter's code edited": "\n" + cell("pass"),
    }.items():
        course.write(CHAPTER, text + added)
        usage = timed([*COURSE, "book", "--out", course.out], cwd=course.root)
        yield row(name, f"{usage.seconds:.1f}")
    usage = timed([*COURSE, "book", "--pdf", "--out", course.out], cwd=course.root)
    yield row("The PDF added", f"{usage.seconds:.1f}")
