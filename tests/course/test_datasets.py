"""The shipped data is what data/README.md says it is."""

import re
import runpy
from collections import Counter

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits

from svmcourse import datasets
from svmcourse.paths import DATA


def test_penguins_leave_out_only_the_two_unmeasured_birds():
    data = datasets.penguins()
    assert Counter(data.y) == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    assert data.X[0].tolist() == [39.1, 18.7, 181, 3750]
    assert np.isfinite(data.X).all()


def test_breast_cancer_matches_scikit_learn():
    ours, theirs = datasets.breast_cancer(), load_breast_cancer()
    np.testing.assert_array_equal(ours.X, theirs.data)
    np.testing.assert_array_equal(ours.y == "malignant", theirs.target == 0)
    assert list(ours.feature_names) == list(theirs.feature_names)


def test_digits_match_scikit_learn():
    ours, theirs = datasets.digits(), load_digits()
    np.testing.assert_array_equal(ours.X.reshape(-1, 8, 8), theirs.images)
    np.testing.assert_array_equal(ours.y, theirs.target)
    assert ours.y.dtype.kind == "i"


def test_concrete():
    data = datasets.concrete()
    assert data.X.shape == (1030, 8)
    assert data.y.mean() == pytest.approx(35.818, abs=1e-3)


def test_proteins():
    data = datasets.proteins()
    assert Counter(data.y) == {"extracellular": 325, "mitochondrial": 307}
    assert set("".join(data.X)) == set("ACDEFGHIKLMNPQRSTVWY")
    assert len(set(data.X)) == 632


def test_polarity_is_balanced_shuffled_and_without_repeats():
    data = datasets.sentence_polarity()
    assert Counter(data.y) == {"negative": 2000, "positive": 2000}
    assert 0.4 < np.mean(data.y[:500] == "positive") < 0.6
    assert len(set(data.X)) == 4000


def test_every_word_has_one_of_the_documented_tags():
    data = datasets.tagged_sentences()
    assert [len(words) for words in data.X] == [len(tags) for tags in data.y]
    documented = re.findall(r"^\| `([A-Z]+)` \|", (DATA / "README.md").read_text("utf-8"), re.M)
    assert {tag for tags in data.y for tag in tags} == set(documented)
    assert len(documented) == 12


def test_sentences_are_screened():
    unfit = runpy.run_path(str(DATA / "rebuild.py"))["UNFIT"]
    assert unfit.search("a damn fine film") and unfit.search("ask me@example.org")
    sentences = [*datasets.sentence_polarity().X, *map(" ".join, datasets.tagged_sentences().X)]
    assert [s for s in sentences if unfit.search(s)] == []


def test_readme_counts_every_file_and_the_folder_is_small():
    readme = (DATA / "README.md").read_text("utf-8")
    for path in DATA.glob("*.csv"):
        assert f"| `{path.name}` | {len(path.read_bytes().splitlines()) - 1:,} |" in readme
    assert sum(path.stat().st_size for path in DATA.iterdir()) < 5_000_000


def test_choosing_features_and_classes():
    data = datasets.penguins().with_features("body_mass_g", "bill_length_mm")
    assert data.X[0].tolist() == [3750, 39.1]
    assert data.with_classes("Gentoo", "Chinstrap").X.shape == (191, 2)
    with pytest.raises(ValueError, match="no class 'Emperor'"):
        data.with_classes("Emperor")
    with pytest.raises(ValueError, match="no feature 'height'"):
        data.with_features("height")
