"""The scores of all binary classifiers of a multiclass scheme."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..arrays import Indices, Matrix, Vector
from ..base import Expansion, checks, no_overflow, takes_gram, written_for

Margins = Callable[[Any], Matrix]  # X ↦ a column of f(X) for each classifier


def team(classifiers: Sequence[Any], rows: Sequence[Indices]) -> Margins:
    """Classifier j was fitted on the samples rows[j]."""
    first, m = classifiers[0], max(seen[-1] for seen in rows) + 1
    plain = all(written_for(type(c), "alpha_", "decision_function") for c in classifiers)
    if plain and hasattr(first, "w_"):
        w, b = np.array([svm.w_ for svm in classifiers]), [svm.b_ for svm in classifiers]
        return lambda X: checks.vectors(X, like=w) @ w.T + b
    if plain and all(len(svm.support_) for svm in classifiers):
        return shared_support(classifiers, rows, m)
    if any(map(takes_gram, classifiers)):
        own, like = list(zip(classifiers, rows, strict=True)), np.empty((0, m))
        return lambda K: np.transpose([margin(c, checks.vectors(K, like)[:, r]) for c, r in own])
    return lambda X: np.transpose([margin(c, X) for c in classifiers])


def margin(classifier: Any, X: Any) -> Vector:
    """A binary classifier's best offer of a score that is positive for the class +1."""
    offers = (getattr(classifier, name, None) for name in ("decision_function", "predict_proba"))
    f = np.asarray(next(filter(None, offers), classifier.predict)(X), dtype=float)
    return f[:, 1] - f[:, 0] if f.shape[1:] == (2,) else f.ravel()


def shared_support(svms: Sequence[Any], rows: Sequence[Indices], m: int) -> Margins:
    """A sample is often a support vector of many SVCs. Its kernel values are computed once."""
    own, b = [svm.expansion_ for svm in svms], np.array([svm.b_ for svm in svms])
    sample = np.concatenate([seen[svm.support_] for seen, svm in zip(rows, svms, strict=True)])
    column = np.repeat(np.arange(len(own)), [len(f.beta) for f in own])
    value = np.concatenate([f.beta for f in own])
    # In one-vs-one a sample takes part in only N − 1 of the columns, as do all of its class.
    # So β is kept in one piece for each group of samples that the same SVCs have seen.
    group, pieces, chosen = np.zeros(m, dtype=int), [], list[int]()
    for j, seen in enumerate(rows):
        group[seen] += j * j
    order = np.argsort(group[sample], kind="stable")
    for entries in np.split(order, np.flatnonzero(np.diff(group[sample[order]])) + 1):
        _, first, i = np.unique(sample[entries], return_index=True, return_inverse=True)
        columns, k = np.unique(column[entries], return_inverse=True)
        beta = np.zeros((len(first), len(columns)))
        beta[i, k] = value[entries]
        pieces.append((slice(len(chosen), len(chosen) + len(first)), columns, beta))
        chosen.extend(entries[first])
    vectors = sample if own[0].width else np.concatenate([f.vectors for f in own])
    support = Expansion(own[0].kernel, vectors[chosen], value, b, own[0].width and m)

    def margins(K: Matrix) -> Matrix:
        f = np.tile(b, (len(K), 1))
        for samples, columns, beta in pieces:
            f[:, columns] += K[:, samples] @ beta
        return f

    return lambda X: no_overflow(np.concatenate([margins(K) for K in support.blocks(X)]))
