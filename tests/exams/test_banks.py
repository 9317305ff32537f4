"""Each file is read by the rules of its importer, which come from these sources.

Canvas
- qti_generator.rb, qti_items.rb, and QTIMigrationTool's imsqtiv1.py: a bank is an `objectbank`
  with a `bank_title`, and items are shaped like Canvas's own export.
- numeric_interaction.rb, numerical_question.rb: every number listed earns full marks, so no wrong
  answer is listed. The margin is the upper bound less the answer.
- assessment_item_converter.rb: feedback is placed by its `ident`.
- assessment_question_importer.rb, and its limit on comments: a repeated `ident` overwrites.
  A question may have 16 KB of text, and a comment 5 KB.
- canvas_sanitize.rb: only certain HTML elements are kept.

Moodle
- question/format/xml/format.php, question/format.php: the elements of a numerical question, and
  how a category's path is split.
- question/type/numerical/question.php: the first answer within its tolerance counts.
- filter/mathjaxloader: maths starts at a backslash and a bracket, as it does in Canvas's loader.
"""

import re
from decimal import Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from autograde.exams.banks import canvas
from autograde.exams.banks.markup import html, render
from autograde.exams.banks.model import Bank, draw_bank
from autograde.exams.folder import kept_exam
from autograde.problems.catalogue import kinds
from autograde.problems.model import Kind, Problem, Step
from tests.exams.sitting import course

CANVAS_KEEPS = {"div", "span", "p", "ol", "ul", "li", "pre", "code", "em", "strong", "br"}
CANVAS_KEEPS |= {"table", "thead", "tbody", "tr", "th", "td"}


def parsed(xml):
    assert xml.startswith(b"<?xml")
    return ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", xml))


def fields(node):
    return {each[0].text: each[1].text for each in node.findall("qtimetadata/qtimetadatafield")}


def check_text(text):
    soup = BeautifulSoup(text, "html.parser")
    assert {tag.name for tag in soup.find_all()} <= CANVAS_KEEPS
    assert "$" not in text and text.count(r"\(") == text.count(r"\)")
    assert text.count("<") == text.count(">")


@pytest.fixture(scope="module")
def banks():
    return [draw_bank(kind, 2, "secret") for kind in kinds()]


def test_canvas_finds_a_bank_of_numerical_questions_for_every_kind(banks):
    files = canvas.package(banks)
    listed = [each.get("href") for each in parsed(files.pop("imsmanifest.xml")).iter("file")]
    assert listed == list(files)
    idents = []
    for bank, xml in zip(banks, files.values(), strict=True):
        (node,) = parsed(xml).findall("objectbank")
        assert fields(node) == {"bank_title": bank.title}
        for problem, item in zip(bank.problems, node.findall("item"), strict=True):
            idents.append(item.get("ident"))
            assert fields(item.find("itemmetadata")) == {
                "question_type": "numerical_question",
                "points_possible": str(problem.points),
            }
            check_canvas_marking(problem, item)
            check_canvas_texts(problem, item)
    assert len(set(idents)) == len(idents)


def check_canvas_marking(problem, item):
    # Every condition with a number in it becomes a right answer, whatever score it sets.
    (right,) = [each for each in item.iter("conditionvar") if each.find("other") is None]
    exact, low, high = (
        Decimal(right.findtext(path)) for path in ("or/varequal", "or/and/vargte", "or/and/varlte")
    )
    assert float(exact) == problem.answer and exact - low == high - exact
    assert float(high - exact) == pytest.approx(problem.tolerance)
    assert not any(low <= Decimal(problem.written(slip.answer)) <= high for slip in problem.slips)


