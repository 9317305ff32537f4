"""What can be wrong with a solution notebook, by itself and beside its plan."""

import ast
import re
from collections.abc import Iterator

from nbformat import NotebookNode

from autograde.authoring.cell_metadata import DEFINITION, MARKER
from autograde.authoring.files import Slip, line_at
from autograde.authoring.places import in_cell, in_checks, in_solution, in_task
from autograde.checks.building.plans import ExercisePlan
from autograde.checks.building.solution import REGION
from autograde.checks.notebook import STOPPED

END = "### END SOLUTION"
EITHER_MARKER = re.compile(f"{MARKER}|{END}")
STOPPED_AT = re.compile(rf"{STOPPED}.*\n.*?: (.*)\n *(.*)")
# IPython's tracebacks are coloured, and mark each frame's line with an arrow.
COLOURS, ARROW = re.compile(r"\x1b\[[\d;]*m"), re.compile(r"^-+> *(\d+)", re.MULTILINE)


def cell_slips(name: str, notebook: NotebookNode, plan: ExercisePlan) -> Iterator[Slip]:
    """Those that would stop the cells from being named."""
    written = 0
    for index, cell in enumerate(notebook.cells):
        for line, problem in _problems(cell):
            yield Slip(in_cell(name, index, line), problem)
        written += cell.cell_type != "code" and MARKER in cell.source
        if written > len(plan.written_points):
            yield Slip(
                in_cell(name, index),
                f"This text has solution markers, so it is a written answer. Add it to "
                f"`written_points` in {in_checks(name)}, or make it a code cell.",
            )
    if written < len(plan.written_points):
        yield Slip(
            in_checks(name, "written_points"),
            f"{list(plan.written_points)[written]!r} has no cell. Add a cell of text with the "
            f"model answer between {MARKER} and {END}, or remove the entry.",
        )


def _problems(cell: NotebookNode) -> Iterator[tuple[int, str]]:
    source, is_code = cell.source, cell.cell_type == "code"
    markers = list(EITHER_MARKER.finditer(source))
    line = line_at(source, markers[0].start()) if markers else 1
    if is_code:
        try:
            ast.parse(source)
        except SyntaxError as error:
            code = (error.text or "").strip()
            advice = "A solution is plain Python." if code[:1] in "%!" else "Mend the Python there."
            if "```{code-cell}" in source:
                advice = "Close the code cell above with ```."
            yield error.lineno or 1, f"SyntaxError: {error.msg}\n    {code}\n{advice}"
    if not markers:
        return
    if [each[0] for each in markers] != [MARKER, END] or not REGION.search(source):
        yield line, f"A cell needs one {MARKER}, the answer, and one {END}, on lines of their own."
    if is_code and not DEFINITION.search(source.partition(MARKER)[0]):
        yield line, "The markers go inside the function, after its `def` and its docstring."


def function_slips(name: str, notebook: NotebookNode, plan: ExercisePlan) -> Iterator[Slip]:
    """Once the cells are named."""
    ids, planned = [cell.id for cell in notebook.cells], [task.function for task in plan.tasks]
    for index, cell in enumerate(notebook.cells):
        function, _, role = cell.id.rpartition("-")
        if role in ("answer", "check") and function not in planned:
            yield Slip(
                in_cell(name, index),
                f"`{function}` is not in the plan, which has {', '.join(planned)}. Mend the name, "
                f"or add a TaskPlan at {in_checks(name, 'tasks=')}.",
            )
    for function in planned:
        if f"{function}-answer" not in ids:
            yield _no_answer(name, notebook, function)
        answer, call = ids.index(f"{function}-answer"), f'check("{name}", "{function}")'
        wanted = {
            "answer": "",
            "hints": "cell of text after it with its three hints, each beginning "
            "<details><summary>Hint",
            "check": f"code cell after it that holds only {call}",
        }
        for role, description in wanted.items():
            found = [i for i, each in enumerate(ids) if each == f"{function}-{role}"]
            if not found:
                yield Slip(in_cell(name, answer), f"`{function}` needs a {description}.")
            for index in found[1:]:
                problem = f"This is a second {role} cell for `{function}`. Keep one."
                yield Slip(in_cell(name, index), problem)
        if notebook.cells[index := ids.index(f"{function}-check")].source.strip() != call:
            yield Slip(in_cell(name, index), f"This cell must read {call}.")
        if index < answer:
            yield Slip(in_cell(name, index), f"Move this check below the cell of `{function}`.")
    if "setup" not in ids[: min(ids.index(f"{function}-answer") for function in planned)]:
        yield Slip(
            in_solution(name),
            "Put a code cell before the first function, which imports NumPy, and `check` and "
            "`needs_answers` from autograde.checks.notebook.",
        )


def _no_answer(name: str, notebook: NotebookNode, function: str) -> Slip:
    for index, cell in enumerate(notebook.cells):
        if function in DEFINITION.findall(cell.source):
            line = line_at(cell.source, cell.source.index(f"def {function}"))
            return Slip(
                in_cell(name, index, line),
                f"`{function}` needs a code cell of its own, with its body between {MARKER} and "
                f"{END}.",
            )
    return Slip(
        in_task(name, function),
        f"{in_solution(name)} has no `def {function}`. Write it there, or remove this TaskPlan.",
    )


def output_slips(name: str, notebook: NotebookNode) -> Iterator[Slip]:
    """Once the notebook has run."""
    for index, cell in enumerate(notebook.cells):
        for output in cell.get("outputs", ()):
            if output.output_type == "error":
                lines = ARROW.findall(COLOURS.sub("", "\n".join(output.traceback)))
                yield Slip(
                    in_cell(name, index, int(lines[0]) if lines else 1),
                    f"{output.ename}: {output.evalue}\nEvery cell must run, from the top down.",
                )
            if stopped := STOPPED_AT.search(output.get("text", "")):
                code, error = stopped.groups()
                line = line_at(cell.source, max(cell.source.find(code), 0))
                yield Slip(in_cell(name, index, line), f"{error}\n    {code}\nMend the picture.")
        if cell.id.endswith("-check"):
            report, score = (output.data["text/plain"] for output in cell.outputs)
            if float(score) < cell.metadata.nbgrader.points:
                why = " ".join(report.partition("FAIL")[2].partition("Called")[0].split())
                yield Slip(in_cell(name, index), f"The solution fails its own checks. {why}")
