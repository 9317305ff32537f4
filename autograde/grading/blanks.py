"""Empty answer boxes that must not get a final zero, since the answer may be somewhere else."""

import re
from collections.abc import Sequence

from autograde.grading.cell_matching import Match, prose_in
from autograde.notebook_runner.reading import Cell
from autograde.notebook_runner.recognising import DEFINITION

FEWEST_WORDS = 8  # a name or a heading is no answer
DOCUMENT = re.compile(r"\.(pdf|docx?|odt|rtf|pages|txt|md|html?|png|jpe?g|heic)$", re.IGNORECASE)
WORDS_IN_CODE = re.compile(r'''^# ?(.*)|"""([\s\S]*?)"""|"([^"\n]*)"|'([^'\n]*)\'''', re.MULTILINE)


def is_document(name: str) -> bool:
    return bool(DOCUMENT.search(name))


def doubtful_blanks(
    theirs: list[Cell], stub: list[Cell], match: Match, documents: Sequence[str]
) -> dict[str, str]:
    """What to show the marker in each such box."""
    ids = [cell["id"] for cell in stub]
    boxes = [name for name in ids if name.endswith("-written")]
    answers = {name: match.texts[name] for name in boxes if name in match.texts}
    if len(answers) == len(boxes):
        return {}
    elsewhere = [
        *(text for text in _stray_texts(theirs, stub, match) if text not in answers.values()),
        *(f"The file `{name}` was handed in too." for name in documents),
    ]
    doubtful = {}
    for number, name in enumerate(boxes, start=1):
        label = rf"(?im)(^\W*|\b(answer|question|q|a) ?){number}(\W*$|[.):]|\b.*:)"
        all_in_last = list(answers) == boxes[-1:]
        found = elsewhere + [t for t in answers.values() if all_in_last or re.search(label, t)]
        if not {name, ids[ids.index(name) - 1]} & match.positions.keys():
            found.append("Neither this question nor its box was found. See the student's cells.")
        if found and name not in answers:
            doubtful[name] = "\n\n".join(["*This box was empty. From elsewhere:*", *found])
    return doubtful


def _stray_texts(theirs: list[Cell], stub: list[Cell], match: Match) -> list[str]:
    """The student's words that belong to no box: in added cells, or added to the course's."""
    texts = [prose_in(theirs[n]) or _words_in(theirs[n]["source"]) for n in sorted(match.added)]
    texts += [
        text.replace(cell["source"], "")
        for cell in stub
        if cell["id"] in match.edited
        and cell["source"] in (text := match.texts.get(cell["id"], ""))
    ]
    return [text for text in texts if len(text.split()) >= FEWEST_WORDS or "attachment:" in text]


def _words_in(code: str) -> str:
    """Its comments and longer strings, unless it defines a function, which they would be about."""
    found = [] if DEFINITION.search(code) else map("".join, WORDS_IN_CODE.findall(code))
    return " ".join(text for text in found if " " in text.strip())
