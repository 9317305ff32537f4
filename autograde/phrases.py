"""Pieces of sentences that messages all over the package need."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_series(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def did_you_mean(typed: str, choices: Collection[str]) -> str:
    """Empty if no choice is close."""
    close = get_close_matches(typed.lower(), choices, n=1)
    return f"Did you mean {close[0]!r}?" if close else ""


def printable(text: str) -> str:
    """What somebody typed must not be able to move the cursor or recolour the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def one_line(text: str, width: int) -> str:
    """A student's text, fit to be quoted in a sentence."""
    text = text.strip()
    return printable(text if len(text) <= width else f"{text[: width - 3]}...")
