"""Commands for the instructor."""

import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import click

from autograde.errors import CourseError
from autograde.paths import GRADING
from autograde.phrases import counted

SAMPLE_FOLDER = Path("grading-sample")

folder_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="D",
    help=f"The grading folder.  [default: {GRADING}]",
)
time_option = partial(
    click.option,
    type=click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"]),
    metavar="'YYYY-MM-DD HH:MM'",
)


def _known_exercises(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> Any:
    if not names:
        return names  # without the wait for NumPy
    from autograde.checks.catalogue import find

    return tuple(find(name).name for name in names)


def assignment_options(command: Callable[..., None]) -> Callable[..., None]:
    roster = click.option(
        "--roster",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        metavar="CSV",
        help="Canvas's gradebook or Moodle's worksheet, to be filled in for upload.",
    )
    column = click.option("--column", metavar="TITLE", help="The roster's column to fill in.")
    exercises = click.option(
        "--exercise",
        "exercises",
        multiple=True,
        metavar="NAME",
        callback=_known_exercises,
        help="An exercise that counts towards this assignment. May be repeated.",
    )
    assignment = click.option(
        "--assignment", metavar="NAME", help="The assignment, if it is not clear from the rest."
    )
    section = click.option(
        "--section", metavar="NAME", help="The section that these students are in."
    )
    return roster(column(exercises(assignment(section(command)))))


@click.command()
@click.argument("path", required=False, type=click.Path(exists=True, path_type=Path))
@folder_option
@assignment_options
@time_option("--due", help="When the work was due, on the LMS's clock.")
@click.option("--student", metavar="ID", help="Whose work this is: any id in the roster.")
@time_option("--at", help="When one student's work was handed in.")
@click.option("--regrade", is_flag=True, help="Run unchanged submissions again too.")
@click.option("--unconfined", is_flag=True, help="Run students' code with all your own rights.")
@click.option("--sample", is_flag=True, help=f"Grade a made-up class into {SAMPLE_FOLDER}/.")
def grade(
    path: Path | None,
    out: Path | None,
    student: str | None,
    at: datetime | None,
    regrade: bool,
    unconfined: bool,
    sample: bool,
    **choices: Any,
) -> None:
    """Grade an LMS zip, a folder of students, or one notebook.

    With --assignment and no PATH, bring that assignment's scores up to date with the checks.
    """
    if (sample and path) or not (sample or path or choices["assignment"]):
        raise click.UsageError("Give either the PATH to grade, --assignment or --sample.")
    if not path and (student or at):
        raise click.UsageError("--student and --at need the PATH of that student's work.")
    if path and path.suffix.lower() == ".csv":
        raise click.UsageError(
            f"PATH is the students' work. Give a gradebook or worksheet as --roster {path}."
        )
    started = time.monotonic()
    from autograde.notebook_runner.zygote import head_start

    click.get_current_context().with_resource(head_start())
    from autograde.grading.assignments.choices import Choices
    from autograde.grading.pipeline import Options, grade_class
    from autograde.grading.record.folder import Folder
    from autograde.grading.report.terminal import summarise

    folder = Folder(out or (SAMPLE_FOLDER if sample else GRADING))
    if sample:
        from autograde.grading.sample import core_exercises, write_sample

        with folder.claimed():
            names = choices["exercises"] or core_exercises()
            path, choices["roster"] = write_sample(folder.root / "sample", names)
        click.echo(f"Made up a Canvas download and gradebook in {path.parent}.")
    batch = grade_class(
        path, folder, Options(Choices(**choices), student, at, not unconfined, regrade)
    )
    headline = f"Graded {counted(batch.graded, 'notebook')} in {time.monotonic() - started:.1f} s."
    if batch.unchanged:
        headline += f" {batch.unchanged:,} had not changed."
    summarise(headline, batch.reports, folder, batch.own)


@click.command()
@folder_option
@click.option("--port", type=click.IntRange(1, 65535), default=8890, help="The port to try first.")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def mark(out: Path | None, port: int, no_browser: bool) -> None:
    """Mark written answers, or override scores, in formgrader."""
    from autograde.grading.record.folder import Folder

    folder = Folder(out or GRADING)
    folder.require_graded()
    from autograde.grading.marking.server import serve_formgrader

    click.echo(
        "Marks are saved as you enter them. Press Ctrl-C when done, then run "
        f"`course export{folder.option}`.\n"
        "Each rubric is shown under its answer, and is kept in the *-written cells of the "
        f"solution notebook in {folder.root / 'source'}."
    )
    serve_formgrader(folder, port, open_browser=not no_browser)


@click.command()
@folder_option
@assignment_options
def export(out: Path | None, **choices: Any) -> None:
    """Rewrite grades, feedback and uploads from the gradebook."""
    from autograde.grading.assignments.choices import Choices
    from autograde.grading.export import export
    from autograde.grading.record.folder import Folder
    from autograde.grading.report.terminal import summarise

    folder = Folder(out or GRADING)
    reports = export(folder, Choices(**choices))
    summarise(f'Exported "{reports.assignment.name}".', reports, folder)
    if reports.problem:
        raise CourseError("No grade sheet was written. The reason is above.")


COMMANDS: list[click.Command] = [grade, mark, export]
