"""Writing the banks' folder."""

from collections.abc import Sequence
from pathlib import Path

from autograde.drafts import write_private
from autograde.exams.banks import canvas
from autograde.exams.banks.markup import render
from autograde.exams.banks.model import Bank, draw_bank
from autograde.exams.folder import claimed
from autograde.handout.contents import write_zip
from autograde.problems.model import Kind

CANVAS, MOODLE = "canvas.zip", "moodle.xml"


def write_banks(folder: Path, kinds: Sequence[Kind], variants: int) -> list[Bank]:
    with claimed(folder, "bank") as secret:
        banks = [draw_bank(kind, variants, secret) for kind in kinds]
        write_zip(folder / CANVAS, canvas.package(banks), mode=0o600)
        write_private(folder / MOODLE, render("moodle.xml", banks=banks))
    return banks
