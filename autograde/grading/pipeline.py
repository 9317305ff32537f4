"""`course grade`: intake, run, record, report."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import Executor, Future, as_completed
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from autograde.errors import CourseError
from autograde.grading import jobs
from autograde.grading.assignments.choices import Choices, for_download, write_choices
from autograde.grading.assignments.columns import named_column
from autograde.grading.assignments.files import read_assignments
from autograde.grading.assignments.model import Assignment
from autograde.grading.assignments.proposing import Proposer
from autograde.grading.copying.searching import read_ahead
from autograde.grading.export import CLUTTER, choose_again, write_reports
from autograde.grading.intake.collecting import collect
from autograde.grading.intake.model import Download
from autograde.grading.lms.sheets import Sheet, UnusableRoster
from autograde.grading.opening import UNFINISHED, opened
from autograde.grading.pool import process_pool
from autograde.grading.record.files import File, read_files, remove_files, save_files
from autograde.grading.record.folder import Folder
from autograde.grading.record.gradebook import Gradebook, get_state, set_state
from autograde.grading.record.results import Result, read_results, save_results
from autograde.grading.record.sheets import read_sheets
from autograde.grading.record.students import Register
from autograde.grading.report.progress_bar import track
from autograde.grading.report.terminal import Reports
from autograde.grading.rosters import given_sheet, holders, record_sheet
from autograde.grading.scoring.grades import Grade
from autograde.grading.scoring.people import Directory
from autograde.grading.scoring.term import in_order
from autograde.grading.senders import parcels_in, reveal
from autograde.grading.suites import grader_digest
from autograde.notebook_runner.runner import require_confinement

COMMIT_EVERY = 25  # notebooks; an interrupted run repeats about this many
SHARED_OUT = 4  # the last parcels, which go notebook by notebook so that no core runs out of work


@dataclass(frozen=True)
class Options:
    choices: Choices = field(default_factory=Choices)
    student: str | None = None
    at: datetime | None = None
    confined: bool = True
    regrade: bool = False


@dataclass(frozen=True)
class Batch:
    graded: int
    unchanged: int
    reports: Reports
    own: list[Grade]  # if the work was one student's


def grade_class(path: Path | None, folder: Folder, options: Options) -> Batch:
    """Without a `path`, an assignment's own files are graded again where need be."""
    folder.require_apart_from(path) if path else folder.require_graded()
    sheet, choices = given_sheet(folder, options.choices.roster), options.choices
    if sheet and choices.column:
        named_column(sheet, choices.column)
    if options.confined:
        require_confinement()
    hidden = tuple(each.resolve() for each in (folder.root, path) if each)
    setting = jobs.Setting(Folder(hidden[0]), hidden, options.confined, options.regrade)
    grader_digest()  # once, for every process to inherit
    with process_pool() as pool, opened(folder) as book:
        job = _Job(pool, book, folder, setting, sheet, options)
        assignment = job.receive(path) if path else job.reopen()
        job.regrade(assignment)
        set_state(book, UNFINISHED, None)
        book.commit()
        reports = write_reports(pool, book, folder, assignment.id, sheet is not None, job.notices)
    own = [each for each in reports.grades if job.lone & {file.id for file in each.files}]
    return Batch(len(job.graded), len(job.seen - job.graded), reports, own)


