"""Who is in an assignment: its sheets' rows, its teams and its extensions, by student."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from autograde.grading.assignments.model import Assignment
from autograde.grading.assignments.toml_file import Document
from autograde.grading.lms.sheets import Row, Sheet
from autograde.grading.record.files import File
from autograde.grading.record.folder import Folder
from autograde.grading.record.students import Register

Extension = datetime | timedelta


@dataclass(frozen=True)
class Listing:
    """A student's row in the newest sheet that has one."""

    sheet: Sheet
    row: Row
    students: list[str]  # more than one if they were graded under several ids


@dataclass(frozen=True)
class People:
    sheets: Sequence[Sheet]  # oldest first
    listings: list[Listing]
    rows: dict[str, Row]
    teams: dict[str, tuple[str, list[str]]]  # each student's team, with its members
    extensions: dict[str, list[Extension]]
    timed: set[str]  # each LMS that has said when some of the work came
    notices: list[str]

    def owners(self, file: File) -> list[str]:
        teams = (self.teams.get(id, ("", [id]))[1] for id in file.owners)
        return list(dict.fromkeys(id for members in teams for id in members))


class Directory:
    """Finds a student from whatever an instructor would type."""

    def __init__(
        self, register: Register, sheets: Mapping[str, Sequence[Sheet]], has_lms_work: bool = False
    ) -> None:
        self.register, self.has_lms_work = register, has_lms_work
        self.listed = {sheet: register.listed(sheet) for own in sheets.values() for sheet in own}
        self._other_ids: dict[str, list[str]] = defaultdict(list)
        for ids in (ids for listed in self.listed.values() for ids in listed.values() if ids[1:]):
            for id in ids:
                self._other_ids[id] += ids

    def find(self, typed: str, by_name: bool = True) -> list[str]:
        """Every id of the one person meant, or none."""
        rows = ((sheet.row_of(typed), listed) for sheet, listed in self.listed.items())
        by_row = [listed[row] for row, listed in rows if row]
        if typed in self.register.students:
            return list(dict.fromkeys([typed, *self._other_ids[typed]]))
        if by_row or not by_name:
            return list(dict.fromkeys(id for ids in by_row for id in ids))
        students = self.register.students.values()
        bearers = [each.id for each in students if each.name.casefold() == typed.casefold()]
        return bearers if len(bearers) == 1 else []

    def in_section(self, section: str) -> list[str]:
        students = self.register.students.values()
        return [each.id for each in students if section.casefold() in sections_in(each.section)]


def sections_in(text: str) -> set[str]:
    """An LMS lists all of a student's sections in one sentence."""
    parts = text.replace(", and ", ", ").replace(" and ", ", ").split(", ")
    return {each.casefold() for each in (text, *parts) if each}


def people_in(
    folder: Folder,
    assignment: Assignment,
    sheets: Sequence[Sheet],
    files: Sequence[File],
    directory: Directory,
) -> People:
    newest = {
        row.id: Listing(sheet, row, ids)
        for sheet in sheets
        for row, ids in directory.listed[sheet].items()
    }
    rows = {id: listing.row for listing in newest.values() for id in listing.students}
    timed = {file.lms for file in files if file.lms and file.hand_in.submitted}
    people = People(sheets, list(newest.values()), rows, {}, defaultdict(list), timed, [])

    def unknown(typed: str, kinds: str, *place: str) -> None:
        file = Document(folder.assignment(assignment.id))
        problem = f"{typed!r} is not {kinds}"
        if sheets:
            advice = "Correct it, or give a newer --roster."
            raise file.mistake(f"{problem} in the roster. {advice}", *place)
        people.notices.append(file.about(f"{problem} seen so far.", *place))

    for team, typed_members in assignment.teams.items():
        members: list[str] = []
        for typed in typed_members:
            if not (found := directory.find(typed)):
                unknown(typed, "a student", "teams", team, typed)
            for id in found or [typed]:
                if (other := people.teams.setdefault(id, (team, members))[0]) != team:
                    file = Document(folder.assignment(assignment.id))
                    raise file.mistake(f"{typed!r} is in {other!r} too.", "teams", team, typed)
                members.append(id)

    for id, row in rows.items():
        people.extensions[id] += [row.extension] if row.extension else []
    for typed, extension in assignment.extensions.items():
        found = directory.find(typed) or [*_in_team(typed, people, files)]
        if not (found := found or directory.in_section(typed)):
            unknown(typed, "a student, team or section", "extensions", typed)
        for id in found:
            people.extensions[id].append(extension)
    return people


def _in_team(name: str, people: People, files: Sequence[File]) -> Iterator[str]:
    yield from (id for id, (team, _) in people.teams.items() if team == name)
    yield from (id for file in files if file.team == name for id in file.members)
