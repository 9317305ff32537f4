"""What a folder keeps from students: a seed, and the files made from it."""

import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from autograde.drafts import write_private
from autograde.errors import CourseError

SECRET_FOLDER = ".secret"
POLL_SECONDS = 0.005


def secret_seed(path: Path, if_deleted: str) -> str:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    seed = made_once({path: lambda: secrets.token_hex(16).encode()})[0].strip()
    if not re.fullmatch(rb"[0-9a-f]{32}", seed):
        raise CourseError(f"{path} is damaged. Restore it, or delete it to {if_deleted}.")
    return seed.decode()


def made_once(makers: Mapping[Path, Callable[[], bytes]]) -> list[bytes]:
    """Each private file's content. Processes that find them missing share the making."""
    for wait in (False, True):
        for path in (path for path in makers if not path.exists()):
            lock = FileLock(path.with_suffix(".lock"))
            with suppress(Timeout), lock.acquire(poll_interval=POLL_SECONDS, blocking=wait):
                if not path.exists():
                    write_private(path, makers[path]())
    return [path.read_bytes() for path in makers]
