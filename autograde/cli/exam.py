"""The commands that set exams on paper and question banks."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograde.phrases import counted

if TYPE_CHECKING:
    from autograde.exams.model import Request
    from autograde.exams.pipeline import Summary

LISTS = ("--chapter", "--kind")
MOST_NAMED = 10


class TakesLists(click.Command):
    """`--chapter 2 3` and `--chapter 2,3` both mean `--chapter 2 --chapter 3`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        option = ""
        for word in args:
            option = word if word.startswith("-") else option
            if option in LISTS and word != option:
                for value in word.replace(",", " ").split():
                    spread += [value] if spread[-1] == option else [option, value]
            else:
                spread.append(word)
        return super().parse_args(ctx, spread)


def topics_and_folder(default: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    chapters = click.option(
        "--chapter", "chapters", type=int, multiple=True, metavar="N...", help="Chapters to cover."
    )
    kinds = click.option(
        "--kind", "kinds", multiple=True, metavar="NAME...", help="Kinds of problem to include."
    )
    out = click.option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        default=default,
        show_default=True,
        metavar="D",
        help="The folder to write. A new folder gives new numbers.",
    )
    return lambda command: chapters(kinds(out(command)))


@click.command(cls=TakesLists)
@topics_and_folder("exam")
@click.option(
    "--roster",
    "rosters",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    metavar="CSV",
    help="Canvas's gradebook, Moodle's worksheet, or a list with Name and ID. May be repeated.",
)
@click.option("--copies", type=click.IntRange(1, 30_000), metavar="N", help="Papers with no name.")
@click.option("--minutes", type=click.IntRange(1), metavar="N", help="The length.  [default: 25]")
@click.option("--title", help="The heading of each paper.")
@click.option("--paper", type=click.Choice(["a4", "letter"], False), help="[default: a4]")
@click.option("--list", "listing", is_flag=True, help="List the kinds of problem, and stop.")
def exam(
    chapters: tuple[int, ...],
    kinds: tuple[str, ...],
    out: Path,
    rosters: tuple[Path, ...],
    copies: int | None,
    minutes: int | None,
    title: str | None,
    paper: str | None,
    listing: bool,
) -> None:
    """Print a different paper for each student, and the key.

    The folder remembers its exam, so running this again gives the same papers.
    """
    request = _request(chapters, kinds, minutes)
    if listing:
        return _list(request)
    from autograde.exams.candidates import candidates
    from autograde.exams.pipeline import set_exam

    _report(set_exam(out, request, candidates(rosters, copies or 0), title, paper), out)


@click.command(cls=TakesLists)
@topics_and_folder("banks")
@click.option(
    "--variants",
    type=click.IntRange(1, 500),
    default=50,
    metavar="N",
    help="Problems of each kind.  [default: 50]",
)
def bank(chapters: tuple[int, ...], kinds: tuple[str, ...], out: Path, variants: int) -> None:
    """Write question banks for Canvas and Moodle.

    Each kind of problem is one bank. With no --chapter or --kind, it takes them all.
    """
    from autograde.exams.banks.writing import CANVAS, MOODLE, write_banks
    from autograde.exams.question_selection import all_asked_for

    banks = write_banks(out, all_asked_for(_request(chapters, kinds)), variants)
    for each in banks:
        size, points = counted(len(each.problems), "question"), each.problems[0].points
        click.echo(f"  {each.title} ({size}, {counted(points, 'point')} each)")
    click.echo(f"Wrote {counted(len(banks), 'bank')}. They hold the answers: keep them private.")
    click.echo(f"  Canvas: import {out / CANVAS} as a QTI .zip file.")
    click.echo(f"  Moodle: import {out / MOODLE} into the question bank, as Moodle XML.")


def _request(
    chapters: tuple[int, ...], kinds: tuple[str, ...], minutes: int | None = None
) -> "Request":
    from autograde.exams.model import Request

    return Request(tuple(sorted(set(chapters))), tuple(dict.fromkeys(kinds)), minutes)


def _list(request: "Request") -> None:
    from autograde.exams.question_selection import all_asked_for

    kinds = all_asked_for(request)
    width = max(len(kind.name) for kind in kinds)
    click.echo(f"Chapter  {'Kind':{width}}  Minutes  Title")
    for kind in kinds:
        click.echo(f"{kind.chapter:7}  {kind.name:{width}}  {kind.minutes:7}  {kind.title}")


def _report(summary: "Summary", out: Path) -> None:
    from autograde.exams.folder import KEY, KEY_SHEET, PAPERS

    exam = summary.exam
    papers, marks = counted(len(exam.candidates), "paper"), counted(exam.points, "mark")
    click.echo(f"Exam {exam.code}: {papers}, {marks}, {exam.minutes} minutes.")
    for number, question in enumerate(exam.questions):
        worth = counted(exam.first_paper[number].points, "mark")
        click.echo(f"{number + 1:3}. {question.title} ({question.kind}, {worth})")
    if summary.reprinted:
        click.echo(f"The same as before: {counted(summary.reprinted, 'paper')}.")
    click.echo(f"Print {out / PAPERS} double-sided. Mark from {out / KEY} or {out / KEY_SHEET}.")
    if summary.aside:
        click.echo(
            f"This key leaves out earlier papers. They and their key are in {summary.aside}."
        )
    if names := summary.unprintable:
        more = f" and {len(names) - MOST_NAMED:,} more" if names[MOST_NAMED:] else ""
        click.echo(
            f"No font here has every letter of {', '.join(map(repr, names[:MOST_NAMED]))}{more}, "
            "so those letters print as boxes. Install a font that has them, such as one of the "
            "Noto fonts, and run this again: the papers will be the same.",
            err=True,
        )


COMMANDS: list[click.Command] = [exam, bank]
