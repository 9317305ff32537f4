"""The grading folder: where things are kept, and who may write there."""

import json
import os
import shlex
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from autograde.drafts import DRAFT_SUFFIX, write_text
from autograde.errors import CourseError
from autograde.paths import GRADING

FORMAT = 2
FORMAT_FILE = "grading-format.json"
LOCK_FILE = ".lock"
CONFIG_TEMPLATE = Path(__file__).with_name("nbgrader_config.txt")
WRITTEN_BY_GRADING = ("source", "release", "submitted", "autograded", "feedback", "upload")
HANDED_IN = "handed-in"


@dataclass(frozen=True)
class Folder:
    """An nbgrader course directory. A student's `key` is their id made safe for paths."""

    root: Path

    @property
    def option(self) -> str:
        """What a command needs in order to find this folder."""
        return "" if self.root == GRADING else f" --out {shlex.quote(str(self.root))}"

    @property
    def gradebook(self) -> Path:
        return self.root / "gradebook.db"

    @property
    def config(self) -> Path:
        return self.root / "nbgrader_config.py"

    @property
    def grades(self) -> Path:
        return self.root / "grades.csv"

    @property
    def totals(self) -> Path:
        return self.root / "totals.csv"

    @property
    def similar(self) -> Path:
        return self.root / "similar.csv"

    @property
    def upload_sheet(self) -> Path:
        return self.root / "upload" / "roster.csv"

    @property
    def upload_feedback(self) -> Path:
        return self.root / "upload" / "feedback.zip"

    @property
    def upload_notes(self) -> Path:
        return self.root / "upload" / "notes.txt"

    @property
    def class_file(self) -> Path:
        return self.root / "class.toml"

    @property
    def assignments(self) -> Path:
        return self.root / "assignments"

    def assignment(self, id: str) -> Path:
        return self.assignments / f"{id}.toml"

    def graded(self, work: str) -> Path:
        """Some work, repaired and with its results. autograded/ holds copies of these."""
        return self.root / ".results" / f"{work}.ipynb"

    def extract(self, work: str) -> Path:
        """What the reports need of that notebook."""
        return self.graded(work).with_suffix(".json")

    def traits(self, work: str) -> Path:
        """What the search for copying needs of it."""
        return self.graded(work).with_suffix(".traits")

    @property
    def class_report(self) -> Path:
        return self.root / "report.html"

    def source(self, exercise: str) -> Path:
        return self._notebook("source", "", exercise)

    def release(self, exercise: str) -> Path:
        return self._notebook("release", "", exercise)

    def submitted(self, key: str, exercise: str) -> Path:
        return self._notebook("submitted", key, exercise)

    def original(self, key: str, exercise: str) -> Path:
        """The notebook as it came, outputs and all. A script is kept as original.py."""
        return self.submitted(key, exercise).with_name("original.json")

    def autograded(self, key: str, exercise: str) -> Path:
        return self._notebook("autograded", key, exercise)

    def feedback_page(self, key: str) -> Path:
        return self.root / "feedback" / key / "feedback.html"

    def _notebook(self, step: str, key: str, exercise: str) -> Path:
        return self.root / step / key / exercise / f"{exercise}.ipynb"

    def require_apart_from(self, download: Path) -> None:
        """Refuse to read a download that grading would write over."""
        download, root = download.resolve(), self.root.resolve()
        if download == root or any(download.is_relative_to(root / d) for d in WRITTEN_BY_GRADING):
            raise CourseError(
                f"{download} is part of the grading folder. Choose another folder with --out."
            )

    def require_graded(self) -> None:
        if not (self.root / FORMAT_FILE).is_file() or not self.gradebook.is_file():
            raise CourseError(
                f"Nothing has been graded in {self.root}. "
                "Run `course grade` first, or name the grading folder with --out."
            )
        self.format()

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Create the folder if need be, and keep other runs out of it."""
        self._require_ours_or_empty()
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        with sole_use(self.root, self.root / LOCK_FILE):
            if not (self.root / FORMAT_FILE).exists():
                self.set_format()
            if not self.config.exists():
                write_text(self.config, CONFIG_TEMPLATE.read_text(encoding="utf-8"))
            yield

    def _require_ours_or_empty(self) -> None:
        harmless = {LOCK_FILE, FORMAT_FILE + DRAFT_SUFFIX, ".DS_Store"}
        if (self.root / FORMAT_FILE).exists():
            self.format()
        elif self.root.is_file() or any(p.name not in harmless for p in self.root.glob("*")):
            raise CourseError(
                f"{self.root} is not a grading folder and is not empty. "
                "Choose a new folder with --out."
            )

    def set_format(self) -> None:
        write_text(self.root / FORMAT_FILE, json.dumps({"format": FORMAT}))

    def format(self) -> int:
        path = self.root / FORMAT_FILE
        try:
            number = int(json.loads(path.read_bytes())["format"])
        except (ValueError, KeyError, TypeError):
            raise CourseError(f"{path} is damaged. Restore it from a backup.") from None
        if number > FORMAT:
            raise CourseError(
                f"{self.root} was written by a newer version of the course. Upgrade to use it."
            )
        return number


def write_shared(path: Path, text: str) -> None:
    """For a file that two processes may write at once, as when two students' work is the same."""
    own = path.with_name(f"{path.name}.{os.getpid()}{DRAFT_SUFFIX}")
    own.parent.mkdir(exist_ok=True)
    own.write_bytes(text.encode("utf-8", "replace"))
    own.replace(path)


def sole_use(folder: Path, lock: Path) -> AbstractContextManager[object]:
    """Keeps other runs out of the folder."""
    try:
        return FileLock(lock).acquire(blocking=False)
    except Timeout:
        raise CourseError(f"Another run is using {folder}. Try again when it ends.") from None
