import itertools

import numpy as np

from svmlib import SVC


def one_vs_all(X, y, X_new):
    # Swapped labels and a looser tolerance: no case may hinge on the solver's path.
    rest = {c: SVC(C=1, tol=1e-4).fit(X, y != c).decision_function(X_new) for c in set(y)}
    return [min(rest, key=lambda c: rest[c][i]) for i in range(len(X_new))]


def count_votes(f, code):
    votes = np.zeros((len(f), len(code)), dtype=int)
    for sample, duel in np.ndindex(f.shape):
        votes[sample, list(code[:, duel]).index(-1 if f[sample, duel] < 0 else 1)] += 1
    return votes


def nearest_codeword(f, code):
    # Codewords are equally long, so the inner product decides. Of a tie, this takes the last.
    return [max((row @ word, c) for c, word in enumerate(code))[1] for row in f]


def team(X, y, X_new, N=None, C=1, unit=lambda svm: 1):
    svms = [SVC(C).fit(X, y == c) for c in range(N or y.max() + 1)]
    return np.argmax([svm.decision_function(X_new) / unit(svm) for svm in svms], axis=0)


def assumes_the_order_of_duels(f, code):
    votes = np.zeros((len(f), len(code)))
    for duel, (i, j) in enumerate(itertools.combinations(range(len(code)), 2)):
        votes[:, i] += f[:, duel] < 0
        votes[:, j] += f[:, duel] >= 0
    return votes


WRONG = {
    "one_vs_all": [
        lambda *data: team(*data, N=3),
        lambda *data: team(*data, C=10),
        lambda *data: team(*data, unit=lambda svm: np.linalg.norm(svm.w_)),
    ],
    "count_votes": [
        assumes_the_order_of_duels,
        lambda f, code: (np.sign(f)[:, None] == code).sum(axis=2),
        lambda f, code: (f[:, None] * code >= 0).sum(axis=2),
        lambda f, code: (f[:, None] * code > 0).sum(axis=2),
    ],
    "nearest_codeword": [
        lambda f, code: abs(f[:, None] - code).max(axis=2).argmin(axis=1),
        lambda f, code: abs((f[:, None] - code).sum(axis=2)).argmin(axis=1),
        lambda f, code: abs(f @ code.T).argmax(axis=1),
        lambda f, code: nearest_codeword(np.tanh(f), code),
    ],
}

HARMLESS = {
    "one_vs_all": {
        "SVC takes any two labels, and the larger is +1": [
            f"svm = SVC(C=1).fit(X, np.where(y == c, {labels}))"
            for labels in ("2, -1", "0, -1", "1, -2", "1, -0")
        ]
    },
}
