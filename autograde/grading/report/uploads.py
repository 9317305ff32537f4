"""What goes back to the LMS: its own sheet with the grades in, and a zip of feedback."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from zipfile import ZIP_DEFLATED, ZipFile

from autograde.drafts import draft_of
from autograde.grading.assignments.model import Assignment
from autograde.grading.lms import parse_sheet, systems
from autograde.grading.lms.model import FeedbackFile, HandIn, Recipient
from autograde.grading.lms.sheets import Column, Sheet, number
from autograde.grading.record.files import File
from autograde.grading.record.folder import Folder
from autograde.grading.scoring.grades import Grade
from autograde.grading.scoring.people import Listing
from autograde.grading.scoring.term import Term

MOST_NAMES = 8


@dataclass
class Notes:
    """Those whom the instructor should know about, by reason."""

    students: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def lines(self, most: int | None = None) -> list[str]:
        lines = []
        for reason, people in self.students.items():
            others = len(people[most:]) if most else 0
            rest = f"; and {others} more, listed in upload/notes.txt" if others else ""
            lines.append(f"{reason}: {'; '.join(people[:most])}{rest}.")
        return lines


def column_in(sheet: Sheet, assignment: Assignment) -> Column | None:
    known = assignment.column or sheet.is_for_one_assignment
    found = sheet.columns_called(assignment.column) if known else []
    return found[0] if len(found) == 1 else None


def scaled(grade: Grade, column: Column) -> tuple[float, float] | None:
    """The grade to upload, and the maximum."""
    maximum = column.maximum or grade.assignment.out_of
    return None if grade.share is None else (round(grade.share * maximum, 2), maximum)


def fill(
    term: Term, assignment: Assignment, sheet: Sheet, column: Column, fresh: bool, notes: Notes
) -> tuple[str, str]:
    """The newest sheet's text, with other sections' graded rows added; and a summary."""
    grades, listings = term.grades[assignment.id], term.people[assignment.id].listings
    cells, borrowed = {}, defaultdict(list)
    listings = [each for each in listings if term.left.isdisjoint(each.students)]
    for listing in listings:
        own = column_in(listing.sheet, assignment)
        claims = [grades[id] for id in listing.students if id in grades]
        if own is None or (own.id, own.maximum) != (column.id, column.maximum):
            reason = (
                f"In another course's sheet. Export again with --roster {listing.sheet.table.path}"
            )
            notes.students[reason].append(claims[0].student.label)
        elif (value := _cell(listing, own, claims, notes)) is not None:
            cells[listing.row.id] = f"{value:.2f}".replace(".", sheet.decimal_mark)
            if listing.sheet.table.text != sheet.table.text:
                borrowed[listing.sheet].append(listing.row)
    listed = {id for listing in listings for id in listing.students}
    for grade in (grades[id] for id in grades if id not in listed):
        notes.students[_why_unmatched(grade)].append(grade.student.label)

    for other, rows in borrowed.items():
        sheet = parse_sheet(sheet.table.path, sheet.joined(other, rows))
    by_row = {row: cells[row.id] for row in sheet.rows if row.id in cells}
    maximum = column.maximum
    scale = f"scaled to {maximum:g}" if maximum else "unscaled, as the sheet has no maximum"
    summary = (
        f'Filled in "{column.title}" for {len(cells)} of {len(listings)} students: '
        f"{' + '.join(assignment.exercises)}, out of {assignment.out_of:g}, {scale}."
    )
    return systems()[sheet.lms].upload(sheet, column, by_row, fresh), summary


def _cell(listing: Listing, column: Column, claims: list[Grade], notes: Notes) -> float | None:
    sheet, grade = listing.sheet, claims[0]
    before, who = sheet.table.cell(listing.row.line, column.index), grade.student.label
    if sheet.excused and before.casefold() == sheet.excused.casefold():
        reason = "Left as they were (excused)"
    elif not grade.files:
        reason = "In the roster but handed nothing in, so left as they were"
    elif len({each.share for each in claims}) > 1:
        reason = "Left as they were (these match the same row; to join them, list them as a team)"
        who = " and ".join(each.student.id for each in claims)
    elif (value := scaled(grade, column)) is None:
        reason = f"Left as they were ({grade.held})"
    else:
        if grade.missing:
            notes.students[f"No marks for {', '.join(grade.missing)}, not handed in"].append(who)
        if before and number(before) != value[0]:
            notes.students["Grade replaced"].append(f"{who}: {before} by {value[0]:g}")
        return value[0]
    notes.students[reason].append(who)
    return None


def _why_unmatched(grade: Grade) -> str:
    if any(file.is_anonymous for file in grade.files):
        return "Anonymous, so not matched (grade a new download once the names are shown)"
    return "Handed in but not in the roster"


def returns_for(
    term: Term, assignment: Assignment, notes: Notes
) -> dict[str, list[FeedbackFile]] | None:
    """By the student whose feedback fills them. None if the LMS takes no such files."""
    people, grades = term.people[assignment.id], term.grades[assignment.id]
    names = [file.lms for file in term.files if file.assignment == assignment.id and file.lms]
    if not names:
        return None
    lms, units = systems()[names[-1]], defaultdict(list)
    for id, grade in grades.items():
        if grade.files:
            groups = [file.sender for file in grade.files if file.team]
            units[groups[-1] if groups else (id,)].append(grade)
    recipients, scores = [], []
    for unit, members in units.items():
        files = [f for f in members[0].files if f.lms == lms.name and f.assignment == assignment.id]
        team = people.teams.get(id := members[0].student.id, ("", [id]))[1]
        team = [each for each in team if each in grades]
        # What was sent by a member who has left goes back through the first who has not.
        senders = {unit, id, *(term.left if team[0] == id else ())}
        files = [file for file in files if file.sender in senders]
        scores.append({grades[each].score for each in team} | {each.score for each in members})
        rows = tuple(people.rows[m.student.id] for m in members if m.student.id in people.rows)
        recipients.append(Recipient(_last_hand_ins(files), rows, isinstance(unit, str)))
    listed, returns = {listing.row.id for listing in people.listings}, {}
    for recipient, members, totals in zip(recipients, units.values(), scores, strict=True):
        if (found := lms.feedback_files(recipient, recipients, listed)) is None:
            return None
        # One page serves a group, so it must be true of every member.
        own = returns[members[0].student.id] = list(found) if len(totals) == 1 else []
        if not own and (recipient.hand_ins or not members[0].team):
            reason = "Not in feedback.zip, so send them their page from feedback/"
            notes.students[reason] += [member.student.label for member in members]
    return returns


def _last_hand_ins(files: Sequence[File]) -> dict[HandIn, list[str]]:
    """An LMS takes feedback only on the files of a student's current submission."""
    found: dict[HandIn, list[str]] = {}
    for file in files:
        if file.batch == files[-1].batch and file.kind != "helper":
            exercises = found.setdefault(file.hand_in, [])
            if file.kind != "unusable" and file.exercise not in exercises:
                exercises.append(file.exercise)
    return found


def write_zip(folder: Folder, files: Iterable[tuple[str, bytes]]) -> None:
    with (
        draft_of(folder.upload_feedback) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name, content in files:
            archive.writestr(name, content)
