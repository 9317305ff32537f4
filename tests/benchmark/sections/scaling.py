"""Grading, by exercise and size of class."""

from autograde.checks.catalogue import exercises
from autograde.grading.sample import core_exercises
from tests.benchmark.exploring import explore
from tests.benchmark.grading import HEADER, compare

# By the CPU time that the checks take on a right answer: least, near the median, and most.
CHOSEN = {"light": "centre", "typical": "em", "heaviest": "umap"}
EXPLORED = "the core exercises, with scratch cells"


def measure(options, scratch):
    classes = {"the full course": [exercise.name for exercise in exercises()]}
    classes |= {f"{name} ({weight})": [name] for weight, name in CHOSEN.items()}
    classes[EXPLORED] = core_exercises()
    yield HEADER
    for label, names in classes.items():
        for size in options.sizes:
            cores = (1, 2) if size <= options.stock_up_to else ()
            yield compare(
                label, names, size, scratch, cores, explore if label == EXPLORED else None
            )
