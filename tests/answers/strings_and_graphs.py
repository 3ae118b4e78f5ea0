import numpy as np


def spectrum(s, t, length):
    runs = [s[end - length : end] for end in range(length, len(s) + 1)]
    return sum(t.startswith(run, start) for run in runs for start in range(len(t)))


def pair_feature(s, u, decay):
    total = waiting = 0
    for letter in s:
        waiting *= decay
        if letter == u[1]:
            total += waiting
        if letter == u[0]:
            waiting += decay
    return total


def relabel(adjacency, labels):
    nodes = sorted(range(len(labels)), key=lambda j: labels[j])
    return [
        (own, tuple(labels[j] for j in nodes if adjacency[i][j] == 1))
        for i, own in enumerate(labels)
    ]


def with_short_tails(s, t, length):
    return sum(s[i : i + length] == t[j : j + length] for i in range(len(s)) for j in range(len(t)))


def nearest_partner_only(s, u, decay):
    pairs = [(i, s.find(u[1], i + 1)) for i, letter in enumerate(s) if letter == u[0]]
    return sum(decay ** (j - i + 1) for i, j in pairs if j >= 0)


WRONG = {
    "spectrum": [
        with_short_tails,
        lambda s, t, length: spectrum(s.replace(" ", ""), t.replace(" ", ""), length),
        lambda s, t, length: spectrum(s.strip(), t.strip(), length),
        lambda s, t, length: spectrum(s, t[: len(s)], length),
        lambda s, t, length: spectrum(s, t, min(length, 3)),
    ],
    "pair_feature": [
        nearest_partner_only,
        lambda s, u, decay: pair_feature(s, u, 0.5),
        lambda s, u, decay: pair_feature(s.replace(" ", ""), u, decay),
    ],
    "relabel": [
        lambda A, labels: relabel(np.triu(A), labels),
        lambda A, labels: relabel(A + np.eye(len(A)), labels),
        lambda A, labels: [pair for pair in relabel(A, labels) if pair[1]],
        lambda A, labels: sorted(relabel(A, labels)),
        lambda A, labels: [(own, tuple(sorted("".join(near)))) for own, near in relabel(A, labels)],
    ],
}

HARMLESS = {
    "spectrum": {
        "the extra runs are too short to match any run of the other string": [
            f"in_{x} = Counter(({x}[i:i + length] for i in range(len({x}) {more})))"
            for x in "st"
            for more in ("+ 1", "+ length + 1", "- length + 2")
        ],
    },
    "relabel": {"only an annotation changes": ["around: list[list] = [[] for _ in labels]"]},
}
