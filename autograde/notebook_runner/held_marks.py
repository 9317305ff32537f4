"""When a function fails for a reason that may be the grader's, a person decides its mark."""

import re
import sys
from collections.abc import Sequence

from autograde.checks.results import TaskResult
from autograde.notebook_runner.skipped_code import Mishap
from autograde.phrases import one_line

ABSENT = re.compile(r"(ModuleNotFound|FileNotFound)Error|\w+: File `.*` not found")
REFUSED = re.compile(r"(Permission|URL|OS|Import)Error|RuntimeError: no running event loop")
NEWER = re.compile(r"SyntaxError|ImportError|AttributeError: module ")


def reason_to_hold(result: TaskResult, bearing: Sequence[Mishap], version: tuple[int, ...]) -> str:
    """`bearing` are the mishaps that the function may rest on; `version` is the notebook's."""
    problems = [check.failure.problem for check in result.checks if check.failure]
    own = [(text.removeprefix("It raised "), one_line(text, 200)) for text in problems]
    ours = sys.version_info[:2]
    for error, sentence in [*((each.cause, str(each)) for each in bearing), *own]:
        if version > ours and NEWER.match(error):
            written = f"It was written on Python {_dotted(version)}"
            return f"{sentence} {written}, and is run here on {_dotted(ours)}."
        # Python 3.12 lifted the limits on f-strings, and not every editor records its version.
        if not version and ours < (3, 12) and error.startswith("SyntaxError: f-string"):
            return f"{sentence} Python 3.12 may accept it, but it is run here on {_dotted(ours)}."
        if ABSENT.match(error):
            return f"{sentence.rstrip('.')}. That is neither beside the notebook nor installed."
    for each in bearing:
        if each.kind == "stopped" or each.is_conflict or REFUSED.match(each.cause):
            return str(each)
    return ""


def _dotted(version: Sequence[int]) -> str:
    return ".".join(map(str, version))
