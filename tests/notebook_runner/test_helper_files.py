import pytest

from autograde.notebook_runner.helper_files import files_in, helper_files
from tests.notebook_runner.notebooks import code, read


@pytest.fixture
def named_by(tmp_path):
    files = {
        "helpers.py": "import tools.maths",
        "tools/maths.py": "TABLE = open('data/my table.csv')",
        "data/my table.csv": "1",
        "other.py": "",
        "notes.txt": "private",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return lambda source: set(helper_files(read({"cells": [code(source)]}), files_in(tmp_path)))


@pytest.mark.parametrize(
    "source",
    [
        "from helpers import mu",
        "import os, helpers as h",
        "try: import helpers",
        "%run helpers.py",
        "importlib.import_module('helpers')",
    ],
)
def test_a_module_comes_with_all_that_it_names_and_nothing_else(named_by, source):
    assert named_by(source) == {"helpers.py", "tools/maths.py", "data/my table.csv"}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("open(os.path.join('data', 'my table.csv'))", {"data/my table.csv"}),
        ("sys.path.append('tools')\nimport maths", {"tools/maths.py", "data/my table.csv"}),
        ("import maths", set()),
    ],
)
def test_a_path_may_be_put_together_from_its_parts(named_by, source, found):
    assert named_by(source) == found


def test_a_file_past_the_limit_is_left_out(named_by, monkeypatch):
    monkeypatch.setattr("autograde.notebook_runner.helper_files.MOST_BYTES", 5)
    assert named_by("open('notes.txt')\nimport other") == {"other.py"}


def test_no_link_or_path_leads_out_of_the_folder(named_by, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "grades.csv"
    outside.touch()
    (tmp_path / "grades.csv").symlink_to(outside)
    assert (
        named_by(f"open('grades.csv'); open('data/../../{outside.parent.name}/grades.csv')")
        == set()
    )
