"""Setting an exam, from the lecturer's choices to the files."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from autograde.errors import CourseError
from autograde.exams import printing
from autograde.exams.folder import (
    KEY,
    KEY_SHEET,
    PAPERS,
    RECORD,
    claimed,
    exam_set_aside,
    kept_exam,
    save,
)
from autograde.exams.model import Candidate, Exam, Request
from autograde.exams.papers import new_exam, sat_by
from autograde.exams.question_selection import all_asked_for
from autograde.pdf.typesetting import unprintable

MOST_QUESTIONS = 30_000  # on all the papers together


@dataclass(frozen=True)
class Summary:
    exam: Exam
    reprinted: int  # how many of its papers had been drawn before
    aside: Path | None  # where the earlier key went
    unprintable: list[str]


def set_exam(
    folder: Path,
    request: Request,
    candidates: Sequence[Candidate],
    title: str | None = None,
    paper_size: str | None = None,
) -> Summary:
    """What is left out is taken from the exam that the folder holds."""
    all_asked_for(request)  # a mistake in it leaves no folder behind
    is_new, has_topics = not (folder / RECORD).exists(), bool(request.chapters or request.kinds)
    if not has_topics and (is_new or request.minutes):
        raise CourseError("Say what to examine, with --chapter or --kind. --list shows the kinds.")
    if is_new and not candidates:
        raise CourseError("Say who sits the exam, with --roster or --copies.")
    with claimed(folder, "exam") as secret:
        before = kept_exam(folder)
        if before and (not has_topics or request == before.request):
            exam = before
        else:
            exam = exam_set_aside(folder, request) or new_exam(request, secret)
        if before:
            candidates = candidates or before.candidates
            paper_size = paper_size or before.paper_size
        _require_within_limit(len(candidates), len(exam.questions))
        reprinted = sum(each.identity in exam.papers for each in candidates)
        exam = replace(exam, title=title or exam.title, paper_size=paper_size or exam.paper_size)
        exam = sat_by(exam, candidates, secret)
        files = {
            PAPERS: printing.papers_pdf(exam),
            KEY: printing.key_pdf(exam),
            KEY_SHEET: printing.key_csv(exam),
        }
        aside = save(folder, exam, before, files)
    shown = [exam.title, *(each.name for each in candidates)]
    return Summary(exam, reprinted, aside, sorted(unprintable(shown)))


def _require_within_limit(papers: int, questions: int) -> None:
    if papers * questions > MOST_QUESTIONS:
        raise CourseError(
            f"{papers:,} papers of {questions} questions are more than one run can set: the limit "
            f"is {MOST_QUESTIONS:,} questions in all. Split the roster, or shorten the paper."
        )
