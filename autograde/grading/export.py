"""`course export`, and the end of `course grade`: every report, from grades worked out afresh."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial

from autograde.checks.catalogue import find
from autograde.drafts import write_text
from autograde.errors import CourseError
from autograde.grading.assignments.choices import Choices, for_export, write_choices
from autograde.grading.assignments.columns import named_column, pick_column
from autograde.grading.assignments.files import read_assignments, save
from autograde.grading.assignments.model import Assignment
from autograde.grading.copying.searching import search
from autograde.grading.lms.model import FeedbackFile
from autograde.grading.lms.sheets import Sheet
from autograde.grading.opening import opened, require_finished, settle
from autograde.grading.pool import process_pool
from autograde.grading.record.exported import record_grades
from autograde.grading.record.files import read_files
from autograde.grading.record.folder import Folder
from autograde.grading.record.gradebook import Gradebook, get_state
from autograde.grading.record.sheets import read_sheets
from autograde.grading.record.students import Register
from autograde.grading.report import uploads
from autograde.grading.report.attention import concerns
from autograde.grading.report.class_report import write_class_reports
from autograde.grading.report.feedback import Account, Request, write_feedback
from autograde.grading.report.findings import Findings
from autograde.grading.report.progress_bar import track
from autograde.grading.report.similar import write_similar
from autograde.grading.report.spreadsheets import write_grades, write_totals
from autograde.grading.report.terminal import Reports
from autograde.grading.report.wording import to_mark
from autograde.grading.rosters import downloaded_again, given_sheet, record_sheet, suited
from autograde.grading.scoring.term import Term, in_order
from autograde.grading.suites import verdict_fingerprint
from autograde.phrases import counted

CLUTTER = "clutter"  # in the gradebook's state: what programs left in the last download


def export(folder: Folder, choices: Choices) -> Reports:
    folder.require_graded()
    sheet = given_sheet(folder, choices.roster)
    with process_pool() as pool, opened(folder) as book:
        require_finished(book)
        _remove_uploads(folder)
        assignment, sheet, notices = choose_again(book, folder, choices, sheet)
        reports = write_reports(pool, book, folder, assignment.id, sheet is not None, notices)
    return replace(reports, is_stale=_is_stale(reports.checked_by))


def choose_again(
    book: Gradebook, folder: Folder, choices: Choices, sheet: Sheet | None
) -> tuple[Assignment, Sheet | None, list[str]]:
    """For a command without a download: its assignment, any new sheet, and what was changed."""
    files, sheets = read_files(book), read_sheets(book)
    assignments = fitting = in_order(read_assignments(folder), files)
    if not assignments:
        raise CourseError(f"{folder.root} has no assignment yet. Run `course grade` on a download.")
    if sheet:
        fitting = suited(sheet, assignments, files, sheets, Register(book))
    assignment = for_export(assignments, files, choices, sheet, fitting)
    if sheet and assignment not in fitting:
        suited(sheet, [assignment], files, sheets, Register(book))
    sheet = sheet or downloaded_again(assignment, sheets)
    if choices.column and (newest := sheet or sheets.get(assignment.id, [None])[-1]):
        named_column(newest, choices.column)
    notices = write_choices(folder, assignment, assignment, choices)
    record_sheet(book, assignment.id, sheet, choices.section)
    book.commit()
    return assignment, sheet, notices


def write_reports(
    pool: Executor, book: Gradebook, folder: Folder, id: str, fresh: bool, notices: list[str]
) -> Reports:
    """The uploads are for one assignment, whose sheet is `fresh` if this command brought it."""
    _remove_uploads(folder)
    term = settle(book, folder)
    reports, notes = Reports(term.assignments[id], [*notices, *term.notices]), uploads.Notes()
    reports.notices += [*term.people[id].notices, *_untimed(term, id)]
    try:
        _write_sheet(folder, term, reports, fresh, notes)
    except CourseError as error:
        reports.problem = str(error)
    assignment = term.assignments[id] = reports.assignment

    similar = search(pool, folder, term)
    returns = uploads.returns_for(term, assignment, notes)
    findings: dict[str, Findings] = {}
    returned = _write_feedback(pool, folder, term, id, returns or {}, findings)
    if returns is None:
        list(returned)
    else:
        uploads.write_zip(folder, returned)
        reports.uploads.append(folder.upload_feedback)
    if reports.uploads:
        write_text(folder.upload_notes, "\n".join([*reports.notices, *notes.lines(), ""]))
    reports.notices += notes.lines(uploads.MOST_NAMES)

    write_grades(folder.grades, term, findings)
    write_totals(folder.totals, term)
    reports.concerns = concerns(term, assignment, record_grades(book, term.shares))
    counting = [
        entry
        for grades in term.grades.values()
        for g in grades.values()
        for entry in g.entries.values()
    ]
    reports.grades = list(term.grades[id].values())
    reports.unmarked = to_mark(counting)
    reports.checked_by = {
        (name, entry.counted.result.checked_by)
        for grade in term.grades[id].values()
        for name, entry in grade.entries.items()
    }
    cases = write_similar(folder.similar, similar, term.students, assignment.exercises)
    reports.similar = cases.students
    reports.overview = write_class_reports(
        folder,
        term,
        assignment,
        findings,
        reports.concerns,
        cases,
        reports.unmarked,
        get_state(book, CLUTTER) or [],
    )
    book.commit()
    return reports


def _remove_uploads(folder: Folder) -> None:
    """What an earlier run wrote must not be uploaded by mistake."""
    for path in (folder.upload_sheet, folder.upload_feedback, folder.upload_notes):
        path.unlink(missing_ok=True)


def _write_sheet(
    folder: Folder, term: Term, reports: Reports, fresh: bool, notes: uploads.Notes
) -> None:
    assignment = reports.assignment
    others = [each for each in term.assignments.values() if each is not assignment]
    if undecided := [n for n in assignment.undecided if all(n not in o.exercises for o in others)]:
        raise CourseError(
            f"It is not clear whether {' and '.join(undecided)} was set, beside "
            f"{' and '.join(assignment.exercises)}. Run `course export` with --exercise NAME for "
            f"each one that counts, or settle `undecided` in {folder.assignment(assignment.id)}."
        )
    for sheet in term.people[assignment.id].sheets[-1:]:
        if not assignment.exercises:
            raise CourseError("No sheet was written, because no file could be graded.")
        column = pick_column(sheet, assignment, others)
        if column.id and column.label != assignment.column:
            save(folder, assignment.id, column=column.label)
            assignment = reports.assignment = replace(assignment, column=column.label)
        text, summary = uploads.fill(term, assignment, sheet, column, fresh, notes)
        write_text(folder.upload_sheet, text)
        reports.notices.append(summary)
        reports.uploads.append(folder.upload_sheet)


def _write_feedback(
    pool: Executor,
    folder: Folder,
    term: Term,
    id: str,
    returns: dict[str, list[FeedbackFile]],
    findings: dict[str, Findings],
) -> Iterator[tuple[str, bytes]]:
    """Yields the files to return, and fills in `findings` on the way."""
    accounts = defaultdict(list)
    for each in sorted(term.assignments.values(), key=lambda each: each.id == id)[::-1]:
        columns = {sheet: uploads.column_in(sheet, each) for sheet in term.people[each.id].sheets}
        listed = {
            who: columns[e.sheet] for e in term.people[each.id].listings for who in e.students
        }
        for who, grade in term.grades[each.id].items():
            if grade.student.key:
                uploaded = uploads.scaled(grade, column) if (column := listed.get(who)) else None
                practice = tuple(n for n in grade.practice if term.entries[who, n][0] is grade)
                accounts[who].append(Account(grade, uploaded, practice))
    requests = [Request(own, returns.get(who, [])) for who, own in accounts.items()]
    pages = pool.map(partial(write_feedback, folder, term.settings.book), requests, chunksize=4)
    for found, files in track(pages, len(requests), "Writing feedback"):
        findings |= found
        yield from files


def _untimed(term: Term, id: str) -> list[str]:
    entries = [entry for grade in term.grades[id].values() for entry in grade.entries.values()]
    untimed = {e.counted.file.id for e in entries if e.deadline and not e.counted.submitted}
    if not untimed:
        return []
    return [
        f"The due date cannot apply to {counted(len(untimed), 'notebook')} that came with no time. "
        "Moodle's times come from --roster when you grade, and one student's from --at."
    ]


def _is_stale(checked_by: set[tuple[str, str]]) -> bool:
    """Scores that nbgrader or format 1 gave have no fingerprint to compare."""
    with suppress(CourseError):  # `course grade` will say what is wrong
        return any(old and old != verdict_fingerprint(find(name)) for name, old in checked_by)
    return True
