import re
import subprocess
import sys
from dataclasses import replace

import pypdfium2
import pytest
from filelock import FileLock

from autograde.exams import printing
from autograde.exams.folder import kept_exam
from autograde.problems.catalogue import kinds
from autograde.problems.model import Kind, Problem, Slip, Step
from tests.exams.sitting import course, key, pages, papers, roster
from tests.grading.intake.downloads import CANVAS_SHEET, moodle_sheet, save

ANN, BO, CY = ("1", "Ann"), ("2", "Bo"), ("3", "Cy")


def subtraction(rng, most=10_000, points=2):
    n = int(rng.integers(most)) + 1
    working = (Step(f"$0 - {n}$", points),)
    return Problem(f"Take {n} from nothing.", -n, 0, 0, working, (Slip(n, "The sign is lost."),))


@pytest.fixture
def catalogue(monkeypatch):
    """Puts one simple kind in the place of the course's."""

    def offer(draw=subtraction, name="minus"):
        offered = (Kind(name, "A subtraction", 1, 2, draw),)
        for module in ("question_selection", "papers"):
            monkeypatch.setattr(f"autograde.exams.{module}.kinds", lambda: offered)

    offer()
    return offer


@pytest.fixture
def sit(tmp_path, catalogue):
    def sit(*students, out=tmp_path / "exam", more=(), fails=False):
        listed = roster(tmp_path / "roster.csv", *students)
        return course("exam", "--chapter", 1, "--roster", listed, "--out", out, *more, fails=fails)

    return sit


def test_a_class_gets_named_papers_that_print_as_one_stack(tmp_path, monkeypatch):
    monkeypatch.setattr(printing, "QUESTIONS_AT_ONCE", 14)
    sheet, out = save(tmp_path / "roster.csv", CANVAS_SHEET), tmp_path / "exam"
    course("exam", "--chapter", 2, 3, "--roster", sheet, "--copies", 1, "--out", out)
    exam, stack = kept_exam(out), papers(out)
    assert len({len(paper) for paper in stack}) == 1 and len(stack[0]) % 2 == 0
    names = ["One, Student", "Two, Student", "Três, Student", "copy-1"]
    for name, paper in zip(names, stack, strict=True):
        for number, page in enumerate(paper, start=1):
            assert name in page and f"page {number} of {len(paper)}" in page
            assert f"exam {exam.code}" in page
        assert len(re.findall(r"Answer\b(?! every)", " ".join(paper))) == len(exam.questions)

    assert (out / "key.csv").read_text().startswith("student,question,answer,points\n")
    assert [tuple(row.values()) for row in key(out)] == [
        (student, str(number), problem.written(problem.answer), str(problem.points))
        for student in ("101", "102", "103", "copy-1")
        for number, problem in enumerate(exam.papers[student], start=1)
    ]
    secret = (out / ".secret" / "exam-seed").read_text()
    for name in ("papers.pdf", "key.pdf"):
        assert secret.encode() not in (out / name).read_bytes()
        assert secret[:8] not in "".join(pages(out / name))
    assert (out / ".gitignore").read_text() == "*\n"


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_every_kind_is_set_within_the_margins(tmp_path, paper, size):
    names = [kind.name for kind in kinds()]
    (tmp_path / ".secret").mkdir()
    (tmp_path / ".secret" / "exam-seed").write_text(f"{size[0]:032}")
    course("exam", "--kind", *names, "--copies", 2, "--paper", paper, "--out", tmp_path)
    first, second = papers(tmp_path)
    assert len(first) == len(second)
    for page in first + second:
        assert re.search(rf"page \d+ of {len(first)}", page)
    assert f"Question {len(names)} " in " ".join(first[-2:])
    for name in ("papers.pdf", "key.pdf"):
        assert not re.search(r"[$\\]|\|--", "".join(pages(tmp_path / name)))
        with pypdfium2.PdfDocument(tmp_path / name) as document:
            for page in document:
                assert tuple(map(round, page.get_size())) == size
                left, bottom, right, top = zip(
                    *(each.get_bounds() for each in page.get_objects()), strict=True
                )
                assert min(*left, *bottom) > 20
                assert max(right) < size[0] - 20 and max(top) < size[1] - 20


def test_the_key_belongs_to_the_printed_numbers(sit, tmp_path):
    sit(ANN, BO, CY)
    out = tmp_path / "exam"
    table, *workings = pages(out / "key.pdf")
    for (id, name), paper, row, working in zip(
        (ANN, BO, CY), papers(out), key(out), workings, strict=True
    ):
        n = re.search(r"Take (\d+) from", paper[0])[1]
        assert row == {"student": id, "question": "1", "answer": f"-{n}", "points": "2"}
        assert f"{name} · {id} −{n}" in table
        assert name in working and "[2]" in working and f"Not {n}: The sign is lost." in working
        assert "sign is lost" not in "".join(paper)


def test_a_change_of_roster_changes_nobody_elses_paper(sit, tmp_path):
    out = tmp_path / "exam"
    sit(BO, CY)
    bo, cy = papers(out)
    assert "The same as before: 2 papers" in sit(CY, ANN, BO)
    assert papers(out)[::2] == [cy, bo] and not (out / "earlier-1").exists()
    everyone = key(out)
    assert "earlier-1" in sit(BO)
    assert papers(out) == [bo] and key(out / "earlier-1") == everyone
    sit(CY, ANN, BO)
    assert key(out) == everyone


def test_the_folder_alone_prints_it_again_and_another_has_other_numbers(sit, tmp_path):
    sit(ANN, BO, CY, more=("--title", "Test #1 *of* $2"))
    sit(ANN, BO, CY, out=tmp_path / "resit")
    out = tmp_path / "exam"
    before = papers(out), key(out)
    (out / "papers.pdf").unlink()
    course("exam", "--out", out)
    assert (papers(out), key(out)) == before and "Test #1 *of* $2" in before[0][0][0]
    assert key(tmp_path / "resit") != key(out)


