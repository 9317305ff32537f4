"""The command that packages exercises for a class."""

from pathlib import Path

import click


@click.command()
@click.argument("names", nargs=-1, metavar="[EXERCISE]...")
@click.option("--notebooks", is_flag=True, help="Write notebooks that need nothing installed.")
@click.option("--gradescope", is_flag=True, help="Build a Gradescope autograder instead.")
@click.option("--no-third-hints", is_flag=True, help="Leave out the hints that are nearly code.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="The zip to write, or a folder.  [default: handout.zip, notebooks or autograder.zip]",
)
def handout(
    names: tuple[str, ...],
    notebooks: bool,
    gradescope: bool,
    no_third_hints: bool,
    out: Path | None,
) -> None:
    """Package exercises for a class, without solutions.

    With no names, a zip takes the core exercises, and --notebooks writes every one.
    """
    from autograde.checks.catalogue import exercises, find
    from autograde.handout.gradescope import write_autograder
    from autograde.handout.notebooks import write_self_contained
    from autograde.handout.overwriting import require_unedited
    from autograde.handout.student_package import write_handout

    out_is_zip = out is not None and out.suffix.lower() == ".zip"
    if notebooks and gradescope:
        raise click.UsageError("Give --notebooks or --gradescope, and run it again for the other.")
    if notebooks and out_is_zip:
        raise click.UsageError("--notebooks writes a file for each exercise: give --out a folder.")
    wanted = {find(name).name for name in names}
    default = [each for each in exercises() if notebooks or each.level == "core"]
    chosen = [each for each in exercises() if each.name in wanted] or default
    if notebooks:
        path, write = out or Path("notebooks"), write_self_contained
    else:
        name = "autograder.zip" if gradescope else "handout.zip"
        path = out if out and out_is_zip else (out or Path()) / name
        require_unedited([path])
        write = write_autograder if gradescope else write_handout
    write(path, chosen, not no_third_hints)
    click.echo(f"Wrote {path}, with {', '.join(exercise.name for exercise in chosen)}.")
    if notebooks:
        click.echo("Students open one in Colab, Kaggle, VS Code or Jupyter, and hand it back in.")
    elif gradescope:
        points = sum(sum(exercise.points.values()) for exercise in chosen)
        click.echo(f"Upload it to an assignment worth {points} autograder points.")
        click.echo("It holds the secret cases, so keep it from students.")
    else:
        click.echo(
            f"Students run `pip install {path.name}`, and then `course start` for JupyterLab "
            "or `course fetch` for another editor."
        )


COMMANDS: list[click.Command] = [handout]
