"""Grading, beside stock nbgrader."""

from autograde.checks.catalogue import exercises
from autograde.grading.sample import core_exercises
from tests.benchmark.grading import HEADER, bare_run, compare
from tests.benchmark.unlisted import reword


def measure(options, scratch):
    core, everything = core_exercises(), [exercise.name for exercise in exercises()]
    small, large = min(options.sizes), max(options.sizes)
    yield HEADER
    yield compare("the core exercises", core, options.core_size, scratch, stock_cores=(1, 2))
    bare = {"the first row": bare_run(core, options.core_size, scratch)}
    yield compare("the core exercises", core, large, scratch)
    for size in (options.core_size, small):
        yield compare("the core, in other words", core, size, scratch, (1,), reword)
    for name in core:
        yield compare(name, [name], small, scratch, stock_cores=(1,))
        bare[name] = bare_run([name], small, scratch)
    # At least one notebook of each, or the last and heaviest would be left out.
    size = max(small, len(everything))
    yield compare("the full course", everything, size, scratch, stock_cores=(1,))
    yield f"\nBare runs: {', '.join(f'{label} {s:.1f} s' for label, s in bare.items())}."
