"""Commands for the author."""

import click

from autograde.errors import CourseError
from autograde.paths import chapter_path

NEXT_STEPS = """\
{name} is released, and works. Replace each TODO in these files:

  {solution}
      The notebook as Markdown: text, solutions, hints and picture. A release carries edits here
      to the .ipynb beside it, and back. Put a line +++ between two cells of text.
  {checks}
      Cases, points and known mistakes.
  {properties}
      What explains a wrong result.
  {hinted}
      Each third hint, filled in.
  {answers}
      Three other right answers for each function.
  {attempts}
      Wrong answers, which must fail and be explained.
  {test}
      The solution beside a library's.
  {chapter}
      The exercise's card, now at the end.

After each change:

  course release {name}
  pytest tests/exercises tests/solutions/test_{name}.py -k "[{name}] or test_{name}"

Optional, and described in docs/authors.md: a data set, practice problems in autograde/problems/,
and a benchmark in tests/benchmark/twins/."""


@click.command()
@click.argument("name")
@click.option("--chapter", type=int, required=True, help="The chapter that it follows.")
@click.option(
    "--function",
    "-f",
    "functions",
    multiple=True,
    metavar="NAME",
    help="A function for the learner to write. Repeat it for each, in order. [default: NAME]",
)
def new(name: str, chapter: int, functions: tuple[str, ...]) -> None:
    """Start an exercise that already works, with placeholders to replace.

    For example: course new mean_shift --chapter 5 -f shift_once -f mean_shift
    """
    from autograde.authoring.files import shown
    from autograde.authoring.new_exercise import own_files, start

    start(name, chapter, functions or (name,))
    files = {**own_files(name), "chapter": chapter_path(chapter)}
    click.echo(NEXT_STEPS.format(name=name, **{k: shown(p) for k, p in files.items() if p}))


@click.command()
@click.argument("name", metavar="EXERCISE")
def edit(name: str) -> None:
    """Copy a solution notebook to Markdown, to change it in any editor."""
    from autograde.authoring.files import shown
    from autograde.authoring.text_copy import start_copy, text_path
    from autograde.checks.catalogue import find

    start_copy(find(name).name)
    click.echo(f"Edit {shown(text_path(name))}, then run `course release {name}`.")


@click.command()
@click.argument("names", metavar="[EXERCISE]...", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing, and fail if anything is out of date.")
@click.option("--force", is_flag=True, help="Write over edits to a stub, or to a cell's points.")
@click.option("--traceback", is_flag=True, help="Show the whole traceback of an error.")
def release(names: tuple[str, ...], check: bool, force: bool, traceback: bool) -> None:
    """Regenerate stubs, public cases and stored outputs from the solutions.

    Releases the exercises named, or else every one that is out of date.
    """
    from traceback import print_exc

    from autograde.authoring import release as releasing
    from autograde.authoring.reminders import reminders

    causes = {name: releasing.drift(name) for name in releasing.chosen(names)}
    stale = {name: cause for name, cause in causes.items() if cause}
    if check and stale:
        listed = "; ".join(f"{name}: {cause}" for name, cause in stale.items())
        raise CourseError(f"Run `course release`. {listed}.")
    for name in () if check else names or stale:
        click.echo(f"Releasing {name}")
        try:
            releasing.release(name, force)
        except CourseError:
            if traceback:
                print_exc()
            raise
        for reminder in reminders(name):
            click.echo(f"  {reminder}")
    click.echo("Up to date.")


@click.command()
@click.argument("branch")
def merge(branch: str) -> None:
    """Take updates into a fork, with no conflicts in generated files.

    Merges BRANCH, such as upstream/main, and releases what has changed. Commits nothing.
    """
    from autograde.authoring import merging

    if merging.merge(branch):
        click.echo("Merged. Finish with `git commit -a`, or go back with `git merge --abort`.")
    else:
        click.echo(f"You already have everything in {branch}.")


def blame_unreleased(error: Exception) -> None:
    """Any command may trip over a slip in an exercise that is being edited."""
    from autograde.authoring.release import unreleased

    if names := unreleased():
        raise click.ClickException(
            f"{type(error).__name__}: {error}\nThe cause may be an edit to {', '.join(names)}. "
            "Run `course release`, which says where a slip lies."
        ) from error


COMMANDS: list[click.Command] = [new, edit, release, merge]
