"""Writing a file so that an interruption never leaves half of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DRAFT_SUFFIX = ".draft"


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + DRAFT_SUFFIX)
    draft.unlink(missing_ok=True)
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_bytes(path: Path, data: bytes) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(data)


def write_text(path: Path, text: str) -> None:
    """Half a surrogate pair, which a student's notebook can hold, becomes a question mark."""
    write_bytes(path, text.encode("utf-8", "replace"))


def write_private(path: Path, data: bytes) -> None:
    with draft_of(path) as draft:
        draft.touch(mode=0o600)
        draft.write_bytes(data)
