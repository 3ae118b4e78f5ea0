"""WeisfeilerLehman and RandomWalk against explicit features and the defining formula."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svmcourse.labs.strings_and_graphs_relabelling import colours
from svmlib.beyond.random_walk import RandomWalk
from svmlib.beyond.samples import Graph
from svmlib.beyond.weisfeiler_lehman import WeisfeilerLehman, relabel

PATH = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
TRIANGLE = 1 - np.eye(3)
KERNELS = [WeisfeilerLehman(2), RandomWalk(0.02)]


def random_graphs(count, seed, labelled=False):
    rng, found = np.random.default_rng(seed), []
    for n in rng.integers(1, 8, count):
        upper = np.triu(rng.random((n, n)) < 0.4, 1)
        found.append(Graph(upper | upper.T, rng.integers(2, size=n) if labelled else None))
    return found


def tree(graph, node, depth):
    """All that a node sees within `depth` steps, written out."""
    around = np.flatnonzero(graph.adjacency[node]) if depth else []
    return f"{graph.labels[node]}({','.join(sorted(tree(graph, j, depth - 1) for j in around))})"


def test_one_round():
    assert relabel(PATH, [2, 0, 1]) == [(2, (0,)), (0, (1, 2)), (1, (0,))]


def test_path_and_triangle_by_hand():
    assert_array_equal(WeisfeilerLehman(1)([PATH, TRIANGLE]), [[9 + 5, 9 + 3], [9 + 3, 9 + 9]])
    assert colours([PATH, TRIANGLE], rounds=2) == [
        [[0, 0, 0], [0, 0, 0]],
        [[0, 1, 0], [1, 1, 1]],
        [[0, 1, 0], [2, 2, 2]],
    ]


@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.parametrize("rounds", [0, 1, 3])
def test_weisfeiler_lehman_counts_equal_trees(rounds, labelled):
    X = random_graphs(40, 0, labelled)
    trees = [
        [(r, tree(g, i, r)) for r in range(rounds + 1) for i in range(len(g.labels))] for g in X
    ]
    columns = sorted(set().union(*trees))
    phi = np.array([[found.count(column) for column in columns] for found in trees])
    assert_array_equal(WeisfeilerLehman(rounds)(X), phi @ phi.T)


def test_labels_of_any_kind():
    X = [Graph(PATH, [1, 2, 1]), Graph(PATH, np.array([1.0, 2.0, 1.0])), Graph(PATH, "COC")]
    assert_array_equal(WeisfeilerLehman(1)(X)[0], [10, 10, 0])


def test_random_walk_matches_its_formula_and_counts_walks():
    X = [g.adjacency for g in random_graphs(12, 1)] + [0.7 * TRIANGLE + np.eye(3)]
    K = RandomWalk(0.02)(X)
    products = [[np.kron(A, B) for B in X] for A in X]
    expected = [[np.linalg.inv(np.eye(len(P)) - 0.02 * P).sum() for P in row] for row in products]
    assert_allclose(K, expected, rtol=1e-12)
    phi = np.array([[np.linalg.matrix_power(0.02**0.5 * A, n).sum() for n in range(60)] for A in X])
    assert_allclose(K, phi @ phi.T)


@pytest.mark.parametrize("n", [2, 3, 5, 8])
def test_a_diverging_series_is_refused(n):
    complete, limit = [1 - np.eye(n)], 1 / (n - 1) ** 2
    assert_allclose(RandomWalk(0.999 * limit)(complete), 1000 * n**2)
    for decay in (limit, 2 * limit):
        with pytest.raises(ValueError, match=f"diverges.*below {limit:.4g}"):
            RandomWalk(decay)(complete)


@pytest.mark.parametrize("k", KERNELS, ids=repr)
def test_node_order_and_the_rest_of_the_batch_do_not_matter(k):
    X, rng = random_graphs(15, 2, labelled=True), np.random.default_rng(0)
    K = k(X)
    for i, graph in enumerate(X):
        order = rng.permutation(len(graph.labels))
        shuffled = Graph(graph.adjacency[order][:, order], np.array(graph.labels)[order])
        assert_allclose(k([shuffled], X[::-2])[0], K[i, ::-2])


@pytest.mark.parametrize("k", KERNELS, ids=repr)
def test_kernel_protocol(k):
    X = k.check(random_graphs(10, 3))
    K = k(X)
    assert_allclose(k.diagonal(X), K.diagonal())
    assert_allclose(k.against(X[[7, 2]])(X), K[:, [7, 2]])
    assert_allclose(k(np.array([PATH, TRIANGLE])), k([PATH, TRIANGLE]))


@pytest.mark.parametrize("k", KERNELS, ids=repr)
@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (TRIANGLE, "list of graphs"),
        ([], "one or more"),
        (Graph(PATH), "one or more"),
        (["cat"], "numbers"),
        ([np.ones((2, 3))], "square"),
        ([PATH, [[0, 1], [0, 0]]], r"X\[1\].*symmetric"),
        ([-TRIANGLE], "negative"),
        ([[[np.nan]]], "NaN"),
    ],
)
def test_bad_graphs(k, X, cause):
    with pytest.raises(ValueError, match=cause):
        k(X)


def test_bad_labels_weights_and_settings():
    for attempt, cause in [
        (lambda: Graph(PATH, [1, 2]), "3 labels"),
        (lambda: WeisfeilerLehman()([2 * TRIANGLE]), "weights"),
        (lambda: WeisfeilerLehman(-1), "rounds"),
        (lambda: RandomWalk(0), "decay"),
    ]:
        with pytest.raises(ValueError, match=cause):
            attempt()
