"""The progress bar, which shows only in a terminal and clears itself."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

T = TypeVar("T")


def track(steps: Iterable[T], total: int, description: str) -> Iterator[T]:
    console = Console(stderr=True)
    columns = description, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        yield from bar.track(steps, total)