def test_an_updated_course_prints_the_papers_as_they_were(sit, catalogue, tmp_path):
    out = tmp_path / "exam"
    sit(ANN, BO)
    before = papers(out), key(out)
    catalogue(lambda rng: replace(subtraction(rng), question="Reworded.", answer=1))
    sit(ANN, BO, CY)
    assert (papers(out)[:2], key(out)[:2]) == before
    for change in ({"name": "renamed"}, {"draw": lambda rng: subtraction(rng, points=3)}):
        catalogue(**change)
        assert "have changed" in sit(ANN, BO, ("4", "Di"), fails=True)
        sit(ANN, BO)
        assert (papers(out), key(out)) == before


def test_another_exam_keeps_the_earlier_one_whole(sit, catalogue, tmp_path):
    out = tmp_path / "exam"
    sit(ANN, BO, CY)
    before = papers(out), key(out)
    assert "earlier-1" in sit(ANN, BO, CY, more=("--minutes", 10))
    assert key(out) != before[1]
    catalogue(lambda rng: replace(subtraction(rng), answer=1))
    course("exam", "--out", out / "earlier-1")
    assert (papers(out / "earlier-1"), key(out / "earlier-1")) == before
    assert "earlier-2" in sit(ANN, BO, CY)
    assert (papers(out), key(out)) == before


@pytest.mark.parametrize("lost", [".secret/exam.json", None])
def test_a_key_that_was_written_in_or_is_not_on_record_is_kept(sit, tmp_path, lost):
    out = tmp_path / "exam"
    sit(ANN)
    marked = (out / "key.csv").read_text().replace(",2\n", ",2,right\n")
    (out / "key.csv").write_text(marked)
    if lost:
        (out / lost).unlink()
    assert "earlier-1" in sit(ANN)
    assert (out / "earlier-1" / "key.csv").read_text() == marked


def test_no_two_papers_are_the_same_even_when_there_are_few(sit, catalogue, tmp_path, monkeypatch):
    monkeypatch.setattr("autograde.exams.papers.MOST_DRAWS", 500)
    catalogue(lambda rng: subtraction(rng, most=3))
    sit(ANN, BO, CY)
    assert {row["answer"] for row in key(tmp_path / "exam")} == {"-1", "-2", "-3"}
    assert "only 3 different papers" in sit(ANN, BO, CY, ("4", "Di"), fails=True)


def test_a_moodle_student_keeps_their_paper_under_a_new_number(catalogue, tmp_path):
    answers = []
    for number in (11, 99):
        sheet = save(tmp_path / "roster.csv", moodle_sheet((number, "Ann", "ann@x.test")))
        course("exam", "--chapter", 1, "--roster", sheet, "--out", tmp_path / "exam")
        (row,) = key(tmp_path / "exam")
        assert row["student"] == str(number)
        answers.append(row["answer"])
    assert answers[0] == answers[1]


def test_names_stay_text(sit, tmp_path):
    names = ['#panic("x") $a$ *b* <c> \\ ] // d', "=SUM(A1)", "Nguyễn Đức", "Дмитрий", "W" * 300]
    output = sit(*enumerate(names), ("=1+1", "محمد"), ("é", "Two\nlines"))
    assert "No font" not in output
    stack = papers(tmp_path / "exam")
    assert [len(paper) for paper in stack] == [2] * 7
    for name, paper in zip(names[:4], stack, strict=False):
        assert name in paper[0]
    assert [row["student"] for row in key(tmp_path / "exam")][-2:] == ["'=1+1", "é"]


def test_a_name_that_no_font_has_is_reported(sit):
    assert r"every letter of 'Ann \U0010fffd', so" in sit(("1", "Ann \U0010fffd"), ("2", "Zoë"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--chapter 99 --copies 1", "Chapter 99 has no problems"),
        ("--kind minis --copies 1", "Did you mean 'minus'?"),
        ("--chapter 1", "--roster or --copies"),
        ("--copies 1", "--chapter or --kind"),
        ("--chapter --copies 1", "not a valid integer"),
        ("--chapter 1 --copies 1 2", "unexpected extra argument"),
        ("--chapter 1 --copies 1 --minutes 1", "takes 2 minutes"),
    ],
)
def test_refusals(catalogue, tmp_path, words, cause):
    assert cause in course("exam", *words.split(), "--out", tmp_path, fails=True)
    assert not (tmp_path / "papers.pdf").exists()


def test_a_folder_that_is_damaged_or_in_use_is_left_alone(sit, tmp_path):
    sit(ANN)
    private = tmp_path / "exam" / ".secret"
    with FileLock(private / "exam.lock"):
        assert "Another run" in sit(ANN, fails=True)
    (private / "exam.json").write_text("[]")
    assert "damaged" in sit(ANN, fails=True)


def test_too_much_is_refused_at_once(tmp_path):
    output = course("exam", "--chapter", 2, "--copies", 20_000, "--out", tmp_path, fails=True)
    assert "the limit is 30,000 questions" in output


@pytest.mark.parametrize("words", ["2 3", "2,3", "3 --chapter 2", "2 --chapter=3"])
def test_ways_to_name_chapters(words):
    lines = course("exam", "--chapter", *words.split(), "--list").splitlines()[1:]
    assert [line.split()[1] for line in lines] == [k.name for k in kinds() if k.chapter in (2, 3)]


def test_help_loads_none_of_the_machinery():
    code = "import sys, autograde.cli; print({'numpy', 'typst'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
