"""The two classifiers that lesson 13's labs examine. Both are kept weak, so that they err."""

from svmlib import SVC, OneVsOne, Scaled, train_test_split
from svmlib.arrays import Labels, Matrix, Vector

from .. import datasets


def digit_predictions() -> tuple[Matrix, Labels, Labels]:
    """Held-out pictures, their digits, and the guesses of linear SVMs trained on the rest."""
    data = datasets.digits()
    X, X_held, y, y_held = train_test_split(data.X, data.y, test_size=0.9)
    return X_held, y_held, OneVsOne(SVC(C=1)).fit(X / 16, y).predict(X_held / 16)


def tumour_scores() -> tuple[Vector, Labels]:
    """The scores of held-out tumours from two features alone, and which are malignant."""
    data = datasets.breast_cancer().with_features("mean radius", "mean texture")
    X, X_held, y, y_held = train_test_split(data.X, data.y == "malignant", test_size=0.5)
    return Scaled(SVC(C=1)).fit(X, y).decision_function(X_held), y_held
