"""The `course` command. Each command imports its machinery when called, so `--help` is instant."""

import atexit
import gc
import io
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import click

from autograde.errors import CourseError
from autograde.threads import use_one_thread

AUDIENCES = ("student", "reader", "instructor", "exam", "handout", "author")


def _commands() -> list[click.Command]:
    """Those of the modules that are installed: a handout has only the student's."""
    modules = [f"{__name__}.{audience}" for audience in AUDIENCES]
    return [each for name in filter(find_spec, modules) for each in import_module(name).COMMANDS]


class Course(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        # Click itself ends quietly when the output is cut off, as by `head`.
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except Exception as error:
            if "release" in self.commands:
                import_module(f"{__name__}.author").blame_unreleased(error)
            raise


@click.group(
    cls=Course,
    commands=_commands(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.pass_context
def main(context: click.Context) -> None:
    """Unsupervised Learning from Scratch. New here? Run `course start`."""
    if context.invoked_subcommand != "start":  # whose JupyterLab is the student's own
        use_one_thread()
    # Most of what a command allocates is modules, which are not worth searching for garbage.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    # A pipe on Windows has an old code page, which lacks some of the reports' characters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # jsonschema spends over a second importing this optional grammar, which no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
