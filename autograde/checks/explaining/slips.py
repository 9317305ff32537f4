"""Words for what an edit mends. They give its place and its kind, and never the new code."""

from typing import Any

from autograde.checks.model import Explanation
from autograde.phrases import one_line

LONG = 32  # a part of this length needs no context
# By key: what is wrong, and how the second line, if the edit has one, comes into it.
# fmt: off
STATEMENTS = {
    "after-loop": ("A statement inside a loop belongs after it. Check its indentation.",
        "The loop starts on"),
    "before-loop": ("A statement runs in every pass of a loop, but should run once, before it.",
        "The loop starts on"),
    "after-branch": (
        "A statement runs only in one branch, but should follow it. Check its indentation.",
        "The branch starts on"),
    "before-branch": ("A statement runs only in one branch, but should come before the test.",
        "The branch starts on"),
    "after-block": ("The statements from one line to the end of their block are indented too far.",
        "They belong after the block that starts on"),
    "into-loop": ("A statement after a loop belongs inside it. Check its indentation.",
        "The loop starts on"),
    "into-branch": ("A statement after an `if` belongs inside it. Check its indentation.",
        "The `if` is on"),
    "into-block": ("The statements from one line onwards are not indented far enough.",
        "They belong in the block that starts on"),
    "not-reset": ("A value is set once, before a loop, but is needed afresh in every pass.",
        "The loop starts on"),
    "stale": ("A value is worked out before a loop, and is not brought up to date inside it.",
        "The loop starts on"),
    "stale-after": ("A value is out of date when a loop ends, and must be worked out once more.",
        "The loop starts on"),
    "outdated": ("A value is out of date once what it was made from has changed.",
        "It must be worked out again after"),
    "not-saved": ("A loop ends before the results of its last pass have been kept.",
        "They are kept from"),
    "too-early": ("A statement runs too early.",
        "It belongs after the statement on"),
    "too-late": ("A statement runs too late.",
        "It belongs before the statement on"),
}
SLIPS = {key: text for key, (text, _) in STATEMENTS.items()} | {
    "leaves-loop": "A `break` ends a loop that should go on.",
    "stays-in-loop": "A `continue` goes on with a loop that should end.",
    "no-break": "A loop goes on after the test that should end it.",
    "accumulates": "A value is combined with the old one, which it should replace.",
    "overwrites": "Each pass of a loop overwrites a value that it should build on.",
    "in-place": "An operator works in place, on an array that is shared or cannot hold the result.",
    "repeated-index": "Adding through an index array counts a repeated index only once.",
    "discarded": "A result is worked out and thrown away. It must be assigned.",
    "needless-test": "Some statements run only under a test, but should always run.",
    "else": "An `else` or `elif` skips statements that should run anyway.",
    "once": "An `if` does once what should be repeated.",
    "extra": "A statement does harm, and is not needed.",
    "not-updated": "A block leaves a variable as it was, but should bring it up to date.",
    "target": "A result is stored in the wrong variable.",
    "one-way": "A table is filled in one direction, but is needed in both.",
    "diagonal": "A table's diagonal, which pairs each point with itself, must be set apart.",
    "operator": "An arithmetic operator is the wrong one.",
    "and-or": "Two tests are joined wrongly. Must both hold, or is either enough?",
    "boundary": "A comparison goes the wrong way when its two sides are equal.",
    "comparison": "A comparison is the wrong way round, or of the wrong kind.",
    "negation": "A test is the opposite of what it should be.",
    "sign": "A sign is wrong.",
    "constant": "A constant has the wrong value.",
    "start": "A variable starts from the wrong value.",
    "off-by-one": "A bound, an index or a count is off by one.",
    "bounds": "A range or a slice covers the wrong items.",
    "axis": "An operation runs along the wrong axis.",
    "no-axis": "An operation needs to be told its `axis`.",
    "keepdims": "A reduction drops an axis that is needed to line its result up.",
    "new-axis": "An array is lined up with the columns, where it should go with the rows.",
    "transpose": "An array is the wrong way round: a transpose is missing or extra.",
    "rows-columns": "An index picks rows where columns are needed, or the other way round.",
    "size": "A size is taken from the wrong axis, or counts the wrong thing.",
    "function": "A call is to the wrong function, where a related one is needed.",
    "option": "A call needs another setting of one of its optional arguments.",
    "extra-argument": "A call is given one argument too many.",
    "returns-nothing": "The method `.sort()` works in place, and its value is `None`.",
    "reshape": "`reshape` keeps the numbers in their order, where a transpose is needed.",
    "no-slice": "All the entries are used, where some should be left out.",
    "once-only": "A value is worked out once, but is needed afresh in every pass of a loop.",
    "no-test": "A statement runs for every item of a loop, but a test should leave some out.",
    "not-passed": "One of your arguments is not passed on to a function that needs it.",
    "type": "An array is given a `dtype` that cannot hold its values.",
    "integers": "An array holds integers, where it must hold fractions.",
    "which-end": "An item is taken from the wrong end of a list.",
    "direction": "A loop runs in the wrong direction.",
    "shared-list":
        "Multiplying a list repeats one and the same item, so every entry changes together.",
    "alias": "Two names share one array or list, so a change to one changes both. It needs a copy.",
    "power": "Something is raised to a power, and should not be.",
    "extra-term": "A formula has a term or a factor too many.",
    "extra-test": "A test singles out cases that need no singling out.",
    "needless-case": "A conditional expression makes an exception that it should not.",
    "extra-index": "An index or a slice is applied where none is wanted.",
    "extra-call": "A function is applied where none is wanted.",
    "order": "Two arguments, indices or operands have changed places.",
    "brackets": "Two operations are done in the wrong order. Check what the brackets enclose.",
    "variable": "One variable is used where another is needed.",
    "fixed-value": "A fixed number stands where a variable is needed.",
    "quantity": "One expression is not the quantity that is needed there.",
    "items": "A loop goes through the wrong items.",
    "no-index": "A whole array is used where only a part of it is needed.",
    "position": "A position is used where the item at that position is needed.",
    "no-root": "A square root is missing.",
    "no-square": "A square is missing.",
    "no-abs": "An absolute value is missing.",
    "no-log": "A logarithm is missing.",
    "no-exp": "An exponential is missing.",
    "factor": "A factor of 2 is missing or extra.",
    "reversed": "Some values are in the reverse of the order needed.",
    "unsorted": "Some values must be sorted first.",
    "repeats": "Some values are used with their repeats, where each should count once.",
    "no-total": "Several values are used where their sum or their mean is needed.",
    "no-extreme": "Several values are used where only the largest is needed.",
    "uncentred": "Some values are used without their mean being taken off.",
    "unnormalised": "Some values are not scaled to add up to 1.",
    "no-floor": "A value can fall below 0, and must not.",
    "cumulative": "Single values are used where running totals are needed.",
    "inverted": "A value is used where its reciprocal is needed.",
    "complement": "A value is used where one minus it is needed.",
    "no-factor": "A formula lacks a factor or a divisor, which one of your variables holds.",
    "no-term": "A formula lacks a term, which one of your variables holds.",
    "no-count": "A value must still be multiplied or divided by a count.",
    "unread-argument": "An argument is never used.",
    "unread-variable": "A value is worked out and never used.",
    "last-pass":
        "A variable is set afresh in every pass of a loop, so only the last pass's value is used "
        "after it.",
    "compares-flags":
        "Each side of a comparison is reduced to one true or false before they are compared. "
        "Compare the entries first.",
    "one-pass": "A loop always ends in its first pass.",
    "rebound":
        "A `for` loop keeps to the list that it began with, even when the name is given a new "
        "one.",
}
# fmt: on


def worded(function: str, described: Any, claim: str) -> Explanation:
    """`described` comes from the learner's process. Raises if it is empty or odd."""
    (key, place), *others = (_place(function, *edit) for edit in described[:2])
    second = [f"There is a second fault. {SLIPS[slip]} {text}" for slip, text in others]
    return Explanation(f"slip:{key}", SLIPS[key], " ".join(filter(None, [place, *second, claim])))


def _place(
    function: str, slip: str, name: str, line: int, code: str, part: str, other: int, places: int
) -> tuple[str, str]:
    code, part = _quoted(str(code).partition("  #")[0]), _quoted(part)
    code = part if len(part) > LONG else code
    inside = "" if name == function else f" of {_quoted(name)}"
    what = f"{part} in " if part not in ("``", code) else ""
    relation = f" {STATEMENTS[slip][1]} line {int(other)}." if slip in STATEMENTS else ""
    again = " The same slip is made more than once." * (not relation and places > 1)
    return slip, f"Look at line {int(line)}{inside}: {what}{code}.{relation}{again}"


def _quoted(text: object) -> str:
    words = str(text)[:400].replace("`", " ").split()
    return f"`{one_line(' '.join(words), 100)}`"
