"""What each piece of work scored. A result belongs to the content, whoever handed it in."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import uuid4

from autograde.grading.record.gradebook import Gradebook
from autograde.grading.work_digests import Work


@dataclass(frozen=True)
class Result:
    key: str
    work: Work
    shares: dict[str, float | None]  # of each part's points; None if a person must mark it
    notes: list[str]
    checked_by: str  # the fingerprint of all that the verdict rests on
    run: str = field(default_factory=lambda: uuid4().hex)  # tells a regrade from the run before


def read_results(book: Gradebook) -> dict[str, Result]:
    results = {}
    for key, text in book.execute("SELECT work, facts FROM course_result"):
        facts = json.loads(text)
        results[key] = Result(**facts | {"work": Work(**facts["work"])})
    return results


def save_results(book: Gradebook, results: Iterable[Result]) -> None:
    rows = [(each.key, json.dumps(each, default=vars)) for each in results]
    book.executemany("REPLACE INTO course_result VALUES (?, ?)", rows)


def checked_by(book: Gradebook, key: str) -> str | None:
    row = book.execute("SELECT facts FROM course_result WHERE work = ?", [key]).fetchone()
    return json.loads(row[0])["checked_by"] if row else None
