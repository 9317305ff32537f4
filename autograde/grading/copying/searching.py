"""Looks through the whole term, so that downloads and sections are compared with each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

from autograde.grading.copying.comparing import Paper, compare
from autograde.grading.copying.evidence import sentence
from autograde.grading.copying.notebooks import answers_of
from autograde.grading.copying.traits import Answer
from autograde.grading.record.files import File
from autograde.grading.record.folder import Folder
from autograde.grading.scoring.term import Term

Author = tuple[str, ...]  # the id of a student, or of each member of a team
Listing = list[tuple[str, bool]]  # each line of code, and whether it holds any of the evidence
MOST_LINES = 150  # in a listing


@dataclass(frozen=True)
class Submission:
    author: Author
    file: File
    run: str
    counts: bool


@dataclass(frozen=True)
class Likeness:
    exercise: str
    function: str
    author: Author
    source: Author | str  # or SOLUTION, or GIVEN
    evidence: str
    listings: tuple[Listing, Listing]


@dataclass
class Similar:
    likenesses: list[Likeness] = field(default_factory=list)
    unread: list[tuple[Author, str]] = field(default_factory=list)  # with the function


def search(pool: Executor, folder: Folder, term: Term) -> Iterator[Similar]:
    """One for each exercise. The pool compares them while the caller does something else."""
    submissions = _submissions(term)
    everyone = [each for own in submissions.values() for each in own]
    list(read_ahead(pool, folder, [(each.file, each.run) for each in everyone]))
    return pool.map(partial(_search, folder), submissions.values())


def read_ahead(
    pool: Executor, folder: Folder, graded: Sequence[tuple[File, str]]
) -> Iterator[None]:
    """Has the pool read each file's answers, as of that grading. The caller need not wait."""
    works = {file.work: (file, run) for file, run in graded}
    return pool.map(partial(_prepare, folder), works.values(), chunksize=4)


def _submissions(term: Term) -> dict[str, list[Submission]]:
    """Every attempt, since the one that was copied need not be the one that counts."""
    graded = (grade for grades in term.grades.values() for grade in grades.values())
    entries = [(grade, entry) for grade in graded for entry in grade.entries.values()]
    aliases = {
        id: listing.students
        for people in term.people.values()
        for listing in people.listings
        for id in listing.students
        if listing.students[1:]
    }
    teams: dict[tuple[str, str], frozenset[str]] = {}
    attempts = []
    for grade, entry in (*entries, *term.entries.values()):
        id, exercise, people = entry.student.id, entry.exercise, term.people[grade.assignment.id]
        for attempt in entry.verdict.attempts:
            attempts.append((exercise, id, attempt, attempt is entry.counted))
            mates = {id, *aliases.get(id, ()), *people.owners(attempt.file)}
            team = frozenset(mates).union(*(teams.get((exercise, each), ()) for each in mates))
            teams |= {(exercise, member): team for member in team}
    found: dict[str, dict[tuple[Author, str], Submission]] = defaultdict(dict)
    for exercise, id, attempt, counts in sorted(attempts, key=lambda a: (*a[:2], not a[3])):
        author = tuple(
            sorted(each for each in teams[exercise, id] if (each, exercise) in term.entries)
        )
        submission = Submission(author, attempt.file, attempt.result.run, counts)
        found[exercise].setdefault((author, attempt.file.work), submission)
    return {exercise: list(own.values()) for exercise, own in found.items()}


def _prepare(folder: Folder, graded: tuple[File, str]) -> None:
    answers_of(folder, *graded)


def _search(folder: Folder, submissions: Sequence[Submission]) -> Similar:
    exercise, similar, papers = submissions[0].file.exercise, Similar(), []
    authors = list(dict.fromkeys(each.author for each in submissions))
    numbers = {author: number for number, author in enumerate(authors)}
    for each in submissions:
        answers = answers_of(folder, each.file, each.run)
        papers.append(Paper(numbers[each.author], {f: a for f, a in answers.items() if a}))
        similar.unread += [(each.author, name) for name, answer in answers.items() if not answer]
    for flag in compare(exercise, papers):
        own, match = submissions[flag.paper], flag.match
        source = flag.source if isinstance(flag.source, str) else submissions[flag.source].author
        evidence = sentence(flag, [authors[number][0] for number in sorted(flag.others)])
        if not own.counts:
            evidence += f" This is in {own.file.path}, an attempt that does not count."
        listings = _listing(match.answer, match.telling), _listing(match.source, match.telling)
        similar.likenesses.append(
            Likeness(exercise, flag.function, own.author, source, evidence, listings)
        )
    return similar


def _listing(answer: Answer, telling: frozenset[str]) -> Listing:
    return [(text, not telling.isdisjoint(traits)) for text, traits in answer.lines[:MOST_LINES]]
