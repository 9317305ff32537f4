"""The files that a notebook's code imports or opens, and so must go wherever it goes."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from autograde.checks.catalogue import exercises
from autograde.notebook_runner.pictures import LINKED
from autograde.notebook_runner.reading import Notebook, UnreadableNotebook, code_of, read_notebook

MOST_FILES = 100
MOST_BYTES = 64 * 2**20

IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from +([\w.]+) +import|(?:import|%run(?: +-\w)*) +([\w., ]+))"
    r"""|(?:import_module|__import__)\(["']([\w.]+)""",
    re.M,
)
FILE_NAME = re.compile(r"""(?:["'(/]|%run +)(\w[\w .()-]{0,200}?\.\w{1,5})(?=["')]|$)""", re.M)
RUN = re.compile(r"%run\b.*\.ipynb|'run', .*\.ipynb")
OWN_FUNCTIONS = re.compile(r"\bautograde\.mine +import +(\([^)]*|[\w, ]+)|\bmine\.(\w+)")
# The grading folder keeps files of its own under these names.
RESERVED = ("timestamp.txt", "original.json", "original.py")

Files = dict[str, bytes]  # by path, from the notebook's folder


class Source(Protocol):
    @property
    def size(self) -> int: ...

    def read(self) -> bytes: ...


@dataclass(frozen=True)
class _OnDisk:
    path: str

    @property
    def size(self) -> int:
        return Path(self.path).stat().st_size

    def read(self) -> bytes:
        return Path(self.path).read_bytes()


def helper_files(notebook: Notebook, available: Mapping[str, Source]) -> Files:
    """Those of `available` that the notebook names, or that a module which it imports names.

    Files past the limits are left out, since the answers may well not need them.
    """
    files: Files = {}
    pending = ["\n".join(_code_and_links(notebook))] if available else []
    while pending:
        for name in _named_in(pending.pop(), available):
            size = available[name].size + sum(map(len, files.values()))
            if name not in files and size <= MOST_BYTES and len(files) < MOST_FILES:
                files[name] = available[name].read()
                if name.endswith(".py"):
                    pending.append(files[name].decode("utf-8-sig", "replace"))
                elif name.endswith(".ipynb"):
                    with suppress(UnreadableNotebook):
                        pending.append("\n".join(code_of(read_notebook(files[name]))))
    return files


def files_in(folder: Path) -> dict[str, Source]:
    """What a notebook on disk could name: two levels of its folder, and any packages below."""
    found: dict[str, Source] = {}
    pending = [("", str(folder))]
    while pending:
        prefix, path = pending.pop()
        for entry in _entries(path):
            if entry.is_file():
                found[prefix + entry.name] = _OnDisk(entry.path)
            elif not prefix or os.access(Path(entry.path, "__init__.py"), os.R_OK):
                pending.append((f"{prefix}{entry.name}/", entry.path))
    return found


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    """Not links, which could lead to somebody else's files."""
    with suppress(OSError), os.scandir(folder) as entries:
        yield from (e for e in entries if not (e.name.startswith(".") or e.is_symlink()))


def _code_and_links(notebook: Notebook) -> Iterator[str]:
    for cell in notebook["cells"]:
        is_code = cell["cell_type"] == "code"
        yield from [cell["source"]] if is_code else LINKED.findall(cell["source"])


def _notebooks_imported(code: str) -> set[str]:
    """Those that `autograde.mine` would take this code's functions from."""
    names = set(re.findall(r"\w+", " ".join(map("".join, OWN_FUNCTIONS.findall(code)))))
    return {f"{x.name}.ipynb" for x in (exercises() if names else ()) if names & x.points.keys()}


def _named_in(code: str, available: Iterable[str]) -> list[str]:
    """A path may be put together as the code runs, so each of its parts is looked for alone."""
    notebooks, run = _notebooks_imported(code), "".join(RUN.findall(code))
    candidates = [
        path
        for path in available
        if not path.endswith(".ipynb") or path in notebooks or path.rpartition("/")[2] in run
    ]
    if not candidates:  # as for most notebooks, which need not then be searched
        return []
    words, names = set(re.findall(r"[\w-]+", code)), set(FILE_NAME.findall(code))
    names.update(code.splitlines())  # a link
    modules = {
        word for found in IMPORT.findall(code) for word in re.findall(r"\w+", " ".join(found))
    }

    def is_named(path: str) -> bool:
        *folders, name = parts = path.split("/")
        if ".." in parts or parts[0] in RESERVED:
            return False
        if path in notebooks or (name.endswith(".py") and parts[0] in modules):
            return True
        named = path in names or name in names or (name[-3:] == ".py" and name[:-3] in modules)
        return named and words.issuperset(re.findall(r"[\w-]+", " ".join(folders)))

    return sorted(filter(is_named, candidates), key=lambda path: (not path.endswith(".py"), path))
