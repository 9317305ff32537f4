"""A TOML file that a person edits. Each mistake in it is reported with its line."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime
from math import inf
from pathlib import Path
from typing import Any

from autograde.errors import CourseError
from autograde.phrases import did_you_mean

TIME = "%Y-%m-%d %H:%M"
COMMENT = re.compile(r"""^((?:"[^"\n]*"|'[^'\n]*'|[^#\n])*)#.*""", re.MULTILINE)


class Document:
    """Methods take the `place` of a value: the keys that lead to it, and perhaps its own text."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._text = path.read_text(encoding="utf-8-sig")
            self.values: dict[str, Any] = tomllib.loads(self._text)
        except UnicodeDecodeError:
            raise CourseError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
        except tomllib.TOMLDecodeError as error:
            cause, _, where = str(error).partition(" (at ")
            line = re.search(r"line (\d+)", where)
            raise CourseError(
                f"{path}, line {line[1] if line else len(self._text.splitlines())}: {cause}. "
                "Text, times and e-mail addresses go in straight double quotes, decimals take a "
                "point, and each name may appear once."
            ) from None

    def about(self, problem: str, *place: str) -> str:
        text, position = COMMENT.sub(r"\1", self._text), 0
        for depth, word in enumerate(place):
            start = r"(?<![\w-])" if depth else r"""^[ \t\["']*"""
            pattern = re.compile(rf"{start}({re.escape(word)})(?![\w-])", re.MULTILINE)
            if found := pattern.search(text, position):
                position = found.end()
        return f"{self.path}, line {text.count(chr(10), 0, position) + 1}: {problem}"

    def mistake(self, problem: str, *place: str) -> CourseError:
        return CourseError(self.about(problem, *place))

    def choice(self, value: str, choices: Collection[str], kind: str, *place: str) -> str:
        if value in choices:
            return value
        help_ = did_you_mean(value, choices) or f"Choose from: {', '.join(choices)}."
        raise self.mistake(f"{value!r} is not {kind}. {help_}", *place, value)

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key, default)
        if type(value) not in (str, int):
            raise self.mistake(f"{key} should be text in double quotes.", key)
        return str(value).strip()

    def names(self, value: object, *place: str) -> tuple[str, ...]:
        if not isinstance(value, list) or any(type(each) not in (str, int) for each in value):
            raise self.mistake(f'{place[-1]} should be a list, as in ["a", "b"].', *place)
        return tuple(dict.fromkeys(str(each).strip() for each in value))

    def listed(self, key: str) -> tuple[str, ...]:
        return self.names(self.values.get(key, []), key)

    def number(self, value: Any, *place: str, most: float = inf) -> float:
        if type(value) not in (int, float) or not 0 <= value <= most or value == inf:
            bounds = "from 0 up" if most == inf else f"from 0 to {most:g}"
            raise self.mistake(f"{value!r} should be a number {bounds}, without quotes.", *place)
        return value

    def time(self, value: object, *place: str) -> datetime:
        if isinstance(value, datetime) and value.tzinfo is None:
            return value
        for format in (TIME, f"{TIME}:%S"):
            with suppress(ValueError):
                return datetime.strptime(str(value).strip().replace("T", " "), format)
        raise self.mistake(
            f'"{value}" should be a date and a time on the LMS\'s clock, as in "2027-01-15 17:00".',
            *place,
        )

    def table(self, key: str) -> dict[str, Any]:
        if not isinstance(table := self.values.get(key, {}), dict):
            raise self.mistake(f"{key} should be a heading, [{key}], with lines under it.", key)
        return dict(_flattened(table))


def _flattened(table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML takes an unquoted `kmeans.update` for a table within a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", each) for inner, each in _flattened(value))
        else:
            yield key, value
