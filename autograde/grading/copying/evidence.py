"""Says what two answers have in common. It states facts, and leaves the verdict to a person."""

from collections.abc import Iterator, Sequence

from autograde.grading.copying.comparing import Flag
from autograde.grading.copying.published import GIVEN, SOLUTION
from autograde.grading.copying.traits import COMMENT, NAME, STEP, of_kind
from autograde.phrases import in_series

PLACES = {SOLUTION: "the solution", GIVEN: "`autograde.given`"}
MOST_NAMED = 4


def sentence(flag: Flag, others: Sequence[str]) -> str:
    """`others` are further students whose answers match."""
    return "; ".join(_facts(flag, others)) + "."


def _facts(flag: Flag, others: Sequence[str]) -> Iterator[str]:
    match, place = flag.match, PLACES.get(str(flag.source), "the other answer")
    steps, shared = len(match.answer.steps), len(match.answer.steps & match.source.steps)
    amount = f"All {steps}" if shared == steps else f"{shared} of the {steps}"
    beyond = len(of_kind(STEP, match.telling)) or "none"
    usual = "the hints" if flag.source in PLACES or match.shares_bug else "the published code"
    yield f"{amount} steps are also in {place}, {beyond} of them beyond {usual}"
    if flag.source == SOLUTION and match.is_marked:
        yield "it still has the solution file's `### BEGIN SOLUTION` line"
    if match.shares_bug:
        yield "both return the same wrong results, which no listed mistake explains"
    if match.answer.statements == match.source.statements:
        yield "every statement is the same, names aside"
    if comments := of_kind(COMMENT, match.telling):
        yield f"they have {len(comments)} of their comments in the same words"
    if len(names := sorted(of_kind(NAME, match.telling))) > 1:
        yield f"both use the names {_listed([f'`{name[1:]}`' for name in names])}"
    if flag.company:
        company = _listed([f"`{name}`" for name in flag.company])
        yield f"it is listed only because the match extends to {company}"
    if others:
        yield f"it also matches the work of {_listed(others)}"


def _listed(words: Sequence[str]) -> str:
    if len(words) > MOST_NAMED:
        words = [*words[: MOST_NAMED - 1], f"{len(words) - MOST_NAMED + 1} more"]
    return in_series(words)
