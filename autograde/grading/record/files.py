"""Every file that was handed in: whose it is, when it came, and for which assignment."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from autograde.grading.lms import systems
from autograde.grading.lms.model import HandIn, Student
from autograde.grading.record.gradebook import Gradebook, loaded_time, stored_time

Kind = Literal[
    "attempt",
    "copy",  # another file of the same hand-in was graded instead
    "helper",
    "unusable",
    "replaced",  # the instructor mended it in submitted/, and ran `nbgrader autograde`
]


@dataclass(frozen=True)
class File:
    """A notebook that answers two exercises is two of these."""

    kind: Kind
    hand_in: HandIn
    path: str  # within the download
    kept: str = ""  # within the grading folder
    exercise: str = ""
    work: str = ""  # a digest of all that its result rests on
    answered: bool = False
    reason: str = ""  # why it was not graded
    helpers: dict[str, str] = field(default_factory=dict)  # where each is kept, by name
    documents: tuple[str, ...] = ()
    lms: str = ""
    student: str = ""  # unless it is a group's file, or nobody's
    team: str = ""
    members: tuple[str, ...] = ()  # of the group, as the LMS listed them
    assignment: str = ""
    source: str = ""  # the download's name, with a digest of its place
    batch: int = 0  # the last run that brought it; higher is later
    arrived: int = 0  # the first, if its time or number shows that it has not come anew since

    @property
    def sender(self) -> str:
        return f"{self.team} ({self.hand_in.lms_id})" if self.team else self.student

    @property
    def owners(self) -> tuple[str, ...]:
        return self.members if self.team or not self.student else (self.student,)

    @property
    def token(self) -> str:
        """A group keeps its name from one assignment to the next."""
        return systems()[self.lms].token(self.hand_in) if self.lms and not self.team else ""

    @property
    def is_anonymous(self) -> bool:
        return bool(self.lms) and systems()[self.lms].is_anonymous(self.hand_in)

    @cached_property
    def id(self) -> str:
        """The same when the same download is graded again."""
        hand_in = self.hand_in
        facts = [self.assignment, hand_in.lms_id or self.student, self.path, self.exercise]
        facts += [self.work or self.kept.rpartition("/")[2], str(hand_in.submitted)]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:24]


def read_files(book: Gradebook) -> list[File]:
    """In the order in which they were graded."""
    files = []
    for (text,) in book.execute("SELECT facts FROM course_file ORDER BY rowid"):
        facts = json.loads(text)
        student, name, lms_id, time, late, serial = facts["hand_in"]
        facts["hand_in"] = HandIn(Student(*student), name, lms_id, loaded_time(time), late, serial)
        files.append(File(**facts | {key: tuple(facts[key]) for key in ("documents", "members")}))
    return sorted(files, key=lambda file: file.batch)


def save_files(book: Gradebook, files: Iterable[File]) -> None:
    book.executemany("REPLACE INTO course_file VALUES (?, ?)", [(f.id, _facts(f)) for f in files])


def remove_files(book: Gradebook, files: Iterable[File]) -> None:
    """From the record only. What was kept on disk stays."""
    book.executemany("DELETE FROM course_file WHERE id = ?", [(file.id,) for file in files])


def update_file(book: Gradebook, old: File, new: File) -> None:
    """For what a sheet reveals later, such as a time or an owner."""
    remove_files(book, [old])
    save_files(book, [new])
    book.execute("UPDATE course_shown SET file = ? WHERE file = ?", [new.id, old.id])


def _facts(file: File) -> str:
    each, facts = file.hand_in, {name: getattr(file, name) for name in File.__dataclass_fields__}
    student, time = (each.student.id, each.student.name), stored_time(each.submitted)
    facts["hand_in"] = student, each.download_name, each.lms_id, time, each.late, each.serial
    return json.dumps(facts)
