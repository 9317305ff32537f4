"""The papers and their key. The templates decide how they look."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from importlib.resources import files
from itertools import chain

from tqdm import tqdm

from autograde.exams.model import Candidate, Exam
from autograde.grading.report.spreadsheets import csv_bytes, without_formulas
from autograde.pdf.literals import Value
from autograde.pdf.markdown import content
from autograde.pdf.typesetting import joined, typeset
from autograde.problems.model import Problem

COLUMNS = ("student", "question", "answer", "points")
LONGEST_NAME = 100
QUESTIONS_AT_ONCE = 100

Show = Callable[[Problem], Value]


def papers_pdf(exam: Exam) -> bytes:
    return joined(_parts("papers", exam, lambda problem: content(problem.question)))


def key_pdf(exam: Exam) -> bytes:
    answers = _typeset("answers", exam, exam.candidates, _answer)
    return joined(chain([answers], _parts("working", exam, _marking)))


def key_csv(exam: Exam) -> bytes:
    rows = (
        (without_formulas(each.id), number, problem.written(problem.answer), problem.points)
        for each in exam.candidates
        for number, problem in enumerate(exam.paper(each), start=1)
    )
    return csv_bytes([COLUMNS, *rows])


def _parts(template: str, exam: Exam, show: Show) -> Iterator[bytes]:
    size = max(1, QUESTIONS_AT_ONCE // len(exam.questions))
    starts = range(0, len(exam.candidates), size)
    for start in tqdm(starts, f"Setting the {template}", leave=False, disable=None, delay=2):
        yield _typeset(template, exam, exam.candidates[start : start + size], show)


def _typeset(template: str, exam: Exam, candidates: Sequence[Candidate], show: Show) -> bytes:
    papers = [_who(each) | {"problems": list(map(show, exam.paper(each)))} for each in candidates]
    folder = files(__package__) / "templates"
    source = "".join((folder / f"{each}.typ").read_text("utf-8") for each in ("style", template))
    questions = [
        asdict(question) | {"points": problem.points, "sample": show(problem)}
        for question, problem in zip(exam.questions, exam.first_paper, strict=True)
    ]
    about: Value = {
        "title": _shortened(exam.title),
        "code": exam.code,
        "size": "us-letter" if exam.paper_size == "letter" else exam.paper_size,
        "minutes": exam.minutes,
        "points": exam.points,
    }
    return typeset(source, exam=about, questions=questions, papers=papers)


def _who(candidate: Candidate) -> dict[str, Value]:
    ids = dict.fromkeys(filter(None, (candidate.id, candidate.login)))
    ids.pop(candidate.name, None)
    return {"name": _shortened(candidate.name), "ids": [_shortened(each) for each in ids]}


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_NAME else f"{text[:LONGEST_NAME]}…"


def _answer(problem: Problem) -> dict[str, Value]:
    margin = f"{problem.tolerance:g}" if problem.tolerance else ""
    return {"answer": _printed(problem, problem.answer), "margin": margin}


def _marking(problem: Problem) -> Value:
    return _answer(problem) | {
        "working": [(content(step.text), step.points) for step in problem.working],
        "slips": [(_printed(problem, s.answer), content(s.diagnosis)) for s in problem.slips],
    }


def _printed(problem: Problem, number: float) -> str:
    return problem.written(number).replace("-", "−")
