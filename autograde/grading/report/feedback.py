"""A student's feedback: a page that accounts for every point, and the files that an LMS returns."""

import io
import json
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from markupsafe import Markup

from autograde import paths
from autograde.checks.catalogue import find
from autograde.checks.model import Exercise
from autograde.checks.report import as_html, as_text
from autograde.checks.results import TaskResult
from autograde.drafts import write_text
from autograde.grading.assignments.model import is_written
from autograde.grading.extracts import Extract, read_extract
from autograde.grading.lms.model import FeedbackFile
from autograde.grading.notebook_repair import unabridged
from autograde.grading.record.folder import Folder
from autograde.grading.report import material
from autograde.grading.report.findings import Findings, findings_in
from autograde.grading.report.pages import render
from autograde.grading.scoring.attempts import Part
from autograde.grading.scoring.grades import Entry, Grade


@dataclass(frozen=True)
class Account:
    """A student's marks in one assignment."""

    grade: Grade
    uploaded: tuple[float, float] | None  # the grade in the LMS, and its maximum
    practice: tuple[str, ...]  # exercises that count nowhere, and so are shown here


@dataclass(frozen=True)
class Request:
    accounts: list[Account]  # of one student, the newest first
    returns: list[FeedbackFile]  # for the first of them


@dataclass(frozen=True)
class Card:
    """A function or a written answer, with its mark."""

    part: Part
    code: tuple[Markup, ...] = ()
    result: TaskResult | None = None
    url: str = ""  # of the section to reread
    question: str = ""
    answer: str = ""
    criteria: str = ""

    @property
    def verdict(self) -> Markup:
        """The template adds the section to reread, as a link."""
        assert self.result is not None
        return Markup(as_html(replace(unabridged(self.result), reread="")))


@dataclass(frozen=True)
class Section:
    entry: Entry
    exercise: Exercise
    cards: list[Card]
    other_code: list[Markup]


@dataclass(frozen=True)
class Report:
    """One assignment's part of a page: its account, and a section for each exercise."""

    account: Account
    sections: dict[str, Section]


def write_feedback(
    folder: Folder, book: str, request: Request
) -> tuple[dict[str, Findings], list[tuple[str, bytes]]]:
    """Returns the findings by work, and the files to return."""
    reports, findings = [], {}
    for account in request.accounts:
        grade, sections = account.grade, {}
        for entry in (*grade.entries.values(), *(grade.practice[n] for n in account.practice)):
            extract = read_extract(folder, entry.counted.file.work)
            findings[entry.counted.file.work] = findings_in(extract.results)
            sections[entry.exercise] = _section(entry, extract, book)
        reports.append(Report(account, sections))
    student = request.accounts[0].grade.student
    page = _private(
        folder, render("feedback.html", reader=student.name or student.id, reports=reports)
    )
    write_text(folder.feedback_page(student.key), page)
    if not request.returns:
        return findings, []

    # What goes to the LMS is about one assignment, and a whole team may read it.
    first, team = reports[0], reports[0].account.grade.team
    if team or reports[1:]:
        reader = team or student.name or student.id
        page = _private(folder, render("feedback.html", reader=reader, reports=[first]))
    return findings, [(file.name, _content(folder, file, first, page)) for file in request.returns]


def _section(entry: Entry, extract: Extract, book: str) -> Section:
    name, results, cards = entry.exercise, {each.function: each for each in extract.results}, []
    for part in entry.counted.parts:
        if is_written(part.name):
            # Criteria give much of the answer away, so they wait for the mark.
            criteria = material.criteria(name).get(part.name, "") if part.manual is not None else ""
            question, answer = (
                material.questions(name)[part.name],
                extract.written.get(part.name, ""),
            )
            answer = answer if part.name in entry.counted.result.work.answered else ""
            cards.append(Card(part, question=question, answer=answer, criteria=criteria))
        else:
            result, code = results.get(part.name), map(Markup, extract.code.get(part.name, ()))
            url = material.section_url(book, name, result.reread) if result else ""
            cards.append(Card(part, tuple(code), result, url))
    return Section(entry, find(name), cards, list(map(Markup, extract.code[""])))


def _content(folder: Folder, file: FeedbackFile, report: Report, page: str) -> bytes:
    match file.form:
        case "page":
            return page.encode("utf-8", "replace")
        case "zipped page":
            with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr("feedback.html", page.encode("utf-8", "replace"))
            return packed.getvalue()
        case "notebook":
            return _private(folder, _notebook(folder, file, report)).encode()
        case "pdf":
            return _pdf(_private(folder, render("account.txt", report=report)))
        case "text":
            text = _private(folder, "\n".join(_text(report)))
            # As comments, in case it is opened as a script.
            return textwrap.indent(text, "# ").encode("utf-8", "replace")


def _notebook(folder: Folder, file: FeedbackFile, report: Report) -> str:
    """The account, and then each graded notebook with its checks' reports."""
    grade = report.account.grade
    sections = [report.sections[name] for name in file.exercises if name in report.sections]
    # One block of HTML, which a blank line would end.
    source = render("account.html", report=report, sections=sections).strip().replace("\n", "&#10;")
    cells = [{"cell_type": "markdown", "id": "marks", "metadata": {}, "source": source}]
    metadata = {}
    for number, name in enumerate(file.exercises):
        entry = (grade.entries | grade.practice).get(name)
        if entry and (path := folder.graded(entry.counted.file.work)).exists():
            notebook = json.loads(path.read_bytes())
            metadata = {key: notebook["metadata"][key] for key in ("kernelspec", "language_info")}
            prefix = f"{number}-" if number else ""
            cells += [cell | {"id": prefix + cell["id"]} for cell in notebook["cells"]]
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})


def _text(report: Report) -> Iterator[str]:
    yield render("account.txt", report=report)
    for section in report.sections.values():
        yield from (f"{as_text(unabridged(c.result))}\n" for c in section.cards if c.result)


def _pdf(text: str) -> bytes:
    """In a new process: Typst would hang in this forked one if its parent had used it."""
    command = [sys.executable, "-P", "-m", "autograde.pdf.text_to_pdf"]
    given = text.encode("utf-8", "replace")
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def _private(folder: Folder, text: str) -> str:
    """An error's message may name a place on the instructor's machine."""
    places = {folder.root.resolve(), paths.PACKAGE.parent, Path.home(), Path(tempfile.gettempdir())}
    places |= {Path(sys.prefix), Path(sys.base_prefix)}
    for place in sorted((str(each) for each in places if each.parts[2:]), key=len, reverse=True):
        text = text.replace(place, "...")
    return text
