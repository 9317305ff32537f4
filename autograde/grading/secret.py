"""What a folder keeps from students: a seed, and the files made from it."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from autograde.drafts import write_private
from autograde.errors import CourseError

SECRET_FOLDER = ".secret"


def secret_seed(path: Path, if_deleted: str) -> str:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    seed = made_once(path, lambda: secrets.token_hex(16).encode()).strip()
    if not re.fullmatch(rb"[0-9a-f]{32}", seed):
        raise CourseError(f"{path} is damaged. Restore it, or delete it to {if_deleted}.")
    return seed.decode()


def made_once(path: Path, make: Callable[[], bytes]) -> bytes:
    """A private file's content. Of several processes that find it missing, one makes it."""
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            write_private(path, make())
    return path.read_bytes()
