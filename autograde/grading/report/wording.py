"""The words that the reports share."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from autograde.grading.assignments.model import graded_cell, is_written
from autograde.grading.scoring.attempts import Attempt
from autograde.grading.scoring.grades import Entry
from autograde.phrases import counted


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def with_out(text: str, out: str) -> str:
    """Add `--out` to each command that the text tells an instructor to run."""
    return re.sub(r"`course (grade|mark|export)[^`]*", lambda found: found[0] + out, text)


def part_title(part: str) -> str:
    return (
        part.removesuffix("-written").replace("-", " ").capitalize() if is_written(part) else part
    )


def pending(entry: Entry) -> str:
    """Why the score is not final, if it is not."""
    return f"{to_mark([entry])} to mark" if entry.shown.unmarked else ""


def to_mark(entries: Iterable[Entry]) -> str:
    """Such as "2 written answers and 1 held function". A team's are counted once."""
    parts = {(each.shown.file.id, part) for each in entries for part in each.shown.unmarked}
    kinds = Counter("written answer" if is_written(part) else "held function" for _, part in parts)
    return " and ".join(counted(kinds[kind], kind) for kind in sorted(kinds, reverse=True))


def review_note(entry: Entry) -> str:
    if not entry.shown.to_review:
        return ""
    cells = ", ".join(map(graded_cell, entry.shown.to_review))
    return f"The manual mark for {cells} was kept, but the work has changed since."


def late_note(attempt: Attempt) -> str:
    if attempt.lateness:
        cost = f", which cost {number(attempt.penalty)} of {number(attempt.earned)} points"
        return f"Late by {duration(attempt.lateness)}{cost if attempt.penalty else ''}."
    return "Marked late by the LMS." if attempt.marked_late else ""


def choice_notes(entry: Entry) -> list[str]:
    """Which file was graded, where there was more than one."""
    graded, attempts = entry.counted.file.path, entry.verdict.attempts
    notes = [f"Graded {graded}, not {copy.path}, which {copy.reason}." for copy in entry.copies]
    if len(attempts) > 1:
        scores = ", ".join(number(attempt.score) for attempt in attempts)
        place = next(n for n, each in enumerate(attempts, start=1) if each is entry.counted)
        notes.append(f"Attempt {place} of {len(attempts)} counts: {graded}. They scored {scores}.")
    return notes


def duration(time: timedelta) -> str:
    hours, minutes = divmod(-(-time // timedelta(minutes=1)), 60)
    parts = [(hours // 24, "day"), (hours % 24, "hour"), (minutes, "minute")]
    return " ".join(counted(count, unit) for count, unit in parts if count)
