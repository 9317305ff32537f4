"""Common exceptions, put in terms of what the learner wrote."""

import re

import numpy as np

from autograde.checks.faults import Trial
from autograde.checks.function_call import LEFTOVER
from autograde.checks.model import Explanation, Task

# (key, pattern in "Type: message", meaning). The first that matches is used.
# fmt: off
ERRORS = (
    ("leftover-stub", re.escape(LEFTOVER),
     "A line left over from the stub stops your code. Delete the `raise NotImplementedError()`."),
    ("unset-variable", r"^UnboundLocalError",
     "A variable is read before anything has set it. The branch or loop that sets it did not "
     "run for this input."),
    ("unknown-name", r"^NameError",
     "A name is not defined. Check its spelling, and that it is an argument or is imported or "
     "defined in a cell that has run."),
    ("integers-in-place", r"Cannot cast ufunc",
     "An operator such as `/=` or `+=` is storing fractions in an array of integers. Write "
     "`a = a / b`, or convert to floats first."),
    ("caret", r"bitwise_xor|for \^",
     "`^` is not a power in Python. Write `**`."),
    ("precedence", r"bitwise_(and|or)|for [&|]:",
     "`&` and `|` bind more tightly than a comparison. Put brackets round each comparison."),
    ("ambiguous-truth", r"truth value of an (empty )?array",
     "A whole array is used as one true or false: in `if`, `and`, `or` or `in`, or by Python's "
     "`min`, `max` or `sorted`, which reach the arrays in tuples when their first members tie. "
     "Use `.all()`, `.any()`, `np.maximum` or `np.argsort`."),
    ("matrix-shapes", r"matmul|not aligned",
     "A matrix product does not line up: the left side needs as many columns as the right has "
     "rows. Write down both shapes, and see which needs `.T`."),
    ("does-not-fit",
     r"could not broadcast input|non-broadcastable output|shape mismatch|cannot assign",
     "The values being stored have another shape than the place that they go into. Compare the "
     "shapes on the two sides of the assignment."),
    ("broadcast", r"broadcast",
     "Two arrays cannot be combined entry by entry. NumPy lines shapes up from the right, so one "
     "may need a new axis (`[:, None]`), `keepdims=True` or another `axis`."),
    ("mask-length", r"boolean index did not match",
     "A mask has another length than the axis that it selects from. Is it made for the rows or "
     "for the columns, and of this array?"),
    ("float-index", r"indices must be|valid indices|arrays used as indices|Cannot cast array data",
     "Something that is not an integer is used as an index. Convert it with `int` or "
     "`.astype(int)`, and divide with `//`."),
    ("not-a-count", r"interpreted as an integer|integer scalar arrays|Cannot interpret",
     "An integer is needed where something else was passed. Check the order of the arguments: a "
     "shape is one tuple, `np.max` takes an axis where `np.maximum` takes a second array, and a "
     "list cannot be indexed by an array."),
    ("no-such-axis",
     r"^AxisError|too many indices|invalid index to scalar|tuple index out"
     r"|dimensional array given|Input must be 1- or 2-d",
     "An array has fewer axes than this line takes it to have. A sum, a mean or a single index "
     "each removes one. Does the docstring allow an argument to have fewer?"),
    ("out-of-range", r"^(?!Overflow).*out of (bounds|range)|pop from|pop index",
     "An index is past the end. Counting starts at 0, so the last of n is n - 1. Check that each "
     "size comes from the array that it indexes, and is not assumed."),
    ("nothing-left",
     r"zero-size array|empty sequence|argument is empty|^StopIteration|at least one array",
     "A minimum, a maximum or a first item is taken of nothing. Decide what should happen when "
     "the selection is empty."),
    ("chances-total", r"(?i)probabilities do not sum",
     "The chances passed as `p` must add up to 1. Divide the weights by their total."),
    ("chances-nan", r"(?i)probabilities contain nan",
     "The weights for a draw add up to 0 or to infinity, so the chances are NaN. Check what each "
     "point's distance is measured to."),
    ("chances-negative", r"(?i)probabilities are not non-negative",
     "A weight for a draw is negative. Rounding does that to an expanded square, so subtract the "
     "coordinates first."),
    ("chances-shape", r"(?i)'?[ap]'? must be 1-dimensional|must have same size",
     "`choice` needs one flat list of options, and one chance for each. Draw a row's index."),
    ("old-random", r"Generator' object has no attribute",
     "`rng` is a `Generator`, whose methods are `integers`, `random`, `normal` and `choice`. It "
     "has no `randint`, `rand`, `randn` or `seed`."),
    ("none-used", r"NoneType",
     "A value is `None`. Either it was never set, a function lacks its `return`, or it came from "
     "a method such as `.sort()` or `.append()`, which works in place."),
    ("list-as-array",
     r"'(list|tuple)' object has no attribute|unsupported operand.*'(list|tuple)'"
     r"|multiply sequence|only concatenate|instances of '(list|tuple)'",
     "A list or tuple is used as an array. Convert it with `np.array`, or unpack it if it holds "
     "several results."),
    ("no-attribute", r"^AttributeError",
     "The object has no method or attribute of that name. Check the spelling, and whether it is "
     "an array, a list or a single number."),
    ("unpacking", r"values to unpack|cannot unpack",
     "The number of names on the left is not the number of values on the right. Check what the "
     "call returns, or how many axes the shape has."),
    ("array-as-number", r"with a sequence|converted to (a )?Python scalar|inhomogeneous",
     "An array is used where one number is needed, or rows of different lengths are stacked. "
     "Look for a missing sum, or `math` where `np` is meant."),
    ("number-as-array", r"not iterable|has no len|not subscriptable|unsized object|0-d array",
     "A single number is used as a sequence. To count up to it, use `range`."),
    ("reshape",
     r"cannot reshape|same number of dimensions|must match exactly|same shape"
     r"|cannot select an axis",
     "The shapes do not allow this reshaping or stacking. Take each size from the arrays, and "
     "check the result for one row or one column."),
    ("arguments", r"positional argument|keyword argument|multiple values for",
     "A function is called with other arguments than it takes. Compare the call with its `def` "
     "line, and keep the stub's own as it was."),
    ("not-callable", r"not callable",
     "Something that is not a function is called. A variable may have taken a function's name, "
     "or a `*` is missing before a bracket."),
    ("unhashable", r"unhashable",
     "An array or list cannot go into a set or be a key. Keep track of points by their indices."),
    ("missing-key", r"^KeyError",
     "A key is looked up that was never stored, or was already removed. Labels and ids need not "
     "be 0, 1, 2 and so on."),
    ("zero-division", r"^ZeroDivisionError",
     "A divisor is 0 for this input. The docstring says what to return when a count or a total "
     "is 0."),
    ("domain",
     r"math domain error|expected a (positive|nonnegative) input",
     "A log or root is taken of 0 or less. Leave out the zeros, or stay in logs."),
    ("not-finite", r"convert float (NaN|infinity)",
     "An integer cannot hold NaN or an infinity. Is `np.inf` stored in an array of integers, or "
     "does a log of 0 or a division by 0 come before this line?"),
    ("overflow", r"^OverflowError",
     "A number is too large for its type. Simplify the formula so that no huge factorial, power "
     "or exponential is formed."),
    ("integer-power", r"negative integer powers",
     "Integers cannot be raised to a negative power. Convert to floats first."),
    ("recursion", r"^RecursionError",
     "The calls nest too deeply. Mark each item before you visit it, or use a loop and a list."),
    ("matrix", r"^LinAlgError",
     "A matrix is not what this decomposition needs: square, finite and, to be inverted, not "
     "singular. Print its shape and its diagonal."),
)
# fmt: on


def raised_in_helper(task: Task, trial: Trial) -> Explanation | None:
    """A helper that is itself at fault makes its caller wait, and then this is not shown."""
    for helper in task.uses:
        if re.match(rf"line \d+, in {helper}:", trial.outcome.where):
            text = (
                f"The error arises inside `{helper}`. Compare what you pass it with its docstring: "
                "which values, in what order and of what shapes."
            )
            return Explanation(f"passes-to:{helper}", text)
    return None


def meaning_of_error(trial: Trial) -> Explanation | None:
    arguments = trial.case.call.arguments.items()
    shapes = [f"`{name}` is {a.shape}" for name, a in arguments if isinstance(a, np.ndarray)]
    for key, pattern, meaning in ERRORS:
        if re.search(pattern, trial.outcome.detail):
            about_shapes = shapes and re.search(r"shape|size|dimension", trial.outcome.detail)
            return Explanation(key, meaning, f"Here {', '.join(shapes)}." if about_shapes else "")
    return None
