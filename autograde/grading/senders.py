"""Joins the names in a download, and the rows of a sheet, to the students of the term."""

from collections.abc import Sequence
from dataclasses import replace

from autograde.errors import CourseError
from autograde.grading.intake.model import Download, HandIn
from autograde.grading.jobs import Parcel
from autograde.grading.lms import systems
from autograde.grading.lms.model import Lms, Owners
from autograde.grading.lms.sheets import Row, Sheet, UnusableRoster
from autograde.grading.record.files import File, update_file
from autograde.grading.record.gradebook import Gradebook
from autograde.grading.record.marks import move_marks
from autograde.grading.record.students import Register, free_key
from autograde.grading.scoring.people import Directory

NOBODY = "_nobody"  # no student's key starts like this


def parcels_in(
    download: Download, sheet: Sheet | None, directory: Directory, student: str | None
) -> list[Parcel]:
    """One for each sender, who is enrolled if new. A `student` was named by the instructor."""
    refusals = [each for each in download.refusals if not each.clutter]
    found = [*(each.hand_in for each in download.uploads), *(each.hand_in for each in refusals)]
    hand_ins = sorted(set(filter(None, found)), key=lambda h: (h.student.id, h.download_name))
    if download.lms:
        templates = _from_lms(download.lms, hand_ins, sheet, directory)
    else:
        is_guess = download.lone and student is None
        templates = {
            each: _from_name(each, directory, bool(student), is_guess) for each in hand_ins
        }

    parcels: dict[str, Parcel] = {}

    def parcel_of(hand_in: HandIn | None) -> Parcel:
        file = templates[hand_in] if hand_in else File("attempt", HandIn.of_nobody(), "")
        if file.sender not in parcels:
            owner = directory.register[file.student].key if file.student else NOBODY
            parcels[file.sender] = Parcel(f"_{free_key(file.sender, ())}" if file.team else owner)
        parcels[file.sender].templates[hand_in] = file
        return parcels[file.sender]

    for upload in download.uploads:
        parcel_of(upload.hand_in).uploads.append(upload)
    for refusal in refusals:
        parcel_of(refusal.hand_in).refusals.append(refusal)
    return list(parcels.values())


def learn_from(book: Gradebook, sheet: Sheet, files: Sequence[File]) -> None:
    """What a sheet says of an assignment's files, which may have been graded without it."""
    register, lms = Register(book), systems()[sheet.lms]
    files = [file for file in files if file.lms == lms.name]
    owners, matches = lms.owners({file.hand_in for file in files}, sheet), register.matches(sheet)
    for file in files:
        rows, team = owners[file.hand_in].rows, owners[file.hand_in].team
        if team and not file.members:
            members = tuple(_member(row, matches, register) for row in rows)
            update_file(book, file, replace(file, team=team, members=members))
            for member in members:
                move_marks(book, file.student, member, file.work)
        elif rows and not team and file.student:
            register.link(file.student, rows[0].links)


def describe_students(book: Gradebook, sheet: Sheet, section: str | None) -> None:
    """Take names and sections from a sheet."""
    register = Register(book)
    for row, ids in register.listed(sheet).items():
        register.set_section(ids, section or row.section)
        for id in (id for id in ids if register[id].key):
            register.enrol(id, row.name, rename=True)


def reveal(book: Gradebook, new: Sequence[File], old: Sequence[File]) -> None:
    """Work that was marked anonymously keeps its marks when it comes again under real ids."""

    named = {file.token: file.student for file in new if file.token and not file.is_anonymous}
    hidden = [file for file in old if file.is_anonymous]
    real = {file.hand_in.lms_id: named[file.token] for file in hidden if file.token in named}
    for file in hidden:
        if (id := real.get(file.hand_in.lms_id, file.student)) != file.student:
            move_marks(book, file.student, id, file.work)
            update_file(book, file, replace(file, student=id))


def require_fit(lms: str, hand_ins: Sequence[HandIn], sheet: Sheet) -> dict[HandIn, Owners]:
    """Refuse a sheet that cannot belong with these hand-ins."""
    if lms != sheet.lms:
        cause = f"it is from {sheet.lms}, but the submissions are from {lms}"
        raise UnusableRoster(sheet.table.path, cause)
    owners = systems()[lms].owners(hand_ins, sheet)
    if sheet.is_for_one_assignment and not any(each.rows for each in owners.values()):
        cause = "it lists none of these students. Each assignment has its own worksheet"
        raise UnusableRoster(sheet.table.path, cause)
    return owners


def _from_lms(
    lms: Lms, hand_ins: Sequence[HandIn], sheet: Sheet | None, directory: Directory
) -> dict[HandIn, File]:
    register, templates = directory.register, {}
    owners = require_fit(lms.name, hand_ins, sheet) if sheet else dict.fromkeys(hand_ins, Owners())
    matches = register.matches(sheet) if sheet else {}
    for hand_in in hand_ins:
        rows, team = owners[hand_in].rows, owners[hand_in].team
        times = [time for time in (hand_in.submitted, *(row.submitted for row in rows)) if time]
        late = hand_in.late or (bool(rows) and all(row.late for row in rows))
        timed = replace(hand_in, submitted=times[0] if times else None, late=late)
        file = File("attempt", timed, "", lms=lms.name)
        if team:
            members = tuple(_member(row, matches, register) for row in rows)
            templates[hand_in] = replace(file, team=team, members=members)
            continue
        if links := lms.links(hand_in):
            id = register.linked(links) or (_member(rows[0], matches, register) if rows else None)
            id = id or register.free_id(hand_in.lms_id)
        else:
            id = _stored(directory.find(hand_in.lms_id, by_name=False), register) or hand_in.lms_id
        register.enrol(id, hand_in.student.name)
        register.link(id, [*links, *(link for row in rows for link in row.links)])
        templates[hand_in] = replace(file, student=id)
    return templates


def _member(row: Row, matches: dict[Row, list[str]], register: Register) -> str:
    if not matches[row]:
        matches[row].append(register.free_id(row.email or row.id))
    id = register.enrol(matches[row][0], row.name, rename=True).id
    register.link(id, row.links)
    return id


def _from_name(hand_in: HandIn, directory: Directory, is_typed: bool, is_guess: bool) -> File:
    """A lone file's name is only a guess, which must not add one to a known class."""
    register, typed = directory.register, hand_in.student.id
    found = directory.find(typed, by_name=is_typed)
    if not found and is_typed and directory.listed:
        raise CourseError(
            f"--student {typed!r} is nobody in the roster. Give their id, login or e-mail address, "
            "and a newer --roster if they have just joined."
        )
    if not found and is_guess and (directory.listed or directory.has_lms_work):
        raise CourseError(
            f"It is not clear whose work this is: {typed!r} is nobody in the class. "
            "Add --student with their id."
        )
    id = _stored(found, register) or (found[0] if found and is_typed else typed)
    register.enrol(id, hand_in.student.name)
    return File("attempt", hand_in, "", student=id)


def _stored(ids: Sequence[str], register: Register) -> str | None:
    return next((id for id in ids if register[id].key), None)
