"""The least that any grader must do on these cases: run each notebook in a process of its own.

It builds the cases, runs the answer cells in IPython, and makes each call. It confines, judges,
explains, compares and writes nothing. Linux only. Run it with the class's folder.
"""

import gc
import os
import sys
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from autograde.checks.building.suite import build_suite
from autograde.checks.model import Rng
from autograde.notebook_runner.reading import read_notebook, role
from autograde.threads import use_one_thread

SEED = 1


def main(submitted):
    use_one_thread()
    notebooks = sorted(submitted.glob("*/*/*.ipynb"))
    names = sorted({path.stem for path in notebooks})
    cores, context = len(os.sched_getaffinity(0)), get_context("fork")
    with context.Pool(cores) as pool:
        built = pool.starmap(build_suite, [(name, SEED) for name in names], chunksize=1)
    suites = dict(zip(names, built, strict=True))
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.run_cell("import autograde.checks.notebook, autograde.datasets, autograde.given")
    gc.freeze()
    for number, path in enumerate(notebooks):
        if number >= cores:
            os.wait()
        if os.fork() == 0:
            _run(shell, path, suites[path.stem])
            os._exit(0)
    for _ in notebooks[:cores]:
        os.wait()


def _run(shell, path, suite):
    for cell in read_notebook(path.read_bytes())["cells"]:
        is_skipped = role(cell).endswith("-check") or role(cell).startswith("picture-")
        if cell["cell_type"] == "code" and not is_skipped:
            shell.run_cell(cell["source"])
    calls = (case.call for task in suite.tasks for check in task.checks for case in check.cases)
    for call in calls:
        given = call.given.values()
        for seed in next((each.seeds for each in given if isinstance(each, Rng)), [0]):
            arguments = [_fresh(each, seed) for each in call.arguments.values()]
            keywords = {name: _fresh(each, seed) for name, each in call.keywords.items()}
            with suppress(Exception):
                shell.user_ns[call.function](*arguments, **keywords)


def _fresh(value, seed):
    if isinstance(value, Rng):
        return np.random.default_rng(seed)
    return value.copy() if isinstance(value, np.ndarray) else value


if __name__ == "__main__":
    main(Path(sys.argv[1]))
