import numpy as np


def lagrangian(x, alpha, c):
    return x * (x - alpha) + alpha * c


def dual_function(alpha, c):
    return alpha * c - alpha * alpha / 4


def kkt(x, alpha, c):
    return x == alpha / 2, c - x <= 0, not alpha < 0, alpha == 0 or x == c


def adjust_prices(alpha, A, c, rate):
    x = 0.5 * sum(price * a for price, a in zip(alpha, A, strict=True))
    return [max(alpha[i] + rate * (c[i] - np.dot(A[i], x)), 0) for i in range(len(c))]


def one_wall_after_another(alpha, A, c, rate):
    new = alpha.copy()
    for i in range(len(c)):
        new[i] = adjust_prices(new, A, c, rate)[i]
    return new


WRONG = {
    "lagrangian": [
        lambda x, alpha, c: x**2 + alpha * abs(c - x),
        lambda x, alpha, c: x**2 + alpha * c - x,
        lambda x, alpha, c: x**2 + alpha * (abs(c) - x),
    ],
    "dual_function": [
        lambda alpha, c: c * (alpha - alpha**2 / 4),
        lambda alpha, c: lagrangian(alpha // 2, alpha, c),
        lambda alpha, c: lagrangian(max(alpha / 2, c), alpha, c),
    ],
    "kkt": [
        lambda x, alpha, c: (*kkt(x, alpha, c)[:3], alpha * (c - x) >= 0),
        lambda x, alpha, c: (*kkt(x, alpha, c)[:3], alpha * (c - x) <= 0),
        lambda x, alpha, c: (*kkt(x, alpha, c)[:3], alpha <= 0 or x == c),
        lambda x, alpha, c: (*kkt(x, alpha, c)[:3], alpha * c - x == 0),
        lambda x, alpha, c: (x == alpha // 2, *kkt(x, alpha, c)[1:]),
    ],
    "adjust_prices": [
        one_wall_after_another,
        lambda alpha, A, c, rate: abs(alpha + rate * (c - A @ (alpha @ A) / 2)),
        lambda alpha, A, c, rate: np.maximum(0, alpha + rate * (c - alpha * (A * A).sum(1) / 2)),
    ],
}
