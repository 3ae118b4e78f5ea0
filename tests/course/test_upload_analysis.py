"""`tune`: its answer, its honesty and its limits."""

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from support.labs import collisions

from svmcourse import datasets
from svmcourse.datasets import Dataset
from svmcourse.upload import analysis, report, tune
from svmlib.splits import stratified_folds

QUICK = {"C": [1, 10], "sigma": [1, 3]}


def clouds(y):
    _, index = np.unique(y, return_inverse=True)
    return Dataset(np.random.default_rng(0).normal(index[:, None], 0.5, (len(y), 2)), np.array(y))


def test_agrees_with_the_same_recipe_in_scikit_learn():
    data = datasets.breast_cancer()
    ours = tune(data, C=[1, 10], sigma=[2, 10])
    (X, X_test), (y, y_test) = ((part[ours.train], part[ours.test]) for part in (data.X, data.y))
    grid = {"svc__C": [1, 10], "svc__gamma": [1 / 200, 1 / 8]}
    pipeline = make_pipeline(StandardScaler(), SVC(tol=1e-6))
    theirs = GridSearchCV(pipeline, grid, cv=stratified_folds(y)).fit(X, y)
    assert ours.search.scores.ravel() == pytest.approx(theirs.cv_results_["mean_test_score"])
    assert ours.accuracy == theirs.score(X_test, y_test)
    assert ours.baseline == np.mean(y_test == "benign")


@pytest.mark.parametrize("search_rows", [2000, 60], ids=["all rows", "a sample"])
def test_the_test_rows_change_nothing_but_the_test(monkeypatch, search_rows):
    monkeypatch.setattr(analysis, "SEARCH_ROWS", search_rows)
    data = datasets.penguins()
    before, X = tune(data), data.X.copy()
    assert sorted([*before.train, *before.test]) == list(range(len(X)))
    X[before.test] = 1000 * X[before.test][::-1]
    after = tune(Dataset(X, data.y))
    assert np.array_equal(after.search.fold_scores, before.search.fold_scores)
    assert np.array_equal(*(t.model.decision_function(data.X) for t in (before, after)))
    assert after.model.standardizer_.mean_ == pytest.approx(X[before.train].mean(axis=0))
    assert after.accuracy < 0.5 < 0.95 < before.accuracy


def test_a_long_table_is_searched_on_a_sample_that_keeps_its_rare_class(monkeypatch):
    monkeypatch.setattr(analysis, "SEARCH_ROWS", 40)
    tuned = tune(clouds(["common"] * 400 + ["rare"] * 5), **QUICK)
    assert "chosen on 4" in repr(tuned)
    assert len(tuned.model.model_.rows_[0]) == len(tuned.train)


@pytest.mark.parametrize("sizes", [(5, 5), (5, 6), (7, 5, 5), (50, 5, 11)])
def test_the_smallest_classes_still_reach_the_test_set(sizes):
    tuned = tune(clouds(np.repeat(range(len(sizes)), sizes)), **QUICK)
    assert tuned.counts.sum(axis=1).all()


def test_of_equally_good_models_the_smooth_one_is_chosen():
    X, y = np.r_[np.linspace(0, 1, 20), np.linspace(5, 6, 20)][:, None], np.repeat(["a", "b"], 20)
    assert tune(Dataset(X, y)).model.predict([[-3], [9]]).tolist() == ["a", "b"]


def test_repeated_rows_are_pointed_out():
    data = clouds(["a", "b"] * 10)
    assert "flatter" not in repr(tune(data, **QUICK))
    assert "flatter" in repr(tune(Dataset(np.tile(data.X, (3, 1)), np.tile(data.y, 3)), **QUICK))


def test_a_grid_that_stops_short_is_pointed_out():
    data = datasets.penguins()
    assert "edge" not in repr(tune(data))
    assert "edge" in repr(tune(data, C=[0.1, 1, 10], sigma=[0.01, 0.05, 0.5]))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (clouds(["a"] * 9 + ["b"] * 9 + ["B"] * 2), "at least 5 rows.*“B” has 2"),
        (clouds(["a"] * 9), "two classes or more"),
        (clouds([f"name {i % 31}" for i in range(310)]), "limit is 30 classes"),
        (clouds([f"{i},5" for i in range(12)]), "looks like a measurement"),
        (datasets.concrete(), "looks like a measurement"),
        (clouds(["a", "b"] * 10_001), "20,002 rows"),
        (Dataset(np.zeros((10, 1001)), np.arange(10) % 2), "1,001 features"),
    ],
)
def test_refuses_before_any_fit(data, message):
    with pytest.raises(ValueError, match=message):
        tune(data, progress=lambda _: pytest.fail("The search started."))


def test_labels_are_drawn_as_typed_and_long_ones_stay_apart():
    long = "a label that goes on and on " * 6
    picture = report(tune(clouds(["$5-$10", "<b>", long + "1", long + "2"] * 6), **QUICK))
    picture.agg.draw()
    labels = picture.axes[1].get_yticklabels()
    shown = [label._preprocess_math(label.get_text()) for label in labels]
    assert shown[:2] == [("$5-$10", False), ("<b>", False)]
    assert len(set(shown)) == 4 and collisions(picture) == []
