import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from svmlib.base import checks


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        (["a", 1, "b"], "mixes text with numbers"),
        ((1, 2, "1"), "mixes text with numbers"),
        (pd.Series(["a", 1, "b"]), "mixes text with numbers"),
        (["a", float("nan"), "b"], r"y\[1\] is missing"),
        (["a", "b", None], r"y\[2\] is missing"),
        ([0, 1, None], r"y\[2\] is missing"),
        (pd.Series(["a", None, "b"], dtype="string"), r"y\[1\] is missing"),
        (pd.Series(["a", None, "b"], dtype="category"), r"y\[1\] is missing"),
        (pd.Series([0, None, 1], dtype="Int64"), r"y\[1\] is"),
        (np.array([0, np.inf, 1]), r"y\[1\] is NaN or infinite"),
        ([0.1, 0.2, 0.3], "continuous"),
        ([1j, 2j, 1j], "Complex"),
        ([{1}, {1, 2}, {2}], "several labels"),
        ([[1], [1, 2], [2]], "several labels"),
        ([object(), object(), object()], "cannot be sorted"),
        ("abc", "must be a list"),
        (None, "y is None"),
        ([0, 1], "each of the 3 samples"),
        ([7, 7, 7], "only one class"),
    ],
)
def test_bad_labels_are_refused_with_their_cause(y, cause):
    with pytest.raises(ValueError, match=cause):
        checks.classes(y, 3)


@pytest.mark.parametrize(
    "y", [["b", "a", "b"], [True, False, True], [1.5, 0.5, 1.5], [2**62 + 1, 2**62, 2**62 + 1]]
)
@pytest.mark.parametrize("container", [list, np.array, pd.Series, lambda y: np.array(y, object)])
def test_labels_come_back_as_they_were_given(y, container):
    names, index = checks.classes(container(y), 3)
    assert names[index].tolist() == y
    assert type(names.item(0)) is type(y[0])


def test_a_few_repeated_fractions_are_classes():
    assert checks.classes([0.5, 1.0, 1.5] * 4, 12)[0].tolist() == [0.5, 1.0, 1.5]


def test_a_column_of_labels_is_read_with_a_warning():
    with pytest.warns(checks.DataConversionWarning):
        assert checks.classes(pd.DataFrame({"y": ["a", "b"]}), 2)[1].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (sparse.eye(3), "toarray"),
        (np.eye(2) * 1j, "Complex"),
        ([[1, 2], [3]], "rows of one length"),
        ([[1, "a"]], "only numbers"),
        ([[1, 2], [None, 3]], r"X\[1, 0\] is NaN"),
        ([1, 2], "Reshape"),
        (np.empty((0, 2)), "empty"),
    ],
)
def test_bad_samples_are_refused_with_their_cause(X, cause):
    with pytest.raises(ValueError, match=cause):
        checks.vectors(X)
