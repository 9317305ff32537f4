import re

import pytest
from bs4 import BeautifulSoup

from autograde.checks.building.solution import Solution
from autograde.paths import COURSE
from autograde.problems.catalogue import kinds
from tests.site.miniature import EXERCISE, Miniature, cell


@pytest.fixture
def course(tmp_path):
    miniature = Miniature(tmp_path)
    yield miniature
    miniature.forget()


def test_a_chapter_runs_again_only_when_something_that_it_read_changes(course):
    course.write("book/figures/sample.py", "N = -1")
    course.write("autograde/datasets/sample.txt", "few")
    code = cell(
        "from autograde.checks.building.solution import load_solution\n"
        "from autograde.paths import PACKAGE\n"
        "from book.figures.sample import N\n"
        f"doc = load_solution('{EXERCISE}').{EXERCISE}.__doc__\n"
        "data = (PACKAGE / 'datasets/sample.txt').read_text()"
    )
    values = "Got {eval}`N:.1f` {eval}`data` {eval}`doc.startswith('New')`."
    course.chapter(code + values)
    assert "ran 02-kmeans" in course.build().stderr
    assert "Got −1.0 few False." in course.page()

    course.chapter(f"{code}{values} More prose.")
    course.write("book/figures/unused.py", "")
    assert "ran 02-kmeans" not in course.build().stderr
    assert "More prose." in course.page()

    solution = f"solutions/{EXERCISE}/{EXERCISE}.ipynb"
    reworded = re.sub(
        r'(    \\"\\"\\")(?=\w)', r"\1New ", (course.root / solution).read_text("utf-8")
    )
    for file, text, expected in [
        ("book/figures/sample.py", "N = 22", "Got 22.0 few False."),
        ("autograde/datasets/sample.txt", "many", "Got 22.0 many False."),
        (solution, reworded, "Got 22.0 many True."),
    ]:
        course.write(file, text)
        course.build()
        assert expected in course.page()


def test_a_cell_error_names_its_line_and_other_chapters_can_still_be_built(course):
    course.chapter("## Its section\n\n" + cell("1 / 0"))
    failed = course.build()
    assert failed.returncode == 1
    assert "02-kmeans.md:11" in failed.stderr
    assert "ZeroDivisionError" in failed.stderr
    assert not course.out.exists()

    course.chapter("[Back](02-kmeans.md#its-section)", name="07-pca")
    assert course.build("--only", "07-pca").returncode == 0
    assert "02-kmeans.html#its-section" in course.page("book/07-pca")
    # These scripts would look for controls that a page of headings does not have.
    assert "exercise/exercise.js" not in course.page(f"exercises/{EXERCISE}/{EXERCISE}")
    assert "progress/contents.js" not in course.page("book/exercises")


def test_warnings_fail_every_build_until_they_are_fixed(course):
    course.chapter(
        cell("import warnings; warnings.warn('look out')")
        + "[Lost](nowhere.md)\n\n:::{exercise} center\n:::\n\n"
        + ":::{quiz}\nWhy?\n\n- [x] Because\n- [ ] No\n  - Reason\n:::\n"
    )
    for _ in range(2):
        failed = course.build()
        assert failed.returncode == 1
        for complaint in ("look out", "nowhere", "Did you mean 'centre'", "needs one reason"):
            assert complaint in failed.stderr


def test_no_solutions_clears_them_from_a_site_that_had_them(course):
    solution = course.root / f"solutions/{EXERCISE}/{EXERCISE}.ipynb"
    marked = solution.read_text("utf-8").replace(
        "### END SOLUTION", "# quokka\\n    ### END SOLUTION"
    )
    solution.write_text(marked, "utf-8")

    def leaks():
        files = filter(lambda path: path.is_file(), course.out.rglob("*"))
        ours = [path for path in files if "pyodide" not in path.parts]
        return {path.name for path in ours if b"quokka" in path.read_bytes()}

    def practice():
        return {path.stem for path in course.out.glob("_static/practice/*.js")}

    answer = ":::{solution}\nA quokka.\n:::"
    problem = f"::::{{problem}} Why\n:level: easy\n:task: prove\nSay.\n\n{answer}\n::::"
    worked = cell(":tags: [solution]\nprint('quokka')")
    course.chapter(f"```{{practice}}\n```\n\n{problem}\n\n{worked}")
    assert course.build().returncode == 0
    assert {f"{EXERCISE}.html", "02-kmeans.ipynb"} <= leaks()
    solution = BeautifulSoup(course.page(), "html.parser").select_one(".problem .worked-solution")
    assert solution.text.count("quokka") == 3
    assert "trace-inertia" in practice()
    assert course.build("--no-solutions").returncode == 0
    assert not leaks()
    assert practice() == {k.name for k in kinds() if k.chapter == 2 and not k.shows_code}
    assert Solution.read(EXERCISE).bodies[EXERCISE].strip() not in course.page(
        f"exercises/{EXERCISE}/{EXERCISE}"
    )


def test_the_guides_examples_build_without_writing_into_the_course(course):
    guide = (COURSE / "docs/writing-chapters.md").read_text(encoding="utf-8")
    frame = re.search(r"````md\n(.*?)````", guide, re.DOTALL)[1]
    examples = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    course.write("book/02-kmeans.md", frame + "\n" + "".join(map(cell, examples)))
    before = set(course.root.rglob("*"))
    built = course.build(PYTHONDONTWRITEBYTECODE="1")
    assert built.returncode == 0, built.stderr
    assert set(course.root.rglob("*")) == before
    assert {path.name for path in course.out.parent.iterdir()} == {"course", "site"}
    for expected in ("70.9 minutes", "Figure 2.1", "Table 2.1", 'class="player"', 'class="quiz"'):
        assert expected in course.page()


def test_plain_jupyter_book_builds_it_too(course):
    course.chapter(cell("print(6 * 7)"))
    built = course.python(
        "-c", "from jupyter_book.cli.main import main; main()", "build", "-W", "."
    )
    assert built.returncode == 0, built.stderr
    course.out = course.root / "_build/html"
    assert "<span></span>42" in course.page()
    assert course.build().returncode == 0


def test_without_npm_the_site_uses_a_cdn_and_says_so(course):
    course.write("book/web/fonts.css", "/* never fetched */")
    course.chapter("$x^2$")
    built = course.build(PATH="")
    assert built.returncode == 0, built.stderr
    assert "npm is not installed" in built.stderr
    assert "https://cdn.jsdelivr.net/npm/mathjax@" in course.page()
    assert "https://cdn.jsdelivr.net/npm/reveal.js@" in course.page("slides/02-kmeans")
    assert "editor.js" not in course.page(f"exercises/{EXERCISE}/{EXERCISE}")


def test_an_unknown_page_is_refused_in_one_line(course):
    refused = course.build("--only", "kmean")
    assert refused.returncode == 1
    assert refused.stderr.startswith("Error: The book has no page called 'kmean'.")
    assert len(refused.stderr.splitlines()) == 1
