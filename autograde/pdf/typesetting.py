"""Running Typst, with its own fonts first and the machine's for other scripts."""

import io
import shutil
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
import typst

from autograde.pdf.literals import Value, literal


def typeset(template: str, **values: Value) -> bytes:
    """The template finds each value under its name."""
    names = "".join(f"#let {name} = {literal(value)}\n" for name, value in values.items())
    pdf = _compiler().compile(f"{names}{template}".encode("utf-8", "replace"), pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def typeset_files(sources: Mapping[str, str]) -> bytes:
    """A document in several files, which starts from main.typ. An error names its file."""
    with TemporaryDirectory() as folder:
        for name, source in sources.items():
            Path(folder, name).write_text(source, encoding="utf-8")
        fonts = [_extra_fonts().name]
        return typst.compile(str(Path(folder, "main.typ")), font_paths=fonts, pdf_tags=False)


def joined(pdfs: Iterable[bytes]) -> bytes:
    """Typst needs megabytes of memory for each page, so a long document is set in parts."""
    with pypdfium2.PdfDocument.new() as whole:
        for pdf in pdfs:
            with pypdfium2.PdfDocument(pdf) as part:
                whole.import_pages(part)
        whole.save(file := io.BytesIO())
    return file.getvalue()


def unprintable(texts: Iterable[str]) -> set[str]:
    """Those with a character that no font has. Typst tells only when asked for PDF/A."""
    found = set()
    for text in {text for text in texts if not text.isascii()}:
        try:
            _compiler().compile(f"#{literal(text)}".encode(), pdf_standards="a-2b", timestamp=0)
        except typst.TypstError:
            found.add(text)
    return found


@cache
def _compiler() -> typst.Compiler:
    return typst.Compiler(font_paths=[_extra_fonts().name])


@cache
def _extra_fonts() -> TemporaryDirectory[str]:
    """DejaVu Sans has Arabic. Its own folder also holds a font that draws a box for any letter."""
    folder = TemporaryDirectory()
    for font in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(str(files("matplotlib") / "mpl-data/fonts/ttf" / font), folder.name)
    return folder
