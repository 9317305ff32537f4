"""The course's repair and runner, inside `nbgrader autograde` and formgrader's button.

This is an exporter because preprocessors come too late: nbgrader has already refused a file with
a byte order mark or a damaged cell by the time they are called.
"""

import atexit
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbgrader.preprocessors import SaveAutoGrades
from nbgrader.utils import is_grade
from sqlalchemy import text
from traitlets import Bool

from autograde.checks.catalogue import find
from autograde.grading.notebook_repair import HELD_KEY, repair, with_results
from autograde.grading.record.folder import FORMAT_FILE
from autograde.grading.suites import class_suite
from autograde.notebook_runner.helper_files import files_in, helper_files
from autograde.notebook_runner.pictures import with_linked_pictures
from autograde.notebook_runner.reading import Notebook, read_notebook, role
from autograde.notebook_runner.runner import Runner

IN_GRADING_FOLDER = "course_grading_folder"
# A folder of format 1 has no such table until it is migrated.
AUTOGRADED_TABLE = "CREATE TABLE IF NOT EXISTS course_autograded (id TEXT PRIMARY KEY)"
NOTE_AUTOGRADED = "REPLACE INTO course_autograded VALUES (:id)"


class CourseGrader(NotebookExporter):
    confined = Bool(True, help="False runs students' code with all of your rights.").tag(
        config=True
    )

    def from_filename(
        self, filename: str, resources: dict[str, Any] | None = None, **keywords: Any
    ) -> Any:
        """nbgrader calls this on the submitted file, then on the result to save its scores."""
        assert resources is not None
        about, course = resources["nbgrader"], self.parent.coursedir  # type: ignore[union-attr]
        graded = course.format_path(
            course.autograded_directory, about["student"], about["assignment"]
        )
        if Path(filename).parent == Path(graded):
            about[IN_GRADING_FOLDER] = (Path(course.root) / FORMAT_FILE).exists()
            return super().from_filename(filename, resources, **keywords)
        notebook = self._grade(Path(filename), about["notebook"], Path(course.root))
        return self.from_notebook_node(nbformat.from_dict(notebook), resources, **keywords)

    def _grade(self, submitted: Path, name: str, root: Path) -> Notebook:
        exercise, notebook = find(name), read_notebook(submitted.read_bytes())
        helpers = helper_files(notebook, files_in(submitted.parent))
        repaired = repair(with_linked_pictures(notebook, helpers), exercise)
        run = _runner(self.confined, root).run(notebook, class_suite(root, exercise), helpers)
        for note in (notes := (*run.notes, *repaired.notes)):
            self.parent.log.warning("%s", note)  # type: ignore[union-attr]
        return with_results(repaired.notebook, run.results, run.held, notes)


class SaveGrades(SaveAutoGrades):
    """Leaves a held function without a score, as nbgrader does a written answer."""

    def preprocess(self, nb: Any, resources: Any) -> Any:
        self._held = [f"{function}-check" for function in nb.metadata.get(HELD_KEY, ())]
        self._in_grading_folder = resources["nbgrader"].get(IN_GRADING_FOLDER, False)
        return super().preprocess(nb, resources)

    def preprocess_cell(self, cell: Any, resources: Any, cell_index: int) -> Any:
        if not is_grade(cell):
            return super().preprocess_cell(cell, resources, cell_index)
        where = self.notebook_id, self.assignment_id, self.student_id
        grade = self.gradebook.find_grade(role(cell), *where)
        was_flagged = grade.needs_manual_grade
        super().preprocess_cell(cell, resources, cell_index)
        if role(cell) in self._held:
            grade.auto_score, grade.needs_manual_grade = None, True
        if self._in_grading_folder:
            # The next export takes this result, and flags a mark only if its work has changed.
            if grade.manual_score is not None:
                grade.needs_manual_grade = was_flagged
            self.gradebook.db.execute(text(AUTOGRADED_TABLE))
            self.gradebook.db.execute(text(NOTE_AUTOGRADED), {"id": grade.notebook_id})
        self.gradebook.db.commit()
        return cell, resources


@cache
def _runner(confined: bool, root: Path) -> Runner:
    runner = Runner(confined, hidden=[root])
    atexit.register(runner.close)
    return runner
