import numpy as np


def three_cases(alpha, C):
    zero, bounded = np.isclose(alpha, 0), np.isclose(alpha, C)
    return zero, ~(zero | bounded), bounded


def obeys_kkt(alpha, yf, C):
    on_margin = abs(yf - 1) <= 0.001
    return on_margin | np.select(three_cases(alpha, C), [yf > 1, False, yf < 1], False)


def b_from_free(alpha, K, y, C):
    s = next(s for s, a in enumerate(alpha) if 0 < a < C)
    return y[s] - sum(alpha[j] * y[j] * K[s, j] for j in range(len(y)))


def by_table(alpha, C, *rows):
    return np.select(three_cases(alpha, C), rows, False)


def on_free(alpha, C, values):
    return values[three_cases(alpha, C)[1]]


WRONG = {
    "three_cases": [
        lambda alpha, C: three_cases(alpha, alpha.max()),
        lambda alpha, C: three_cases(alpha, 1),
        lambda alpha, C: three_cases(alpha - alpha.min(), C - alpha.min()),
    ],
    "obeys_kkt": [
        lambda alpha, yf, C: obeys_kkt(alpha, abs(yf), C),
        lambda alpha, yf, C: obeys_kkt(alpha, yf.round(2), C),
        lambda alpha, yf, C: obeys_kkt(alpha, yf, C) & (yf >= 0),
        lambda alpha, yf, C: by_table(alpha, C, yf >= 1, abs(yf - 1) <= 0.001, yf <= 1),
        lambda alpha, yf, C: by_table(alpha, C, yf >= 0.999, yf >= 0.999, yf <= 1.001),
    ],
    "b_from_free": [
        lambda alpha, K, y, C: on_free(alpha, C, -K @ (alpha * y)).mean(),
        lambda alpha, K, y, C: on_free(alpha, C, 1 - K @ (alpha * y)).mean(),
        lambda alpha, K, y, C: on_free(alpha, C, y - y * (K @ alpha)).mean(),
        lambda alpha, K, y, C: on_free(alpha, C, y - K @ (alpha * y)).sum() / 2,
        lambda alpha, K, y, C: b_from_free(alpha, K, y, alpha.max()),
    ],
}

HARMLESS = {
    "three_cases": {
        "No α lies outside the box.": [
            "return (alpha <= 0, (alpha > 0) & (alpha < C), alpha == C)",
            "return (alpha == 0, (alpha > 0) & (alpha < C), alpha >= C)",
            "return (alpha == 0, (alpha != 0) & (alpha < C), alpha == C)",
            "return (alpha == 0, (alpha > 0) & (alpha != C), alpha == C)",
        ],
    },
    "obeys_kkt": {
        "No α lies outside the box.": [
            "return ~(inside & (alpha != C)) & ~(beyond & (alpha > 0))",
            "return ~(inside & (alpha < C)) & ~(beyond & (alpha != 0))",
        ],
        "It differs only at 0.999, where rounding makes `abs(yf - 1) <= 0.001` differ too.": [
            "inside, beyond = (yf <= 0.999, yf > 1.001)"
        ],
    },
    "b_from_free": {
        "No α lies outside the box.": [
            "free = (alpha != 0) & (alpha < C)",
            "free = (alpha > 0) & (alpha != C)",
        ],
        "Dividing by a label is multiplying by it.": [
            "return (y[free] - K[free] @ (alpha / y)).mean()"
        ],
    },
}
