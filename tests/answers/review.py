import numpy as np


def primal_objective(alpha, b, K, y, C):
    samples, total = range(len(y)), 0
    for i in samples:
        product = sum(alpha[j] * y[j] * K[j, i] for j in samples)
        total += alpha[i] * y[i] * product / 2
        if y[i] * (product + b) < 1:
            total += C * (1 - y[i] * (product + b))
    return total


def team_recall(scores, actual, c):
    found = [row[c] == max(row) for row, own in zip(scores, actual, strict=True) if own == c]
    return found.count(True) / len(found)


def new_gamma(sigma, factor):
    old_gamma = 0.5 * sigma**-2
    return old_gamma / factor / factor


def with_slack(slack):
    return lambda alpha, b, K, y, C: (
        (alpha * y) @ K @ (alpha * y) / 2 + C * slack(y * (K @ (alpha * y) + b)).sum()
    )


WRONG = {
    "primal_objective": [
        with_slack(lambda yf: np.maximum(0, 1 - yf) ** 2),
        with_slack(lambda yf: abs(1 - yf)),
        with_slack(lambda yf: np.clip(1 - yf, 0, 1)),
        with_slack(lambda yf: np.clip(1 - yf, 0, 2)),
        lambda alpha, b, K, y, C: primal_objective(alpha, -b, K, y, C),
        lambda alpha, b, K, y, C: primal_objective(alpha, b, np.where(np.eye(len(K)), 1, K), y, C),
    ],
    "team_recall": [
        lambda scores, actual, c: team_recall(scores[:, :3], actual, c),
        lambda scores, actual, c: team_recall(abs(scores), actual, c),
        lambda scores, actual, c: np.mean((scores.argmax(axis=1) == c) == (actual == c)),
        lambda scores, actual, c: np.mean((scores.argmax(axis=1) == c) & (actual == c)),
    ],
    "new_gamma": [
        lambda sigma, factor: 1 / 2 * (factor * sigma) ** 2,
        lambda sigma, factor: 1 / (2 * factor * sigma) ** 2,
        lambda sigma, factor: 1 / (2 * sigma * factor**2),
    ],
}

HARMLESS = {
    "primal_objective": {"y is ±1, so dividing by it is multiplying": ["beta = alpha / y"]},
}
