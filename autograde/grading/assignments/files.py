"""Reading the assignments' files and class.toml, and changing a value without losing a comment."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import tomlkit

from autograde.checks.catalogue import exercises
from autograde.drafts import write_text
from autograde.grading.assignments.model import Assignment, parts_of
from autograde.grading.assignments.toml_file import TIME, Document
from autograde.grading.record.folder import Folder

TEMPLATE = Path(__file__).with_name("template.toml")
CLASS_TEMPLATE = Path(__file__).with_name("class.toml")
SETTINGS = (
    *("name", "exercises", "undecided", "due", "late_percent_per_day", "count", "column"),
    *("dropped", "also_from", "ignore", "weights", "teams", "extensions"),
)
MOST_DAYS = 366


@dataclass(frozen=True)
class ClassSettings:
    left: tuple[str, ...]
    book: str


def read_class(folder: Folder) -> ClassSettings:
    if not folder.class_file.exists():
        write_text(folder.class_file, CLASS_TEMPLATE.read_text(encoding="utf-8"))
    file = Document(folder.class_file)
    for key in file.values:
        file.choice(key, ("left", "book"), "a setting")
    book = file.text("book")
    if book and not book.startswith(("http://", "https://")):
        raise file.mistake("book should be an address that starts with https://.", "book")
    return ClassSettings(file.listed("left"), book.removesuffix("index.html").rstrip("/"))


def read_assignments(folder: Folder) -> dict[str, Assignment]:
    paths = sorted(folder.assignments.glob("[!.]*.toml"))
    ids = [path.stem for path in paths]
    return {path.stem: _assignment(Document(path), ids) for path in paths}


def save(folder: Folder, id: str, **values: Any) -> None:
    """Set these values in the assignment's file, which is made if need be. None removes one."""
    path = folder.assignment(id)
    document = tomlkit.parse((path if path.exists() else TEMPLATE).read_text(encoding="utf-8-sig"))
    for key, value in values.items():
        if value is None:
            document.pop(key, None)
        elif key == "undecided" and key not in document:
            document[key] = tomlkit.item(value).comment("Add those that were set to `exercises`.")
        else:
            document[key] = value
    write_text(path, tomlkit.dumps(document))


def due_value(dates: Mapping[str, datetime], names: Sequence[str]) -> Any:
    """One time if all the exercises share it, or else one for each."""
    texts = {name: f"{dates[name]:{TIME}}" for name in names if name in dates}
    if len({texts.get(name) for name in names}) <= 1:
        return next(iter(texts.values()), "")
    table = tomlkit.inline_table()
    table.update(texts)
    return table


def _assignment(file: Document, ids: Collection[str]) -> Assignment:
    for key in file.values:
        file.choice(key, SETTINGS, "a setting")
    for heading in ("weights", "teams", "extensions"):
        for key in file.table(heading).keys() & set(SETTINGS):
            raise file.mistake(f"{key} belongs above the first [heading].", heading, key)
    course = [exercise.name for exercise in exercises()]
    names, undecided = (
        tuple(file.choice(name, course, "an exercise", key) for name in file.listed(key))
        for key in ("exercises", "undecided")
    )
    percent = file.values.get("late_percent_per_day")
    count = file.choice(file.text("count", "best"), ("best", "latest"), "a rule", "count")
    assignment = Assignment(
        id=file.path.stem,
        name=file.text("name") or file.path.stem,
        exercises=names,
        undecided=tuple(name for name in undecided if name not in names),
        due=_due(file, names, course),
        late_percent_per_day=(
            None if percent is None else file.number(percent, "late_percent_per_day", most=100)
        ),
        count_latest=count == "latest",
        column=file.text("column"),
        weights=_weights(file, names),
        teams={team: file.names(who, "teams", team) for team, who in file.table("teams").items()},
        extensions={who: _extension(file, who, v) for who, v in file.table("extensions").items()},
        also_from=tuple(
            file.choice(id, ids, "an assignment's file", "also_from")
            for id in file.listed("also_from")
        ),
        ignore=file.listed("ignore"),
    )
    if names and not assignment.out_of:
        place = "dropped" if file.listed("dropped") else "weights"
        raise file.mistake("nothing is left that is worth any points.", place)
    return assignment


def _due(file: Document, names: Sequence[str], course: Sequence[str]) -> dict[str, datetime]:
    due = file.values.get("due", "")
    if not isinstance(due, dict):
        return dict.fromkeys(names, file.time(due, "due")) if due != "" else {}
    return {
        file.choice(name, course, "an exercise", "due"): file.time(time, "due", name)
        for name, time in due.items()
    }


def _weights(file: Document, names: Sequence[str]) -> dict[str, float]:
    known = [*names, *(f"{name}.{part}" for name in names for part in parts_of(name))]
    kind = "one of this assignment's exercises or functions"
    weights = {
        file.choice(key, known, kind, "weights"): file.number(value, "weights", key)
        for key, value in file.table("weights").items()
    }
    return weights | {file.choice(key, known, kind, "dropped"): 0 for key in file.listed("dropped")}


def _extension(file: Document, who: str, value: object) -> datetime | timedelta:
    if isinstance(value, int | float):
        return timedelta(days=file.number(value, "extensions", who, most=MOST_DAYS))
    return file.time(value, "extensions", who)
