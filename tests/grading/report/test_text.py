"""What students type stays text: in spreadsheets, in pages and in formgrader."""

import pytest
from bs4 import BeautifulSoup

from autograde.grading.marking.markup import harmless_html
from autograde.grading.report.pages import with_code
from autograde.grading.report.spreadsheets import without_formulas
from autograde.grading.report.wording import number


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("a;-2", "a;'-2"),
        ("student-01 + one", "student-01 + one"),
    ],
)
def test_no_cell_starts_a_formula(typed, cell):
    assert without_formulas(typed) == cell


def test_backticks_become_code_and_nothing_else_becomes_markup():
    assert with_code("`a<b` <i>") == "<code>a&lt;b</code> &lt;i&gt;"


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>go()</script>",
        '<b onmouseover="go()">x</b>',
        "[x](javascript:go())",
        "<iframe srcdoc='<script>go()</script>'></iframe>",
        "![x](go())",
        r"$\href{javascript:go()}{x}$",
        r"$\text{<script>go()</script>}$",
    ],
)
def test_markdown_loses_whatever_could_run(markdown):
    for tag in BeautifulSoup(harmless_html(markdown), "html.parser").find_all():
        assert tag.name not in ("script", "iframe") and "go(" not in str(tag.attrs)


def test_markdown_keeps_its_formatting_and_maths():
    html = harmless_html("**k** < 5, $a_i b_i$")
    assert html.startswith("<p><strong>k</strong> &lt; 5, <span><math")
    assert "<msub><mi>a</mi><mi>i</mi></msub>" in html
    assert "<math" not in harmless_html("from $5 to $10")


def test_scores_are_written_plainly():
    assert [number(score) for score in (7.0, 0.1 + 0.2, 1234.567)] == ["7", "0.3", "1234.57"]
