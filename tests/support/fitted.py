"""One fitted model of every kind, with samples to try it on. It runs under release 1.0.0 too."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from svmlib import (
    ECOC,
    RBF,
    SVC,
    SVR,
    CrammerSingerSVC,
    GaussianProcess,
    KernelFisher,
    KernelKMeans,
    KernelPCA,
    KernelPerceptron,
    Linear,
    Normalized,
    OneClassSVM,
    OneVsAll,
    OneVsOne,
    Polynomial,
    Precomputed,
    PrimalSVC,
    QuantileSVR,
    RandomWalk,
    Scaled,
    Spectrum,
    Standardizer,
    StructuredSVM,
    Subsequence,
    TransductiveSVC,
    WeisfeilerLehman,
    grid_search,
)


def models():
    X, y = np.random.default_rng(0).normal(size=(36, 2)), np.arange(36) % 3
    X += 1.5 * np.c_[y, y == 1]
    two, t = y > 0, X.sum(axis=1)
    words = ["abab", "abab", "cdcd", "abcd", "abcd", "bcbc"] * 6
    graphs = [np.ones((n, n)) - np.eye(n) for n in 2 + y + np.arange(36) % 2]
    sentences, tags = [["dogs", "bark"], ["cats", "purr"]], [["NOUN", "VERB"]] * 2
    fits = [
        *((SVC(kernel=k), X, two) for k in (Linear(), RBF(), Polynomial(), 2 * RBF() + np.inner)),
        (SVC(0.01, Normalized(Spectrum(2))), words, np.arange(36) % 5 < 2),
        (OneVsOne(SVC(kernel=Subsequence() * Spectrum(1))), words, y),
        (OneVsAll(SVC(kernel=WeisfeilerLehman(1) + RandomWalk())), graphs, y),
        (OneVsOne(SVC(kernel=Precomputed())), RBF()(X), y),
        (Scaled(OneVsOne(SVC(kernel=RBF()))), X, y),
        (OneVsAll(SVC()), X, np.c_[two, y == 1, y < 9]),
        (ECOC(SVC()), X, y),
        (OneVsOne(PrimalSVC()), X, y),
        (OneVsOne(LogisticRegression()), X, y),
        (make_pipeline(Standardizer(), SVC(kernel=RBF())), X, two),
        *((kind(kernel=RBF()), X, t) for kind in (SVR, QuantileSVR, GaussianProcess)),
        (StructuredSVM(), sentences, tags),
    ]
    kinds = OneClassSVM, KernelPCA, KernelKMeans, KernelFisher, KernelPerceptron, CrammerSingerSVC
    fits += [(kind(kernel=k), X, two) for kind in kinds for k in (Linear(), RBF())]
    fitted = [(model.fit(X, y), X) for model, X, y in fits]
    fitted.append((TransductiveSVC(kernel=RBF()).fit(X[:9], two[:9], X[9:]), X))
    return [*fitted, (grid_search(SVC(kernel=RBF()), X, two, {"C": [1, 2]}), X)]


def answers(model, X):
    """All that a model says about X, and its public attributes that are arrays or numbers."""
    model = getattr(model, "best_model", model)
    names = "decision_function", "predict", "transform"
    said = {name: getattr(model, name)(X) for name in names if hasattr(model, name)}
    if isinstance(model, GaussianProcess):
        said["std"] = model.predict(X + 0.3, return_std=True)[1]
    if isinstance(model, TransductiveSVC):
        said["stages"] = [stage.svm.decision_function(X) for stage in model.stages_]
    for name in ("alpha_", "beta_", "b_", "w_", "support_", "classes_", "duality_gap_"):
        said |= {name: getattr(model, name)} if hasattr(model, name) else {}
    return said
