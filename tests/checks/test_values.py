"""Whatever a function returns becomes plain data, crosses a pipe intact, and is judged safely."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from autograde.checks import codec
from autograde.checks.faults import value_fault
from autograde.checks.formatting import show
from autograde.checks.judges.values import Close, RowsUpToSign, SamePartition, parts
from autograde.checks.plain_values import Unusable, plain
from autograde.checks.results import Outcome

numeric = arrays.boolean_dtypes() | arrays.integer_dtypes() | arrays.floating_dtypes()
leaves = st.none() | st.integers() | st.floats() | st.text(max_size=5)
anything = st.recursive(
    leaves | arrays.arrays(numeric, arrays.array_shapes(min_dims=0, max_dims=2, min_side=0)),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner),
    max_leaves=6,
)
labellings = arrays.arrays(int, 6, elements=st.integers(0, 3))


@given(anything)
def test_a_value_reads_the_same_after_crossing_between_processes(value):
    sent = plain(value)
    assert show(codec.loads_outcome(codec.dumps(Outcome("returned", sent))).value) == show(sent)


@given(anything)
def test_an_arbitrary_value_is_refused_in_words(value):
    secret = np.array([0.31415, 2.7182])
    for judge in (Close(secret), RowsUpToSign(secret), parts(a=Close, b=Close)(secret)):
        assert value_fault(judge, plain(value)).endswith(".")


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b'{"class":"os:system","fields":{}}',
        b'{"array":["|O",[1],"AAAAAAAAAAA="]}',
        codec.dumps(Outcome("passed")),
        codec.dumps(Outcome("returned", cost="1")),
        b"[" * 100_000,
    ],
    ids=range(7),
)
def test_a_malformed_outcome_is_refused(data):
    with pytest.raises(ValueError, match=r"."):
        codec.loads_outcome(data)


def test_a_value_cannot_vouch_for_itself():
    class Agreeable(float):
        def __eq__(self, other):
            return True

    assert value_fault(Close(3.0), plain(Agreeable(1))) == "The value is 1.0, but should be 3.0."
    with pytest.raises(Unusable, match="`object`"):
        plain(np.array([object()]))


def test_a_huge_or_endless_value_is_refused():
    endless = []
    endless.append(endless)
    for value in (endless, range(10**12), np.broadcast_to(0.0, (10**6, 10**6))):
        with pytest.raises(Unusable, match="far larger"):
            plain(value)


@given(labellings, labellings)
def test_partitions_match_exactly_when_the_same_pairs_share_a_label(a, b):
    same_pairs = np.array_equal(a[:, None] == a, b[:, None] == b)
    assert (value_fault(SamePartition(a), b) is None) == same_pairs
    assert value_fault(SamePartition(a), 7 - a) is None


@pytest.mark.parametrize(
    ("expected", "value", "words"),
    [
        ([1.0, 2.0], [[1.0, 2.0]], "Wrong shape"),
        ([1.0, 2.0], [1.0, np.nan], "NaN"),
        ([1.0, 2.0], [1.0, np.inf], "infinity"),
        ([0, 1], [0.0, 1.0], "must hold integers"),
        ([True, False], [1, 0], "`True` and `False`"),
        ([1.0, 2.0], [[1.0], [2.0, 3.0]], "different sizes"),
    ],
)
def test_each_kind_of_wrong_value_has_its_own_message(expected, value, words):
    assert words in value_fault(Close(np.array(expected)), value)
