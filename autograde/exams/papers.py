"""A different paper for each candidate. A paper that was once drawn is never drawn again."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from autograde.errors import CourseError
from autograde.exams.model import Candidate, Exam, Question, Request
from autograde.exams.question_selection import for_paper
from autograde.problems.catalogue import kinds, variant
from autograde.problems.model import Problem

MOST_DRAWS = 200
TITLE = "Unsupervised Learning"


def new_exam(request: Request, secret: str) -> Exam:
    """With nobody entered for it yet."""
    seed = f"{secret} {request}"
    questions = tuple(Question(k.name, k.title, k.minutes) for k in for_paper(request, seed))
    code = hashlib.sha256(f"{seed} {questions}".encode()).hexdigest()[:4].upper()
    return Exam(request, code, TITLE, "a4", questions, (), {})


def sat_by(exam: Exam, candidates: Sequence[Candidate], secret: str) -> Exam:
    papers = dict(exam.papers)
    taken = set(map(_wording, papers.values()))
    # Sorted, so that the roster's order does not decide who draws again after a clash.
    for identity in sorted({each.identity for each in candidates} - papers.keys()):
        draws = (_draw(exam, secret, exam.code, identity, n) for n in range(MOST_DRAWS))
        paper = next((each for each in draws if _wording(each) not in taken), None)
        if paper is None:
            raise CourseError(
                f"These questions gave only {len(taken):,} different papers. Add another kind."
            )
        papers[identity] = paper
        taken.add(_wording(paper))
    if len({tuple(problem.points for problem in paper) for paper in papers.values()}) > 1:
        raise _outdated()
    return replace(exam, candidates=tuple(candidates), papers=papers)


def _draw(exam: Exam, *seed: str | int) -> tuple[Problem, ...]:
    known = {kind.name: kind for kind in kinds()}
    if any(question.kind not in known for question in exam.questions):
        raise _outdated()
    return tuple(variant(known[question.kind], *seed) for question in exam.questions)


def _wording(paper: Sequence[Problem]) -> tuple[str, ...]:
    return tuple(problem.question for problem in paper)


def _outdated() -> CourseError:
    return CourseError(
        "The course's problems have changed since this exam was set, so a new paper would not "
        "match the others. Set the new students' papers in another folder, with --out."
    )
