import sqlite3
import sysconfig
from contextlib import closing

import pytest
from nbgrader.api import Gradebook
from sqlalchemy import create_engine, inspect

from autograde.drafts import draft_of, write_text
from autograde.errors import CourseError
from autograde.grading.record.folder import FORMAT_FILE, Folder
from autograde.grading.record.gradebook import open_gradebook
from tests.grading.classroom import course


def test_somebody_elses_folder_is_left_alone(tmp_path):
    write_text(tmp_path / "thesis.tex", "precious")
    with pytest.raises(CourseError, match="not a grading folder"), Folder(tmp_path).claimed():
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


@pytest.mark.parametrize(("text", "cause"), [('{"format": 3}', "newer"), ("[", "damaged")])
def test_an_unknown_format_is_refused(tmp_path, text, cause):
    write_text(tmp_path / FORMAT_FILE, text)
    with pytest.raises(CourseError, match=cause), Folder(tmp_path).claimed():
        pass


@pytest.mark.parametrize("inside", [".", "submitted", "feedback/a"])
def test_a_download_that_would_be_written_over_is_refused(tmp_path, inside):
    with pytest.raises(CourseError, match="part of the grading folder"):
        Folder(tmp_path).require_apart_from(tmp_path / inside)


@pytest.mark.parametrize("command", ["mark", "export"])
def test_marking_and_exporting_need_a_graded_folder(tmp_path, command):
    result = course(command, "--out", tmp_path / "nowhere")
    assert result.exit_code == 1 and "Run `course grade` first" in result.output
    assert not (tmp_path / "nowhere").exists()


def test_an_edited_configuration_is_kept(tmp_path):
    folder = Folder(tmp_path)
    with folder.claimed():
        write_text(folder.config, "# mine")
    with folder.claimed():
        assert folder.config.read_text(encoding="utf-8") == "# mine"


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "grades.csv"
    write_text(path, "old")
    with pytest.raises(OSError), draft_of(path) as draft:
        draft.write_bytes(b"ne")
        raise OSError
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_the_gradebook_is_made_without_alembic_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    folder = Folder(tmp_path)
    with open_gradebook(folder):
        pass
    with Gradebook(f"sqlite:///{folder.gradebook}") as book:
        assert book.assignments == []
    with closing(sqlite3.connect(folder.gradebook)) as book:
        assert book.execute("SELECT count(*) FROM alembic_version").fetchone() == (1,)


def test_a_damaged_gradebook_is_named(tmp_path):
    folder = Folder(tmp_path)
    write_text(folder.gradebook, "not a database, but long enough to have a header" * 9)
    with pytest.raises(CourseError, match=r"gradebook\.db"), open_gradebook(folder) as book:
        book.execute("SELECT * FROM student")


def test_the_tables_are_those_that_nbgrader_would_make(tmp_path, monkeypatch):
    def unique(path, table):
        query = """SELECT group_concat(c.name)
                   FROM pragma_index_list(?) i, pragma_index_info(i.name) c
                   WHERE "unique" GROUP BY i.name"""
        with closing(sqlite3.connect(path)) as book:
            return set(book.execute(query, [table]))

    def layout(path):
        tables = inspect(engine := create_engine(f"sqlite:///{path}"))
        found = {
            name: (
                {(c["name"], str(c["type"]), c["nullable"]) for c in tables.get_columns(name)},
                unique(path, name),
                {each["referred_table"] for each in tables.get_foreign_keys(name)},
            )
            for name in tables.get_table_names()
            if not name.startswith("course_")
        }
        engine.dispose()
        with closing(sqlite3.connect(path)) as book:
            return found, book.execute("SELECT * FROM alembic_version").fetchall()

    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"))
    Gradebook(f"sqlite:///{tmp_path / 'theirs.db'}").close()
    with open_gradebook(Folder(tmp_path)):
        pass
    assert layout(tmp_path / "gradebook.db") == layout(tmp_path / "theirs.db")
