"""The exam's folder. It keeps every paper as it was drawn, so no update can change a key."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from autograde.drafts import write_private
from autograde.errors import CourseError
from autograde.exams.model import Candidate, Exam, Question, Request
from autograde.grading.record.folder import sole_use
from autograde.grading.secret import SECRET_FOLDER, secret_seed
from autograde.problems.model import Problem, Slip, Step

PAPERS, KEY, KEY_SHEET = "papers.pdf", "key.pdf", "key.csv"
RECORD = f"{SECRET_FOLDER}/exam.json"


@contextmanager
def claimed(folder: Path, use: str) -> Iterator[str]:
    """Keeps other runs out, and gives the folder's secret seed for this use."""
    private = folder / SECRET_FOLDER
    if not folder.exists():
        write_private(folder / ".gitignore", b"*\n")
    seed = secret_seed(private / f"{use}-seed", "draw new numbers")
    with sole_use(folder, private / f"{use}.lock"):
        yield seed


def kept_exam(folder: Path) -> Exam | None:
    path = folder / RECORD
    try:
        return _exam(**json.loads(path.read_bytes())) if path.exists() else None
    except (ValueError, KeyError, TypeError):
        raise CourseError(
            f"{path} is damaged. Restore it from a backup, or choose a new folder with --out."
        ) from None


def exam_set_aside(folder: Path, request: Request) -> Exam | None:
    """The latest that was asked for in this way, and has since been replaced."""
    exams = [kept_exam(each) for each in takewhile(Path.exists, _asides(folder))]
    return next((exam for exam in reversed(exams) if exam and exam.request == request), None)


def save(folder: Path, exam: Exam, before: Exam | None, files: Mapping[str, bytes]) -> Path | None:
    """If any of the key that was there would be lost, gives the folder where it now is."""
    replaced = before is not None and before.request != exam.request
    aside = _set_aside(folder) if replaced or _loses_rows(folder, files[KEY_SHEET]) else None
    write_private(folder / RECORD, json.dumps(asdict(exam)).encode())
    for name, content in files.items():
        write_private(folder / name, content)
    return aside


def _loses_rows(folder: Path, sheet: bytes) -> bool:
    if not (folder / KEY_SHEET).exists() or not (folder / RECORD).exists():
        return any((folder / name).exists() for name in (PAPERS, KEY, KEY_SHEET))
    old = (folder / KEY_SHEET).read_bytes()
    return not set(old.splitlines()[1:]) <= set(sheet.splitlines())


def _set_aside(folder: Path) -> Path:
    """As an exam's folder of its own, from which it can be printed again."""
    aside = next(path for path in _asides(folder) if not path.exists())
    (aside / SECRET_FOLDER).mkdir(mode=0o700, parents=True)
    for name in (PAPERS, KEY, KEY_SHEET, RECORD, f"{SECRET_FOLDER}/exam-seed"):
        if (folder / name).exists():
            shutil.copy2(folder / name, aside / name)
    return aside


def _asides(folder: Path) -> Iterator[Path]:
    return (folder / f"earlier-{number}" for number in count(1))


def _exam(request: Any, questions: Any, candidates: Any, papers: Any, **rest: Any) -> Exam:
    return Exam(
        request=Request(tuple(request["chapters"]), tuple(request["kinds"]), request["minutes"]),
        questions=tuple(Question(**each) for each in questions),
        candidates=tuple(Candidate(**each) for each in candidates),
        papers={who: tuple(_problem(**each) for each in paper) for who, paper in papers.items()},
        **rest,
    )


def _problem(working: Any, slips: Any, **rest: Any) -> Problem:
    return Problem(
        working=tuple(Step(**each) for each in working),
        slips=tuple(Slip(**each) for each in slips),
        **rest,
    )
