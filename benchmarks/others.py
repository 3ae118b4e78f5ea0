"""Every other estimator and kernel beside its scikit-learn counterpart, small and large."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import (
    cluster,
    decomposition,
    discriminant_analysis,
    gaussian_process,
    linear_model,
    metrics,
    multiclass,
    preprocessing,
    svm,
)
from sklearn.datasets import make_friedman1
from sklearn.feature_extraction.text import CountVectorizer

import svmlib
from svmcourse.datasets import sentence_polarity
from svmlib import RBF

from . import datasets
from .row import Row, timed

TOL = 1e-3  # on both sides

SIZES = {"small": 300, "large": 3000}
Work = Callable[[], Any]


def use(model: Any, X: Any, y: Any, method: str = "predict") -> Work:
    """Fit, then apply to the same samples."""
    return lambda: getattr(model.fit(X, y), method)(X)


def learners(m: int) -> Iterator[tuple[str, Work, Work]]:
    X, t = make_friedman1(m, noise=1, random_state=0)
    X, t = (X - 0.5) / X.std(), (t - t.mean()) / t.std()
    k, peer = RBF(2.0), {"gamma": 1 / 8, "tol": TOL, "cache_size": 1000}
    yield "SVR", use(svmlib.SVR(10, 0.1, k, TOL), X, t), use(svm.SVR(C=10, **peer), X, t)
    yield (
        "SVR, linear",
        use(svmlib.SVR(1, 0.1, tol=TOL), X, t),
        use(svm.SVR(kernel="linear", **peer), X, t),
    )
    yield (
        "QuantileSVR, linear",
        use(svmlib.QuantileSVR(C=1, tau=0.8, tol=TOL), X, t),
        use(linear_model.QuantileRegressor(quantile=0.8, alpha=0), X, t),
    )
    yield (
        "OneClassSVM",
        use(svmlib.OneClassSVM(0.1, k, TOL), X, None, "decision_function"),
        use(svm.OneClassSVM(nu=0.1, **peer), X, None, "decision_function"),
    )
    fixed = gaussian_process.kernels.RBF(2.0, "fixed")
    yield (
        "GaussianProcess",
        use(svmlib.GaussianProcess(k, noise=0.3), X, t),
        use(gaussian_process.GaussianProcessRegressor(fixed, alpha=0.09), X, t),
    )
    ours, theirs = svmlib.KernelPCA(2, k), decomposition.KernelPCA(2, kernel="rbf", gamma=1 / 8)
    yield "KernelPCA", lambda: abs(ours.fit_transform(X)), lambda: abs(theirs.fit_transform(X))


def classifiers(m: int) -> Iterator[tuple[str, Work, Work]]:
    X, y = datasets.scaled("optdigits", m)
    sigma = datasets.usual_sigma(X)
    ours = svmlib.SVC(1, RBF(sigma), TOL)
    theirs = svm.SVC(gamma=0.5 / sigma**2, tol=TOL, cache_size=1000)
    yield (
        "OneVsAll",
        use(svmlib.OneVsAll(ours), X, y),
        use(multiclass.OneVsRestClassifier(theirs), X, y),
    )
    yield (
        "ECOC, 20 random bits",
        use(svmlib.ECOC(ours, "random", bits=20), X, y),
        use(multiclass.OutputCodeClassifier(theirs, code_size=2, random_state=0), X, y),
    )
    yield (
        "CrammerSingerSVC, linear",
        use(svmlib.CrammerSingerSVC(tol=TOL), X, y),
        use(svm.LinearSVC(multi_class="crammer_singer", tol=TOL, max_iter=100_000), X, y),
    )
    yield (
        "Standardizer",
        use(svmlib.Standardizer(), X, None, "transform"),
        use(preprocessing.StandardScaler(), X, None, "transform"),
    )
    guess = np.roll(y, 1)
    yield (
        "confusion_matrix",
        partial(svmlib.confusion_matrix, y, guess),
        partial(metrics.confusion_matrix, y, guess),
    )
    yield (
        "f1",
        partial(svmlib.f1, y, guess),
        partial(metrics.f1_score, y, guess, average=None),
    )


def linear_methods(m: int) -> Iterator[tuple[str, Work, Work]]:
    """Kernel methods with the linear kernel, beside peers that know no other."""
    X, y = datasets.scaled("twonorm", m)

    def with_the_first(model: Any) -> Work:  # the clusters' numbers are arbitrary
        return lambda: 1.0 * (model.fit(X).labels_ == model.labels_[0])

    yield (
        "KernelKMeans, linear",
        with_the_first(svmlib.KernelKMeans(2)),
        with_the_first(cluster.KMeans(2, n_init=10, random_state=0)),
    )
    ours = svmlib.KernelPerceptron(shuffle=False)
    epochs = len(ours.fit(X, y).mistakes_)  # the peer does not notice when it has no mistakes left
    theirs = linear_model.Perceptron(max_iter=epochs, tol=None, shuffle=False)
    scores = partial(use, X=X, y=y, method="decision_function")
    yield "KernelPerceptron, linear", scores(ours), scores(theirs)
    yield (
        "KernelFisher, linear",
        scores(svmlib.KernelFisher(ridge=1e-6)),
        scores(discriminant_analysis.LinearDiscriminantAnalysis()),
    )


def kernels(m: int) -> Iterator[tuple[str, Work, Work]]:
    X, _ = datasets.scaled("twonorm", m)
    for kernel, options in [
        (svmlib.Linear(), {"metric": "linear"}),
        (svmlib.Polynomial(3, 1), {"metric": "poly", "gamma": 1, "degree": 3}),
        (RBF(2.0), {"metric": "rbf", "gamma": 1 / 8}),
        (svmlib.Sigmoid(0.1, 1), {"metric": "sigmoid", "gamma": 0.1}),
    ]:
        peer = partial(metrics.pairwise_kernels, X, **options)
        yield f"{type(kernel).__name__} kernel", partial(kernel, X), peer
    texts = list(sentence_polarity().X[:m])
    counter = CountVectorizer(analyzer="char", ngram_range=(3, 3), lowercase=False)
    yield (
        "Spectrum kernel",
        partial(svmlib.Spectrum(3), texts),
        lambda: metrics.pairwise_kernels(counter.fit_transform(texts)),
    )


def agreement(name: str, ours: Any, theirs: Any) -> str:
    """Fails the benchmark unless the two results agree."""
    if ours.dtype.kind == "U":
        apart, note = np.mean(ours != theirs), "{:.1%} of predictions differ"
    else:
        apart, note = np.abs(ours - theirs).mean() / theirs.std(), "differ by {:.0e}"
    if not apart < 0.02:
        raise AssertionError(f"{name}: {note.format(apart)}")
    return note.format(apart)


def rows() -> Iterator[Row]:
    for size, m in SIZES.items():
        for name, *works in (*learners(m), *classifiers(m), *linear_methods(m), *kernels(m)):
            (seconds, ours), (peer_seconds, theirs) = map(timed, works)
            note = agreement(name, ours, theirs)
            yield Row(f"others, {size}", f"{name}, {m:,} samples", seconds, peer_seconds, note)