class _Job:
    def __init__(
        self,
        pool: Executor,
        book: Gradebook,
        folder: Folder,
        setting: jobs.Setting,
        sheet: Sheet | None,
        options: Options,
    ) -> None:
        self._pool, self._book, self._folder = pool, book, folder
        self._setting, self._sheet, self._options = setting, sheet, options
        self._old, self._sheets = read_files(book), read_sheets(book)
        self._assignments = in_order(read_assignments(folder), self._old)
        self._ran: dict[str, str] = {}  # which grading each work has had
        self.notices: list[str] = []
        self.seen: set[tuple[str, str]] = set()  # senders and exercises
        self.graded: set[tuple[str, str]] = set()
        self.lone: set[str] = set()  # the ids of the files, if they are one student's

    def receive(self, path: Path) -> Assignment:
        """The files join the record all together, once each has its result."""
        book, options, sheet = self._book, self._options, self._sheet
        download = collect(path, self._folder.root, sheet, options.student)
        if options.at and not download.lone:
            raise CourseError(
                "--at is for one student's work. A class's times come with its files."
            )
        sheets = self._sheets | {"": [sheet] if sheet else []}
        directory = Directory(Register(book), sheets, any(file.lms for file in self._old))
        parcels = parcels_in(download, sheet, directory, options.student)
        interrupted = get_state(book, UNFINISHED)
        set_state(book, UNFINISHED, str(path))
        book.commit()
        try:
            files = self._run(parcels)
            assignment = self._place(files, directory)
        except CourseError:
            # A refusal leaves the record as it was, so there is nothing to finish.
            set_state(book, UNFINISHED, interrupted)
            book.commit()
            raise
        self._record(path, download, files, assignment)
        return assignment

    def reopen(self) -> Assignment:
        choices = self._options.choices
        assignment, _, self.notices = choose_again(self._book, self._folder, choices, self._sheet)
        return assignment

    def regrade(self, assignment: Assignment) -> None:
        """Changed checks apply to the whole class, even to those who are not in this download."""
        folder, setting, results = self._folder, self._setting, read_results(self._book)
        ids = {assignment.id, *assignment.also_from}
        files = [f for f in read_files(self._book) if f.kind == "attempt" and f.assignment in ids]
        waiting = {
            file.work: file
            for file in files
            if file.kept
            and file.work not in self._ran
            and (
                setting.regrade
                or results[file.work].checked_by != jobs.fingerprint(setting, file.exercise)
                or not (folder.graded(file.work).exists() and folder.extract(file.work).exists())
            )
        }
        futures = {
            self._pool.submit(jobs.regrade, setting, file): file for file in waiting.values()
        }
        unsaved: list[Result] = []
        for job in track(as_completed(futures), len(futures), "Regrading"):
            file, result = futures[job], job.result()
            if isinstance(result, jobs.Failed):
                self.notices.append(f"{file.kept} keeps its old score. {result.reason}")
            elif result:
                unsaved.append(result)
            self._save(unsaved, COMMIT_EVERY)
        self._save(unsaved)
        self.graded |= {(file.sender, file.exercise) for file in files if file.work in self._ran}

    def _run(self, parcels: Sequence[jobs.Parcel]) -> list[File]:
        pool, setting = self._pool, self._setting
        unpacking = [pool.submit(jobs.unpack, setting, each) for each in parcels[-SHARED_OUT:]]
        for exercise in jobs.likely_exercises(parcels):
            pool.submit(jobs.prepare, setting, exercise)  # grading meets any error again
        whole = [pool.submit(jobs.grade, setting, each) for each in parcels[:-SHARED_OUT]]
        unpacked = [job.result() for job in unpacking]
        waiting = [answers for each in unpacked for answers in each.attempts.values()]
        waiting.sort(key=lambda answers: jobs.slowest_first(answers.exercise))
        runs = {id(answers): pool.submit(jobs.run, setting, answers) for answers in waiting}
        futures: list[Future[Any]] = [*whole, *runs.values()]
        unsaved: list[Result] = []
        for job in track(as_completed(futures), len(futures), "Grading"):
            match job.result():
                case (_, results):
                    unsaved += results
                case Result() as result:
                    unsaved.append(result)
            self._save(unsaved, COMMIT_EVERY)
        self._save(unsaved)
        files = [file for job in whole for file in job.result()[0]]
        for each in unpacked:
            files += each.records(runs[id(answers)].result() for answers in each.attempts.values())
        # The pool would otherwise stand idle while the files are recorded.
        graded = [(file, self._ran[file.work]) for file in files if file.work in self._ran]
        read_ahead(pool, self._folder, graded)
        return files

    def _save(self, results: list[Result], at_least: int = 0) -> None:
        """One short transaction, so that somebody marking in formgrader is not kept waiting."""
        if len(results) >= at_least:
            save_results(self._book, results)
            self._book.commit()
            self._ran |= {result.key: result.run for result in results}
            results.clear()

    def _place(self, files: Sequence[File], directory: Directory) -> Assignment:
        sheet, choices, assignments = self._sheet, self._options.choices, self._assignments
        proposer = Proposer(files, self._old, assignments, directory.find)
        known = holders(sheet, self._sheets) if sheet else []
        others = [each.id for each in assignments if each.id in known]
        assignment = for_download(proposer, assignments, choices, sheet, others)
        # Groups keep their names, so another week's worksheet would seem to fit them.
        if sheet and others and assignment.id not in others and not any(f.token for f in files):
            raise UnusableRoster(sheet.table.path, f"it is the worksheet of {others[-1]}")
        before = next((each for each in assignments if each.id == assignment.id), None)
        self.notices += write_choices(self._folder, assignment, before, choices)
        return assignment

    def _record(
        self, path: Path, download: Download, files: list[File], assignment: Assignment
    ) -> None:
        book, options = self._book, self._options
        source = hashlib.sha256(bytes(path.resolve())).hexdigest()[:12]
        batch = self._old[-1].batch + 1 if self._old else 1
        files = [replace(f, assignment=assignment.id, source=source, batch=batch) for f in files]
        if options.at:
            files = [replace(f, hand_in=replace(f.hand_in, submitted=options.at)) for f in files]
        own = [file for file in self._old if file.assignment == assignment.id]
        first = {f.id: f.arrived for f in own if f.hand_in.serial or f.hand_in.submitted}
        files = [replace(file, arrived=first.get(file.id, batch)) for file in files]
        remove_files(book, [file for file in own if not file.sender and file.source == source])
        if options.choices.assignment:
            self._move_here(files, assignment)
        reveal(book, files, own)
        mended = {(file.sender, file.work) for file in own if file.kind == "replaced"}
        save_files(book, [file for file in files if (file.sender, file.work) not in mended])
        record_sheet(book, assignment.id, self._sheet, options.choices.section)
        senders = [id for file in files for id in file.owners]
        Register(book).set_section(senders, options.choices.section or "")
        clutter = [(each.path, each.reason) for each in download.refusals if each.clutter]
        set_state(book, CLUTTER, clutter)
        book.commit()

        attempts = [file for file in files if file.kind == "attempt"]
        self.lone = {file.id for file in attempts if download.lone}
        known = {(file.sender, file.work) for file in self._old}
        self.seen = {(file.sender, file.exercise) for file in attempts}
        self.graded = {(f.sender, f.exercise) for f in attempts if (f.sender, f.work) not in known}

    def _move_here(self, files: Sequence[File], assignment: Assignment) -> None:
        """An LMS's download is of one assignment, so naming another corrects a wrong guess."""
        is_from_lms = any(file.lms for file in files)
        same = {(file.lms, file.path, file.kept) for file in files if is_from_lms}
        for other in (each for each in self._assignments if each.id != assignment.id):
            moved = [
                file
                for file in self._old
                if file.assignment == other.id and (file.lms, file.path, file.kept) in same
            ]
            if moved and len({(file.path, file.kept) for file in moved}) == len(same):
                remove_files(self._book, moved)
                self.notices.append(f'This download no longer counts for "{other.name}".')
