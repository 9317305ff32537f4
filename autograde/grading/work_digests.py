"""What a student wrote in a notebook, apart from outputs, metadata and the course's own cells."""

import hashlib
import json
from dataclasses import dataclass

from autograde.checks.model import Exercise
from autograde.checks.stubs import is_blank
from autograde.notebook_runner.helper_files import Files
from autograde.notebook_runner.pictures import pictures_in
from autograde.notebook_runner.reading import Cell, read_stub, role
from autograde.notebook_runner.recognising import implements

CODE = "code"


@dataclass(frozen=True)
class Work:
    digests: dict[str, str]  # of all the code, and of each written answer by cell
    answered: list[str]  # the answer cells that are no longer stubs

    def digest_of(self, cell: str) -> str:
        """Of what the cell's mark rests on. Any of the code may bear on a check."""
        return self.digests.get(cell, self.digests[CODE])


def work_in(cells: list[Cell], exercise: Exercise, helpers: Files | None = None) -> Work:
    """`cells` are those of a repaired notebook."""
    code = [source_of(cell) for cell in cells if is_students_code(cell)]
    code += [data.decode("utf-8", "backslashreplace") for data in (helpers or {}).values()]
    by_role = {role(cell): cell for cell in cells}
    written = {
        name: source_of(by_role[name]).strip() + "".join(pictures_in([by_role[name]]).values())
        for name in exercise.written_points
    }
    stub = {role(cell): cell["source"] for cell in read_stub(exercise.name)["cells"]}
    answered = [
        f"{function}-answer"
        for function in exercise.points
        if any(implements(source, function) for source in code)
    ]
    answered += [cell for cell, text in written.items() if not is_blank(text, stub[cell])]
    # A function is judged where its test cell stands.
    order = [role(cell) for cell in cells if cell["cell_type"] == "code"]
    parts = {CODE: code, "order": order, **written}
    return Work({name: _digest(part) for name, part in parts.items()}, answered)


def source_of(cell: Cell) -> str:
    return "".join(cell["source"])


def is_students_code(cell: Cell) -> bool:
    theirs = not role(cell) or role(cell).endswith("-answer")
    return cell["cell_type"] == "code" and theirs and bool(source_of(cell).strip())


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode("ascii")).hexdigest()[:32]
