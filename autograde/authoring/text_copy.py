"""A solution notebook as Markdown, in the chapters' format, for editing outside Jupyter.

The notebook stays the one source, and git ignores the copy. A release brings the two into step.
"""

import re
import subprocess
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from autograde.authoring.files import CONFLICT, Slip, line_at, read_notebook, shown, write_notebook
from autograde.drafts import write_text
from autograde.paths import solution_path


def text_path(name: str) -> Path:
    return solution_path(name).with_suffix(".md")


def agreed_path(name: str) -> Path:
    """Holds the text as it was when the two last agreed, which tells whose each change is."""
    return solution_path(name).with_name(".agreed")


def as_text(notebook: NotebookNode) -> str:
    blocks = []
    for before, cell in pairwise([None, *notebook.cells]):
        assert cell is not None
        tags = ", ".join(cell.metadata.get("tags", ()))
        if cell.cell_type == "code":
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", cell.source))])
            options = f":tags: [{tags}]\n" if tags else ""
            blocks.append(f"{fence}{{code-cell}}\n{options}{cell.source}\n{fence}")
        else:
            follows_text = before is not None and before.cell_type != "code"
            blocks += ["+++", cell.source] if follows_text else [cell.source]
    return "\n\n".join(blocks) + "\n"


def from_text(text: str) -> NotebookNode:
    from myst_nb.core.read import read_myst_markdown_notebook  # slow, and often not needed

    return new_notebook(cells=read_myst_markdown_notebook(text or "#").cells)


def merged(ours: str, base: str, theirs: str, labels: tuple[str, str]) -> str:
    """Where the two sides clash, the result holds git's conflict markers."""
    if base in (ours, theirs) or ours == theirs:
        return theirs if ours == base else ours
    with TemporaryDirectory() as folder:
        files = [Path(folder, side) for side in ("ours", "base", "theirs")]
        for file, text in zip(files, (ours, base, theirs), strict=True):
            write_text(file, text)
        names = ["-L", labels[0], "-L", "base", "-L", labels[1]]
        subprocess.run(["git", "merge-file", "--quiet", *names, *files], check=False)
        return files[0].read_text(encoding="utf-8")


def start_copy(name: str) -> None:
    """Leaves alone a copy that holds edits."""
    if not is_edited(name):
        for path in (agreed_path(name), text_path(name)):
            write_text(path, as_text(read_notebook(solution_path(name))))


def is_edited(name: str) -> bool:
    return text_path(name).exists() and _read(text_path(name)) != _read(agreed_path(name))


def bring_into_step(name: str) -> None:
    """Carries the copy's edits to the notebook, and the notebook's to the copy."""
    path, source = text_path(name), solution_path(name)
    if not path.exists():
        return
    current = as_text(read_notebook(source)) if source.exists() else _read(agreed_path(name))
    text = merged(_read(path), _read(agreed_path(name)), current, (path.name, source.name))
    if text != _read(path):
        write_text(path, text)
    write_text(agreed_path(name), current)
    if clash := CONFLICT.search(text):
        raise Slip(
            f"{shown(path)}:{line_at(text, clash.start())}",
            "Two versions of the solution clash here. Keep the right lines, delete the markers, "
            "and release again.",
        )
    if text != current or not source.exists():
        notebook = from_text(text)
        write_notebook(notebook, source)
        for each in (path, agreed_path(name)):
            if _read(each) != as_text(notebook):
                write_text(each, as_text(notebook))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""
