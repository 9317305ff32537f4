"""What feedback quotes from the course: questions, marking criteria and places in the book."""

import json
import re
from functools import cache
from itertools import pairwise

from autograde import paths
from autograde.checks.catalogue import find
from autograde.grading.work_digests import source_of
from autograde.notebook_runner.reading import read_stub, role

CRITERIA = re.compile(r"\*\*Rubric\b[^*]*\*\*(.*?)(?:### END SOLUTION|\Z)", re.DOTALL)
EDITING_TIP = re.compile(r"\s*Double-click\s[^.]*\.")


@cache
def questions(exercise: str) -> dict[str, str]:
    """By the cell of the written answer."""
    pairs = pairwise(read_stub(exercise)["cells"])
    return {role(box): EDITING_TIP.sub("", above["source"]) for above, box in pairs}


@cache
def criteria(exercise: str) -> dict[str, str]:
    """Each rubric, without the model answer above it."""
    cells = json.loads(paths.solution_path(exercise).read_bytes())["cells"]
    return {role(c): found[1].strip() for c in cells if (found := CRITERIA.search(source_of(c)))}


@cache
def section_url(book: str, exercise: str, reread: str) -> str:
    """`reread` is such as: Chapter 2, "The update step"."""
    chapter = paths.chapter_path(find(exercise).chapter)
    heading = reread.partition('"')[2].removesuffix('"')
    return f"{book}/{paths.section_address(chapter, heading)}" if book and chapter else ""
