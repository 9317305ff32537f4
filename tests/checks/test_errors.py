"""What an exception is said to mean."""

import pytest

from autograde.checks.notebook import check_in


@pytest.mark.parametrize(
    ("expression", "meaning"),
    [
        ("X[len(X)]", "past the end"),
        ("[][0]", "past the end"),
        ("10.0 ** (400 * len(X))", "too large"),
        ("int(np.inf)", "cannot hold"),
        ("np.uint8(300)", "too large"),
    ],
)
def test_an_overflow_is_not_taken_for_a_bad_index(expression, meaning):
    namespace = {}
    exec(f"import numpy as np\ndef centre(X):\n    return {expression}", namespace)
    assert meaning in check_in(namespace, "centre", "centre").explanation