def check_canvas_texts(problem, item):
    question = item.findtext("presentation/material/mattext[@texttype='text/html']")
    check_text(question)
    assert html(problem.question) in question and len(question) <= 16 * 1024
    shown = {each.get("ident"): each.findtext(".//mattext") for each in item.iter("itemfeedback")}
    assert list(shown) == [each.get("linkrefid") for each in item.iter("displayfeedback")]
    for text in shown.values():
        check_text(text)
        assert len(text) <= 5 * 1024
    assert all(html(step.text) in shown["general_fb"] for step in problem.working)
    for slip in problem.slips:
        assert f"<strong>{problem.written(slip.answer)}</strong>" in shown["general_incorrect_fb"]


def test_moodle_finds_a_category_of_numerical_questions_for_every_kind(banks):
    nodes = iter(parsed(render("moodle.xml", banks=banks)).findall("question"))
    assert len({bank.title for bank in banks}) == len(banks)
    for bank in banks:
        category = next(nodes)
        assert category.get("type") == "category"
        assert category.findtext("category/text").endswith(bank.title.replace("/", "//"))
        for problem in bank.problems:
            node = next(nodes)
            assert node.get("type") == "numerical" and node.findtext("name/text")
            assert node.findtext("questiontext[@format='html']/text") == html(problem.question)
            assert html(problem.working[-1].text) in node.findtext("generalfeedback/text")
            assert node.findtext("defaultgrade") == str(problem.points)
            for error in (-1, 0, 1):
                assert moodle_marks(node, problem.answer + error * problem.tolerance) == ("100", "")
            for slip in problem.slips:
                assert moodle_marks(node, slip.answer) == ("0", html(slip.diagnosis))
    assert next(nodes, None) is None


def moodle_marks(node, value):
    for answer in node.findall("answer"):
        centre, tolerance = float(answer.findtext("text")), float(answer.findtext("tolerance"))
        if abs(value - centre) <= tolerance + 1e-14 * max(1, abs(centre)):
            return answer.get("fraction"), answer.findtext("feedback/text")


def test_markup_characters_survive_both_layers():
    problem = Problem("Is $a<b$ & `x < 1`?\n\n$$c>d$$", 1, 0, 0, (Step("]]>", 1),), ())
    bank = Bank(Kind("odd", 'A/B & "C"', 1, 1, lambda rng: problem), (problem,))
    category, node = parsed(render("moodle.xml", banks=[bank]))
    path = re.split("(?<!/)/(?!/)", category.findtext("category/text"))
    assert path == ["$course$", "top", "Unsupervised Learning", 'Chapter 01: A//B & "C"']
    item = parsed(next(iter(canvas.package([bank]).values())))
    for text in (node.findtext("questiontext/text"), item.findtext(".//mattext")):
        words = BeautifulSoup(text, "html.parser").get_text().split()
        assert " ".join(words) == r"Is \(a<b\) & x < 1? \(\displaystyle c>d\)"


def test_a_bank_repeats_no_question():
    def draw(rng):
        return Problem(f"Toss {rng.integers(2)}.", 1, 0, 0, (), ())

    assert len(draw_bank(Kind("coin", "A coin", 1, 1, draw), 50, "secret").problems) == 2


def test_the_folder_keeps_a_seed_that_is_not_the_papers(tmp_path):
    def written(folder):
        course("bank", "--kind", "kmeans-inertia", "--out", folder)
        with ZipFile(folder / "canvas.zip") as archive:
            return (folder / "moodle.xml").read_bytes(), archive.namelist()

    one, other = tmp_path / "one", tmp_path / "other"
    moodle, names = written(one)
    assert len(parsed(moodle).findall("question[@type='numerical']")) == 50
    assert written(one) == (moodle, names)
    # Under the same name, Canvas would overwrite the first bank with the second.
    assert set(written(other)[1]) & set(names) == {"imsmanifest.xml"}
    course("exam", "--kind", "kmeans-inertia", "--copies", 1, "--out", one)
    assert len({path.read_text() for path in one.glob(".secret/*-seed")}) == 2
    questions = [each.text for each in parsed(moodle).findall(".//questiontext/text")]
    assert html(kept_exam(one).first_paper[0].question) not in questions
