"""One notebook's answers to one exercise: read once, and stored with their results."""

import hashlib
import json
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from autograde.checks.catalogue import find
from autograde.checks.results import TaskResult
from autograde.drafts import write_bytes
from autograde.grading.extracts import extract_of
from autograde.grading.notebook_repair import Repaired, repair, with_results
from autograde.grading.record.folder import HANDED_IN, Folder, write_shared
from autograde.grading.record.results import Result
from autograde.grading.work_digests import Work, work_in
from autograde.notebook_runner.helper_files import Files
from autograde.notebook_runner.pictures import with_linked_pictures
from autograde.notebook_runner.reading import Notebook

LONGEST_NAME = 80


@dataclass(frozen=True)
class Answers:
    exercise: str
    notebook: Notebook
    helpers: Files
    documents: tuple[str, ...]
    repaired: Repaired
    work: Work

    @classmethod
    def of(
        cls, exercise: str, notebook: Notebook, helpers: Files, documents: Sequence[str] = ()
    ) -> "Answers":
        entry = find(exercise)
        # Documents matter only as a place where a written answer might be.
        documents = tuple(documents) if entry.written_points else ()
        repaired = repair(with_linked_pictures(notebook, helpers), entry, documents)
        work = work_in(repaired.notebook["cells"], entry, helpers)
        return cls(exercise, notebook, helpers, documents, repaired, work)

    @property
    def own_work(self) -> Work:
        """Without the documents, which would make a blank copy look answered."""
        alone = Answers.of(self.exercise, self.notebook, self.helpers) if self.documents else self
        return alone.work

    @cached_property
    def key(self) -> str:
        """The same when a notebook is only run or saved again."""
        helpers = {name: hashlib.sha256(data).hexdigest() for name, data in self.helpers.items()}
        content = json.dumps([self.exercise, self.notebook, helpers, self.documents])
        return hashlib.sha256(content.encode()).hexdigest()[:24]

    def shares(self, scores: Mapping[str, float | None]) -> dict[str, float | None]:
        """From the share of each function's points. A blank written answer needs no marker."""
        written = find(self.exercise).written_points
        return {**{cell: None if cell in self.work.answered else 0 for cell in written}, **scores}


def store(
    folder: Folder,
    key: str,
    answers: Answers,
    results: Sequence[TaskResult],
    shares: Mapping[str, float | None],
    notes: Collection[str],
    checked_by: str,
) -> Result:
    held = [task.function for task in results if shares.get(task.function, 0) is None]
    graded = with_results(answers.repaired.notebook, results, held, notes)
    write_shared(folder.graded(key), json.dumps(graded))
    write_shared(folder.extract(key), extract_of(graded))
    return Result(key, answers.work, answers.shares(shares), list(notes), checked_by)


def keep(folder: Folder, owner: str, path: str, data: bytes) -> str:
    """Save a file as it came, unless it is there already. Returns its place in the folder."""
    name = re.sub(r"[^\w.-]+", "_", PurePosixPath(path).name, flags=re.ASCII)[-LONGEST_NAME:]
    kept = f"{HANDED_IN}/{owner}/{hashlib.sha256(data).hexdigest()[:12]}-{name.rstrip('.')}"
    if not (folder.root / kept).exists():
        write_bytes(folder.root / kept, data)
    return kept
