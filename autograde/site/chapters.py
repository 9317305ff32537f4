"""Turns a chapter's text into an executed notebook, running it only if something has changed."""

import json
import re
import sys
import time
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

import nbformat
from filelock import FileLock
from myst_nb.core.read import MystMetadataParsingError, read_myst_markdown_notebook
from nbformat import NotebookNode

from autograde.drafts import write_text
from autograde.errors import CourseError
from autograde.site.cache import course_cache, digest, digest_files
from autograde.site.chapter_process import Snippet, printed, run_snippets
from autograde.site.chapter_shell import Outputs

INLINE_VALUE = re.compile(r"\{eval\}`([^`\n]+)`")
HYPHEN_FOR_MINUS = re.compile(r"(?<!\w)-(?=\d)")
LIBRARIES = ["matplotlib", "numpy", "pandas", "scikit-learn", "scipy"]


@dataclass(frozen=True)
class Executed:
    notebook: NotebookNode
    warnings: list[tuple[int, str]]  # what the code wrote to stderr, by line
    seconds: float | None  # None if nothing had to run


@dataclass(frozen=True)
class _Run:
    code: str  # a digest of the code and of the libraries' versions
    files: list[str]
    contents: str  # a digest of those files
    outputs: list[Outputs]


def execute(chapter: Path) -> Executed:
    try:
        text = chapter.read_text(encoding="utf-8")
        notebook = read_myst_markdown_notebook(text or "\n#", add_source_map=True, path=chapter)
    except MystMetadataParsingError as error:
        raise CourseError(f"{chapter}: {error}") from error
    snippets = _snippets(notebook)
    if not snippets:
        return Executed(notebook, [], None)
    outputs, seconds = _cached_outputs(chapter, snippets)
    _fill_in(notebook, outputs)
    complaints = [(s.line, printed(o, "stderr")) for s, o in zip(snippets, outputs, strict=True)]
    return Executed(notebook, [(line, text) for line, text in complaints if text], seconds)


def _snippets(notebook: NotebookNode) -> list[Snippet]:
    """The code cells and the values quoted in the prose, in reading order."""
    snippets = []
    for cell, start in zip(notebook.cells, notebook.metadata.source_map, strict=True):
        if cell.cell_type == "code":
            snippets.append(Snippet(cell.source, start))
            continue
        for match in INLINE_VALUE.finditer(cell.source):
            line = start + 1 + cell.source.count("\n", 0, match.start())
            snippets.append(Snippet(f'print(f"""{{ {match[1]}}}""", end="")', line))
    return snippets


def _fill_in(notebook: NotebookNode, outputs: list[Outputs]) -> None:
    remaining = iter(outputs)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = nbformat.from_dict(next(remaining))
        else:
            cell.source = INLINE_VALUE.sub(
                lambda _: HYPHEN_FOR_MINUS.sub("−", printed(next(remaining))), cell.source
            )
    notebook.metadata.language_info = {"name": "python"}


def _cached_outputs(chapter: Path, snippets: list[Snippet]) -> tuple[list[Outputs], float | None]:
    code = digest(sys.version, *map(version, LIBRARIES), *(snippet.code for snippet in snippets))
    record = course_cache("runs") / f"{chapter.stem}.json"
    with FileLock(record.with_suffix(".lock")):
        if record.exists():
            last = _Run(**json.loads(record.read_text(encoding="utf-8")))
            if last.code == code and last.contents == digest_files(map(Path, last.files)):
                return last.outputs, None
        start = time.time()
        outputs, files = run_snippets(chapter, snippets)
        # A file saved while the chapter ran may not be the one that it read.
        if not any(file.exists() and file.stat().st_mtime > start for file in files):
            run = _Run(code, [str(file) for file in files], digest_files(files), outputs)
            write_text(record, json.dumps(asdict(run)))
        return outputs, time.time() - start
