"""The site's styles, scripts and third-party files."""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from autograde.checks.catalogue import exercises
from autograde.drawing import palette
from autograde.handout.notebooks import self_contained
from autograde.paths import BOOK
from autograde.site.browser_package import write_archives
from autograde.site.publish import HOME_PAGE, write_manifest
from autograde.site.vendor import browser_numpy, cdn_url, npm_packages

STATIC = BOOK / "static"
MATHJAX = "es5/tex-svg-full.js"
STYLES = ["palette.css", "book.css", "blocks.css", "player.css", "exercise.css", "print.css"]
# Classic scripts, since a page opened from disk may not load modules.
SCRIPTS = ["page.js", "shapes.js", "plot.js", "player.js"]
SCRIPTS += ["progress/addresses.js", "progress/saved.js", "progress/scores.js"]
WORK_SCRIPTS = [
    *(f"progress/{name}.js" for name in ("notices", "files", "originals", "backup")),
    *("exercise/python.js", "exercise/notebook.js"),
]
EXERCISE_SCRIPTS = [
    f"exercise/{name}.js"
    for name in "outputs cell workbench scratch layout opening transfer exercise".split()  # noqa: SIM905
]
# Without an icon of its own, a page makes the browser ask the server's root for one.
HOME = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<link rel="icon" href="_static/icon.svg"><meta http-equiv="refresh" content="0; url={first}.html">
<a href="{first}.html">{title}</a>
"""


def _add_files(app: Sphinx, config: Config) -> None:
    packages = npm_packages()
    generated = Path(app.doctreedir, "static")
    _generate(generated, browser_numpy(), packages)
    folders = [STATIC, generated]
    if packages:
        folders.append(packages / "public")
        app.add_css_file("fonts.css")
    config.book_has_npm = bool(packages)
    config.mathjax_path = ("mathjax/" if packages else cdn_url("mathjax")) + MATHJAX
    config.html_static_path = [*config.html_static_path, *map(str, folders)]
    for style in STYLES:
        app.add_css_file(style, priority=900)
    for script in SCRIPTS:
        app.add_js_file(script, loading_method="defer")


def _generate(folder: Path, numpy: Path | None, packages: Path | None) -> None:
    python = folder / "python"
    python.mkdir(parents=True, exist_ok=True)
    (folder / "palette.css").write_text(palette.stylesheet(), encoding="utf-8")
    pyodide = "../pyodide/" if packages else cdn_url("pyodide")
    runtime = {"pyodide": pyodide, "hasNumpy": bool(numpy)}
    (python / "runtime.json").write_text(json.dumps(runtime), encoding="utf-8")
    write_archives(python, numpy, packages)
    (notebooks := folder / "notebooks").mkdir(exist_ok=True)
    for exercise in exercises():
        script = f'Notebook.fetched["{exercise.name}"] = {json.dumps(self_contained(exercise))};'
        (notebooks / f"{exercise.name}.js").write_text(script, encoding="utf-8")


def _add_exercise_scripts(app: Sphinx, page: str, _: str, context: Any, *__: Any) -> None:
    """By what the page holds, since `--only` leaves other pages with just their headings."""
    body, scripts = context.get("body", ""), []
    if 'class="block exercise-bar"' in body:
        scripts = ["editor.js"] * app.config.book_has_npm + WORK_SCRIPTS + EXERCISE_SCRIPTS
    elif 'class="block course-progress"' in body:
        scripts = [*WORK_SCRIPTS, "progress/contents.js"]
    for script in scripts:
        app.add_js_file(script, loading_method="defer", priority=600)


def _finish(app: Sphinx, error: Exception | None) -> None:
    home = HOME.format(title=app.config.project, first=app.config.master_doc)
    Path(app.outdir, HOME_PAGE).write_text(home, encoding="utf-8")
    # Stops GitHub Pages from dropping the folders whose names start with an underscore.
    Path(app.outdir, ".nojekyll").touch()
    write_manifest(Path(app.outdir))


def setup(app: Sphinx) -> None:
    app.add_config_value("book_has_npm", False, "html")
    app.connect("config-inited", _add_files)
    app.connect("html-page-context", _add_exercise_scripts)
    app.connect("build-finished", _finish, priority=900)
