"""What of the course may leave the instructor's machine. Whatever is not listed stays."""

import ast
import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jinja2 import Environment, PackageLoader, StrictUndefined

from autograde import paths
from autograde.checks.catalogue import frozen_path
from autograde.checks.model import Exercise
from autograde.checks.packages import package_of
from autograde.drafts import draft_of
from autograde.handout.imports import Files, imported_by
from autograde.notebook_runner.hints import handed_out
from autograde.notebook_runner.reading import code_of, read_stub

LEARNER_SIDE = (
    "*.py",
    "checks/*.py",
    "checks/editing/*.py",
    "checks/explaining/*.py",
    "checks/judges/*.py",
    "checks/properties/*.py",
    "datasets/**/*",
    "drawing/*.py",
    "notebook_runner/**/*.py",
)
AUTHOR_ONLY = ("embed_docstrings.py", "__pycache__")
LIBRARIES = {
    "matplotlib": "matplotlib",
    "pandas": "pandas",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
}


def package_files(
    exercises: Sequence[Exercise], extra: Iterable[str], third_hints: bool = True
) -> Files:
    """The `autograde` package, cut down to these exercises, with the `extra` patterns added."""
    found = [path for pattern in (*LEARNER_SIDE, *extra) for path in paths.PACKAGE.glob(pattern)]
    found += [frozen_path(exercise.name) for exercise in exercises]
    inside = [path.relative_to(paths.PACKAGE) for path in found if path.is_file()]
    files = {
        path.as_posix(): (paths.PACKAGE / path).read_bytes()
        for path in inside
        if set(path.parts).isdisjoint(AUTHOR_ONLY)
    }
    for exercise in exercises:
        stub = paths.stub_path(exercise.name).relative_to(paths.COURSE).as_posix()
        files[f"material/{stub}"] = stub_file(exercise, third_hints)
    given = (paths.PACKAGE / "given.py").read_text(encoding="utf-8")
    files["given.py"] = only_functions(given, _given_to(exercises)).encode()
    return {f"autograde/{name}": content for name, content in files.items()}


def digest_of(files: Files) -> str:
    return hashlib.sha256(b"".join(files[name] for name in sorted(files))).hexdigest()[:8]


def stub_file(exercise: Exercise, third_hints: bool) -> bytes:
    if third_hints:
        return paths.stub_path(exercise.name).read_bytes()
    return json.dumps(handed_out(exercise.name, third_hints), indent=1).encode()


def stub_code(exercises: Sequence[Exercise]) -> str:
    return "\n".join(cell for each in exercises for cell in code_of(read_stub(each.name)))


def _given_to(exercises: Sequence[Exercise]) -> set[str]:
    names = (name.rpartition(".") for name in imported_by(stub_code(exercises)))
    return {function for module, _, function in names if module == "autograde.given"}


def only_functions(source: str, wanted: set[str]) -> str:
    """A module with just these functions and those they use: the rest answer other exercises."""
    functions = {n.name: n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)}
    pending = list(wanted)
    while pending:
        if kept := functions.pop(pending.pop(), None):
            pending += [node.id for node in ast.walk(kept) if isinstance(node, ast.Name)]
    lines = source.splitlines(keepends=True)
    for node in reversed(functions.values()):
        first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
        del lines[first - 1 : node.end_lineno]
    return re.sub(r"\n{4,}", "\n\n\n", "".join(lines)).rstrip() + "\n"


def libraries_for(exercises: Sequence[Exercise]) -> list[str]:
    """The large libraries that these exercises allow, or that their pictures import."""
    imported = set(map(package_of, imported_by(stub_code(exercises))))
    all_allowed = not all(each.from_scratch for each in exercises)
    return [library for module, library in LIBRARIES.items() if all_allowed or module in imported]


def requirements(names: Iterable[str]) -> list[str]:
    """These dependencies, with the bounds that the course itself declares."""
    declared = {
        re.split(r"[^\w.-]", line)[0]: line for line in metadata.requires(paths.DISTRIBUTION) or ()
    }
    return [declared.get(name, name) for name in names]


def from_template(name: str, /, **values: object) -> bytes:
    templates = Environment(
        loader=PackageLoader("autograde.handout"),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    return templates.get_template(f"{name}.jinja").render(values).encode()


def write_zip(path: Path, files: Mapping[str, bytes], mode: int = 0o644) -> None:
    """Undated, so that the same files always make the same zip, and an edit shows."""
    with draft_of(path) as draft:
        draft.touch(mode)
        with ZipFile(draft, "w") as archive:
            for name, content in sorted(files.items()):
                info = ZipInfo(name)
                info.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
                archive.writestr(info, content, ZIP_DEFLATED)
