import numpy as np
import pandas as pd
import pytest

from svmlib.splits import split_indices, stratified_folds, train_test_split


def uneven_labels(seed):
    rng = np.random.default_rng(seed)
    return rng.permutation(np.repeat(np.arange(4), rng.integers(2, 40, size=4)))


@pytest.mark.parametrize("seed", range(10))
def test_folds_partition_the_samples_and_share_out_each_class(seed):
    y = uneven_labels(seed)
    folds = stratified_folds(y, 2 + seed % 5, seed)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(y)))
    assert all(sorted([*train, *test]) == list(range(len(y))) for train, test in folds)
    counts = np.array([np.bincount(y[test], minlength=4) for _, test in folds])
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.ptp(counts.sum(axis=1)) <= 1


@pytest.mark.parametrize("seed", range(10))
def test_a_split_takes_its_share_of_each_class(seed):
    y = uneven_labels(seed)
    train, test = split_indices(y, 0.3, seed)
    assert sorted([*train, *test]) == list(range(len(y)))
    assert len(test) == round(0.3 * len(y))
    share = np.bincount(y) * len(test) / len(y)
    assert abs(np.bincount(y[test], minlength=4) - share).max() < 1


@pytest.mark.parametrize("y", [np.arange(40) % 2, np.linspace(0, 1, 40), np.eye(40)[:, :2]])
def test_the_seed_decides(y):
    assert split_indices(y, seed=1)[1].tolist() == split_indices(y, seed=1)[1].tolist()
    assert split_indices(y, seed=1)[1].tolist() != split_indices(y, seed=2)[1].tolist()


def test_samples_keep_their_labels_and_their_container():
    table = pd.DataFrame({"x": range(20), "y": np.arange(20) % 2}, index=range(20, 0, -1))
    X_train, X_test, y_train, y_test = train_test_split(table[["x"]], table["y"])
    assert (X_train["x"] % 2 == y_train).all() and (X_test["x"] % 2 == y_test).all()
    _, words, _, lengths = train_test_split(["a", "bb"] * 4, [1, 2] * 4)
    assert [len(word) for word in words] == lengths


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: stratified_folds([0] * 3, 5), "too few"),
        (lambda: stratified_folds([0] * 9, 1), "at least 2"),
        (lambda: split_indices([0, 1], 0.01), "empty"),
        (lambda: split_indices([0, 1], 25), "from 0 to 1"),
        (lambda: train_test_split([[1], [2]], [0, 1, 1]), "2 samples, but y has 3"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
