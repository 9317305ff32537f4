from datetime import datetime, timedelta

import pytest

from autograde.drafts import write_text
from autograde.errors import CourseError
from autograde.grading.assignments.files import read_assignments, save
from autograde.grading.record.folder import Folder


@pytest.fixture
def folder(tmp_path):
    save(Folder(tmp_path), "w", exercises=["assign", "centre"])
    return Folder(tmp_path)


def edited(folder, old, new):
    text = folder.assignment("w").read_text(encoding="utf-8")
    assert text.count(old) == 1
    write_text(folder.assignment("w"), text.replace(old, new))
    return text[: text.index(old)].count("\n") + 1 + new.count("\n")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"centre"]', '\n  "center"]', "Did you mean 'centre'"),
        ('due = ""', 'due = "15/01/2027 17:00"', "a date and a time"),
        ('due = ""', "due = 2027-01-15", "a date and a time"),
        ('due = ""', "due = 2027-01-15T17:00:00Z", "LMS's clock"),
        ('due = ""', "due = Friday", "double quotes"),
        ('due = ""', 'deu = ""', "Did you mean 'due'"),
        ('count = "best"', 'count = "last"', "Did you mean 'latest'"),
        ("# late_percent_per_day = 10", "late_percent_per_day = 110", "from 0 to 100"),
        ("# late_percent_per_day = 10", "late_percent_per_day = 2,5", "decimals take a point"),
        ("# kmeans = 2", "kmeans = 2", "not one of this assignment's"),
        ("# kmeans = 2", "assign.inertia = -1", "from 0 up"),
        ("# kmeans = 2", "assign = nan", "from 0 up"),
        ("dropped = []", 'dropped = "assign"', "should be a list"),
        ("dropped = []", 'dropped = ["inertia"]', "assign.inertia"),
        ("dropped = []", 'dropped = ["assign", "centre"]', "nothing is left"),
        ("also_from = []", 'also_from = ["x"]', "not an assignment"),
        ('# "Section B" = 2', '1011 = "soon"', "a date and a time"),
        ('# "Section B" = 2', "late_percent_per_day = 10", "above the first"),
    ],
)
def test_a_mistake_is_named_with_its_line(folder, old, new, cause):
    line = edited(folder, old, new)
    with pytest.raises(CourseError, match=rf"w\.toml, line {line}: .*{cause}"):
        read_assignments(folder)


def test_a_change_keeps_the_instructors_comments_and_values(folder):
    edited(folder, 'due = ""', '# Agreed in class.\ndue = ""  # a Friday')
    edited(folder, '# "Section B" = 2', "B = 1.5\n1011 = 2027-01-17 17:00:00")
    edited(folder, "# kmeans = 2", "assign = 2")
    save(folder, "w", due="2027-01-15 17:00", undecided=["pca"])
    text, found = folder.assignment("w").read_text(encoding="utf-8"), read_assignments(folder)["w"]
    assert "# Agreed in class.\n" in text and "# a Friday" in text
    assert (found.due["centre"], found.out_of) == (datetime(2027, 1, 15, 17), 40)
    assert found.extensions == {"B": timedelta(hours=36), "1011": datetime(2027, 1, 17, 17)}
    assert found.undecided == ("pca",)
