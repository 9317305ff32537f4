"""Grades one submission inside Gradescope's container, and prints its results.json.

The container may lack Landlock or seccomp. So this reads the cases as root and then gives root up
for good, before any of the student's code runs.
"""

import json
import os
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from autograde.checks import codec
from autograde.checks.catalogue import exercises
from autograde.checks.model import Suite
from autograde.checks.report import as_text, headline
from autograde.checks.results import TaskResult
from autograde.errors import CourseError
from autograde.grading.intake.model import HandIn
from autograde.grading.intake.neighbours import neighbours
from autograde.grading.intake.scan import scan
from autograde.notebook_runner.helper_files import Files, helper_files
from autograde.notebook_runner.reading import Notebook, read_notebook
from autograde.notebook_runner.recognising import recognise
from autograde.notebook_runner.runner import Runner
from autograde.notebook_runner.worker.linux import prctl

NOBODY = 65534
PR_SET_DUMPABLE = 4
MOST_COPIES = 3

Test = dict[str, Any]
Copies = dict[str, tuple[Notebook, Files]]  # of one exercise, by path


def main(root: Path) -> None:
    cases = root / "source" / "cases"
    suites = [codec.loads((cases / f"{each.name}.json").read_bytes()) for each in exercises()]
    notebooks, messages = _read_submission(root / "submission")
    _give_up_root()
    tests = []
    with Runner(confined=True, insist=False) as runner:
        print(f"Confined by: {', '.join(runner.layers) or 'nothing'}.", file=sys.stderr)
        for suite in suites:
            tests += _grade(runner, suite, notebooks[suite.exercise.name], messages)
    # The failing calls are in the log, since a hidden test would hide the student's total too.
    report = {"output": "\n".join(messages), "tests": tests, "stdout_visibility": "after_published"}
    json.dump(report, sys.stdout, indent=1)


def _read_submission(folder: Path) -> tuple[dict[str, Copies], list[str]]:
    notebooks: dict[str, Copies] = defaultdict(dict)
    problems, used = {}, set[str]()
    hand_in = HandIn.of_nobody()
    entries = [(entry, hand_in) for entry in scan(folder, None) if not entry.clutter]
    # Shorter paths first, so that an original is not crowded out by its backups.
    for entry, _ in sorted(entries, key=lambda each: len("/".join(each[0].parts))):
        path = "/".join(entry.parts)
        try:
            if entry.reason or entry.location is None:
                raise CourseError(entry.reason)
            notebook = read_notebook(entry.location.read())
            if not (names := recognise(notebook)):
                raise CourseError("It is not one of this assignment's exercises.")
            beside = neighbours(entry, hand_in, entries)
            helpers = helper_files(notebook, {each.name: each.location for each in beside})
            used.update(each.path for each in beside if each.name in helpers)
            for name in names:
                if len(notebooks[name]) < MOST_COPIES:
                    notebooks[name][path] = notebook, helpers
                else:
                    problems[path] = f"Only {MOST_COPIES} copies of {name} are tried."
        except CourseError as error:
            problems[path] = str(error)
    return notebooks, [f"{p} was not graded. {why}" for p, why in problems.items() if p not in used]


def _give_up_root() -> None:
    if os.getuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    # Workers share this user, and must not reach this process's memory or its open results file.
    prctl(PR_SET_DUMPABLE, 0)


def _grade(runner: Runner, suite: Suite, copies: Copies, messages: list[str]) -> list[Test]:
    name = suite.exercise.name
    if not copies:
        absent = f"No notebook for {name} was found in this submission."
        return [_test(f"{name}: {task.function}", 0, task.points, absent) for task in suite.tasks]
    runs = {path: runner.run(each, suite, files) for path, (each, files) in copies.items()}
    best = max(runs, key=lambda path: sum(result.score for result in runs[path].results))
    if len(runs) > 1:
        messages.append(f"Of {len(runs)} copies of {name}, {best} scored highest, and counts.")
    if suite.exercise.written_points:
        messages.append(f"The written answers in {name} are marked by hand.")
    run = runs[best]
    messages += [f"{name}: {note.choice}" for note in run.remarks if note.choice]
    if run.held:
        messages.append("`course check` says why. If you cannot mend it, tell your instructor.")
    print(name, *map(as_text, run.results), *run.notes, sep="\n\n", end="\n\n", file=sys.stderr)
    return [
        _test(f"{name}: {result.function}", result.score, result.points, _summary(result))
        for result in run.results
    ]


def _test(name: str, score: int, points: int, output: str) -> Test:
    return {
        "name": name,
        "score": score,
        "max_score": points,
        "status": "passed" if score == points else "failed",
        "output": output,
        "visibility": "visible",
    }


def _summary(result: TaskResult) -> str:
    """Without the cases' numbers, which a student could collect by submitting again and again."""
    lines = [headline(result)]
    if result.status == "failed":
        failures = {check.name: check.failure for check in result.checks if check.failure}
        lines += [f"Failed: {name}" for name in failures]
        lines += dict.fromkeys(each.diagnosis for each in failures.values() if each.diagnosis)
        lines.append(f"Run `course check` to see a failing call. To reread: {result.reread}.")
    return "\n".join([*lines, result.advice]).rstrip()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
