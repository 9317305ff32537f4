"""What the reports need of a graded notebook, prepared once, when it is graded."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from autograde.checks.results import TaskResult
from autograde.grading.notebook_repair import RESULTS_KEY, results_in
from autograde.grading.record.folder import Folder
from autograde.grading.work_digests import is_students_code, source_of
from autograde.notebook_runner.pictures import with_inline_pictures
from autograde.notebook_runner.reading import Notebook, role

LONGEST_CELL = 20_000  # characters shown
HEAD = re.compile(r'^(def [^\n]*\n +"""[^\\]*?"""\n)', re.MULTILINE)
LEXER, FORMATTER = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)


@dataclass(frozen=True)
class Extract:
    results: tuple[TaskResult, ...]
    code: dict[str, list[str]]  # as HTML, by the function checked next; after the last, under ""
    written: dict[str, str]  # as Markdown, by cell


def extract_of(graded: Notebook) -> str:
    code: dict[str, list[str]] = {"": []}
    written = {}
    for cell in graded["cells"]:
        if is_students_code(cell):
            code[""].append(_highlighted(_clipped(source_of(cell))))
        elif role(cell).endswith("-check"):
            code[role(cell).removesuffix("-check")], code[""] = code[""], []
        elif role(cell).endswith("-written"):
            written[role(cell)] = with_inline_pictures(cell | {"source": _clipped(source_of(cell))})
    metadata = {RESULTS_KEY: graded["metadata"][RESULTS_KEY]}
    return json.dumps({"metadata": metadata, "code": code, "written": written})


def read_extract(folder: Folder, work: str) -> Extract:
    try:
        found = json.loads(folder.extract(work).read_bytes())
    except FileNotFoundError:  # deleted; the next `course grade` makes it again
        return Extract((), {"": []}, {})
    return Extract(results_in(found), found["code"], found["written"])


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}\n[The rest is not shown.]"


def _highlighted(source: str) -> str:
    """A function's first line and docstring are most of a cell, and the same for everyone."""
    return "".join(map(_highlighted_piece, filter(None, HEAD.split(source.strip("\n")))))


@lru_cache(maxsize=512)
def _highlighted_piece(piece: str) -> str:
    return highlight(piece, LEXER, FORMATTER)
