"""Puts the pages together, in the order of the site's contents."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from typst import TypstError

from autograde.drawing.palette import THEME
from autograde.errors import CourseError
from autograde.pdf.literals import literal
from autograde.pdf.typesetting import typeset_files, unprintable
from book.article import Article
from book.printed.chapter import Chapter

# What has no use on paper.
LEFT_OUT = [
    *("section:has(> .practice)", ".countdown", ".editions", ".course-progress"),
    *("details.hide > summary", ".toctree-wrapper", "colgroup"),
]
TEMPLATES = ("style.typ", "layout.typ")
IMPORTS = '#import "style.typ": *\n#import "layout.typ": *\n'


def book_pdf(title: str, licence: str, parts: Mapping[str, Sequence[Article]]) -> bytes:
    """`parts` holds the pages under each part's name. Each becomes a file, which errors name."""
    every = [page for pages in parts.values() for page in pages]
    for page in every:
        page.leave_out(", ".join(LEFT_OUT))
    labels = {label for page in every for label in page.labels()}
    chapters, answers = {}, {}
    for part, pages in parts.items():
        for page in pages:
            chapter, file = _chapter(page, labels), Path(page.name).name
            about = literal((page.name, chapter.number, part, page is pages[0]))
            name = chapter.title if part else "Introduction"  # which bears the book's title
            opening = f"#show: chapter.with(..{about},[{name}])"
            chapters[f"{file}.typ"] = f"{opening}\n{chapter.body}"
            if chapter.answers:
                heading = f"#answers-to({literal(chapter.number)})[{chapter.title}]"
                answers[f"{file}-answers.typ"] = heading + "".join(chapter.answers)
    _require_fonts(chapters | answers)
    main = [
        f"#show: book.with({literal(title)},{literal(licence)})",
        *(f"#include {literal(file)}" for file in chapters),
        '#show: chapter.with("answers","","",true,[Answers])' * bool(answers),
        *(f"#include {literal(file)}" for file in answers),
    ]
    sources = {"main.typ": "\n".join(main), **chapters, **answers}
    files = {name: IMPORTS + source for name, source in sources.items()}
    files |= {name: Path(__file__).with_name(name).read_text("utf-8") for name in TEMPLATES}
    files["palette.typ"] = "".join(f'#let {k} = rgb("{v}")\n' for k, (v, _) in THEME.items())
    try:
        return typeset_files(files)
    except TypstError as error:
        # A line of these files can be a whole chapter.
        lines = (line[:200] for line in error.diagnostic.splitlines())
        raise CourseError("\n".join(["Typst could not set the book.", *lines])) from error


def _chapter(page: Article, labels: set[str]) -> Chapter:
    try:
        return Chapter(page, labels)
    except ValueError as error:
        raise CourseError(f"{page.name}: {error}") from error


def _require_fonts(sources: Mapping[str, str]) -> None:
    missing = unprintable(set().union(*sources.values()))
    for file, source in sources.items():
        if found := sorted(missing.intersection(source)):
            raise CourseError(f"{Path(file).stem}: no font can print {' '.join(found)}.")
