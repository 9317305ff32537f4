"""Which column of a grade sheet is an assignment's."""

import re
from collections.abc import Sequence
from itertools import pairwise

from autograde.errors import CourseError
from autograde.grading.assignments.model import Assignment
from autograde.grading.lms.sheets import Column, Sheet, UnusableRoster, letters


def pick_column(sheet: Sheet, assignment: Assignment, others: Sequence[Assignment]) -> Column:
    if not sheet.columns:
        cause = "it has no assignment's column. Publish the assignment and export it again"
        raise UnusableRoster(sheet.table.path, cause)
    if assignment.column or sheet.is_for_one_assignment:
        return named_column(sheet, assignment.column)
    taken = {
        column for each in others if each.column for column in sheet.columns_called(each.column)
    }
    free = [column for column in sheet.columns if column not in taken]
    likely = (
        [column for column in free if letters(column.title) == letters(assignment.name)]
        or [column for column in free if set(assignment.exercises) <= _mentions(column.title)]
        or [column for column in free if len(sheet.columns) == 1]
    )
    if len(likely) != 1:
        raise CourseError(
            f"It is not clear which column is for {', '.join(assignment.exercises)}. "
            f"Run `course export` with --column and one of: {_labels(sheet)}."
        )
    return likely[0]


def named_column(sheet: Sheet, wanted: str) -> Column:
    if len(found := sheet.columns_called(wanted)) != 1:
        raise CourseError(f"The column {wanted!r} must be exactly one of: {_labels(sheet)}.")
    return found[0]


def _mentions(title: str) -> set[str]:
    """The words and pairs of words in a title, spelt as exercises are: "k-means" gives kmeans."""
    words = re.findall(r"[^\W_]+", title.casefold())
    pairs = list(pairwise(words))
    return {*words, *map("".join, pairs), *map("_".join, pairs)}


def _labels(sheet: Sheet) -> str:
    return ", ".join(f'"{column.label}"' for column in sheet.columns)
