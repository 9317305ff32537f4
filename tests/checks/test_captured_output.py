"""What a function prints while it is checked."""

import numpy as np
import pytest

from autograde.checks.captured_output import CUT, LONGEST_PRINT
from autograde.checks.notebook import check_in
from autograde.checks.report import as_html, as_text

TABLE = np.random.default_rng(0).random((10, 10))


def checked(act, axis=0):
    def centre(X):
        act()
        return X - X.mean(axis=axis, keepdims=True)

    return check_in({"centre": centre}, "centre", "centre")


@pytest.mark.parametrize("axis", [0, 1])
def test_two_tables_are_shown_whole_whether_the_check_passes_or_fails(axis):
    result = checked(lambda: print(TABLE, "<b>", TABLE, sep="\n"), axis)
    assert result.status == ("failed" if axis else "passed")
    assert f"{TABLE}\n&lt;b&gt;\n{TABLE}" in as_html(result)
    assert as_text(result).count(str(TABLE).splitlines()[-1]) >= 2


def test_a_flood_is_cut_and_says_so():
    _, text = checked(lambda: print("ab" * LONGEST_PRINT, "more")).printed
    assert text == "ab" * (LONGEST_PRINT // 2) + CUT


def test_interrupting_a_check_keeps_its_prints(capsys):
    def interrupted():
        print("step 1")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        checked(interrupted)
    assert capsys.readouterr().out == "step 1\n"
