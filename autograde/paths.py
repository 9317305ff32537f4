"""Where the course's material lives."""

from pathlib import Path

DISTRIBUTION = "unsupervised-learning-from-scratch"
PACKAGE = Path(__file__).resolve().parent

# A wheel carries the material inside the package; a checkout keeps it alongside.
COURSE = PACKAGE / "material" if (PACKAGE / "material").is_dir() else PACKAGE.parent

BOOK = COURSE / "book"
EXERCISES = COURSE / "exercises"
SOLUTIONS = COURSE / "solutions"
FROZEN = PACKAGE / "checks" / "frozen"

# A student's folder of notebooks: its usual place, and the file that marks it.
WORKSPACE = Path("work")
WORKSPACE_MARKER = ".course-workspace"
# Where an instructor's grading goes, unless they name a folder.
GRADING = Path("grading")


def stub_path(exercise: str) -> Path:
    return EXERCISES / exercise / f"{exercise}.ipynb"


def solution_path(exercise: str) -> Path:
    return SOLUTIONS / exercise / f"{exercise}.ipynb"


def chapter_path(number: int) -> Path | None:
    return next(BOOK.glob(f"{number:02}-*.md"), None)


def section_address(chapter: Path, heading: str) -> str:
    """Within the built site, where the heading has curly apostrophes."""
    from docutils.nodes import make_id  # which learners do not have

    anchor = make_id(heading.replace("'", "’"))
    return f"book/{chapter.stem}.html#{anchor}"
