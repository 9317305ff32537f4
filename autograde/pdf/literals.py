"""Python's values as Typst's. A string stays text, whatever it holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

ESCAPES = {ord(char): f"\\u{{{ord(char):x}}}" for char in '\\"\n\r'}


@dataclass(frozen=True)
class Content:
    markup: str


Value = Content | str | int | Sequence["Value"] | Mapping[str, "Value"]


def literal(value: Value) -> str:
    match value:
        case Content(markup):
            return f"[{markup}]"
        case str():
            return f'"{value.translate(ESCAPES)}"'
        case int():
            return str(value).lower()
        case Mapping():
            return f"(:{','.join(f'{literal(k)}:{literal(v)}' for k, v in value.items())})"
        case _:
            return f"({''.join(f'{literal(each)},' for each in value)})"
