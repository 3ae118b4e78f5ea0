"""What lesson 10 says its labs show, and its finale on a reader's half-done notebooks."""

import re
from collections import Counter

import nbformat
import numpy as np
import pytest
from support.labs import click, drag, words

from svmcourse.exercises import kernel_svm as exercises
from svmcourse.labs import kernel_svm
from svmcourse.workspace import update
from svmlib import RBF, SVC


def numbers(text):
    return [float(n.replace("−", "-")) for n in re.findall(r"[+−]?\d+(?:\.\d+)?", text)]


def bumps(lab):
    """How many, the tallest, and b."""
    return numbers(lab.picture.axes[0].get_title())


def test_only_support_vectors_have_bumps_and_C_caps_them():
    lab = kernel_svm.bumps()
    start, ax = bumps(lab), lab.picture.axes[0]
    assert start[0] == 6
    drag(lab, ax, (-0.2, 0), (-0.4, 1))
    assert bumps(lab) == start
    drag(lab, ax, (-0.4, 0), (-2.0, 0))
    assert bumps(lab)[1] > 3 * start[1]
    many = bumps(lab)[0]
    lab.set(C=0.5)
    assert bumps(lab)[0] > many and bumps(lab)[1] == 0.5
    lab.set(C=10, sigma=0.1)
    assert bumps(lab)[0] == 9


def test_the_readers_function_draws_the_curve():
    flat = kernel_svm.bumps(lambda X_new, *_: np.zeros(len(X_new)))
    assert flat.screen.frame != kernel_svm.bumps().screen.frame


def signals(lab):
    """The kernel values, the products, the sum and the sign that the network shows."""
    *rows, f, sign = numbers("\n".join(words(lab).split("\nx\n")[1].splitlines()[:18]))
    return np.array(rows[::2]), np.array(rows[1::2]), f, sign


def test_the_network_computes_the_svm():
    lab, (X, y) = kernel_svm.network(), kernel_svm.moons()
    svm, plane = SVC(10, RBF(0.6)).fit(X, y), lab.picture.axes[0]
    for x in [(-1.0, 0.5), (0.3, -0.4), (1.5, 0.0)]:
        click(lab, plane, x)
        _, products, f, sign = signals(lab)
        assert f == pytest.approx(svm.decision_function([x])[0], abs=0.006)
        assert f == pytest.approx(products.sum() + svm.b_, abs=0.05)
        assert sign == svm.predict([x])[0]

    D, G = 3, 6
    positive = X[svm.support_][y[svm.support_] > 0]
    click(lab, plane, positive[positive[:, 0].argsort()][2])
    values, products, f, _ = signals(lab)
    assert values[G] == 1 and products[D] + products[G] < 0 and f == pytest.approx(1, abs=0.1)

    click(lab, plane, (1.99, 1.49))
    values, _, f, _ = signals(lab)
    assert values.max() < 0.1 and f == pytest.approx(svm.b_, abs=0.15)


def test_kernel_sgd_finds_the_svm():
    X, y = kernel_svm.moons()
    K, beta, b = RBF(0.6)(X), np.zeros(len(y)), 0.0
    for t, i in enumerate(np.random.RandomState(1).randint(len(y), size=50_000)):
        beta, b = exercises.kernel_sgd_step(beta, b, i, K, y, 10, 1 / (1000 + t))
    exact = SVC(10, RBF(0.6)).fit(X, y).decision_function(X)
    assert K @ beta + b == pytest.approx(exact, abs=0.25)


# A reader's own ways: other names for the arguments, lists, a helper, the textbook's pair step.
RIGHT = {
    "signed_distance": "def signed_distance(v, c, P):\n    return (P @ v + c) / (v @ v) ** 0.5",
    "hinge_subgradient": """def hinge_subgradient(w, b, X, y):
    bad = y * (X @ w + b) < 1
    return -(y[bad, None] * X[bad]).sum(axis=0), -sum(y[bad])""",
    "w_from_alpha": "def w_from_alpha(a, X, y):\n    return X.T @ (a * y)",
    "b_from_alpha": """def b_from_alpha(a, X, y):
    return np.mean((y - X @ w_from_alpha(a, X, y))[a > 0])""",
    "b_from_free": """def b_from_free(a, K, y, C):
    return np.mean([y[s] - K[s] @ (a * y) for s in range(len(y)) if 0 < a[s] < C])""",
    "pair_step": """def pair_step(a, y, K, C, i, j):
    E, s, new = K @ (a * y) - y, y[i] * y[j], a.astype(float)
    total = a[j] + s * a[i]
    low, high = (total - C, total) if s > 0 else (total, total + C)
    best = a[j] + y[j] * (E[i] - E[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
    new[j] = min(max(best, low, 0), high, C)
    new[i] += s * (a[j] - new[j])
    return new""",
    "rbf": """def bump(u, v, s):
    return np.exp(-(u - v) @ (u - v) / (2 * s * s))
def rbf(U, V, s):
    return [[bump(u, v, s) for v in V] for u in U]""",
    "decision_function": """def decision_function(P, X, y, a, b, k):
    return (a * y) @ k(X, P) + b""",
}
WRONG = {
    "hinge_subgradient": "def hinge_subgradient(w, b, X, y):\n    return -y @ X, -y.sum()",
    "b_from_free": "def b_from_free(alpha, K, y, C):\n    return undefined",
    "rbf": "def rbf(A, B, sigma:\n    return",
}
SOME = {name: RIGHT[name] for name in ("w_from_alpha", "pair_step")} | WRONG
REASONS = [
    "01_margin.ipynb is not in this folder",
    "hinge_subgradient: yours does not pass yet",
    "b_from_alpha: not attempted",
    "Yours uses undefined",
    "defines rbf has a syntax error",
]


def fill_in(folder, answers):
    """A reader's folder, with these answers in place of the stubs."""
    for path in (folder / change.name for change in update(folder)):
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells:
            for name in answers if path.name < "11" else ():
                stub = rf"(?s)def {name}\(.*?return \.\.\."
                cell.source = re.sub(stub, answers[name], cell.source)
        nbformat.write(notebook, path)


def finale(folder, monkeypatch, capsys):
    """Run the lesson's last section. Returns its text, and the calls that each piece received."""
    monkeypatch.chdir(folder)
    monkeypatch.setattr(kernel_svm, "boundaries", lambda *_, **__: None)
    lesson = folder / "10_kernel_svm.ipynb"
    code = [cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    fetch = next(i for i, cell in enumerate(code) if "import yours" in cell)
    names, calls = {}, Counter()
    for cell in code[0], *(c for c in code if re.search("def (decision_f|classifier)", c)):
        exec(cell, names)
    capsys.readouterr()
    exec(code[fetch], names)
    for name in [*list(RIGHT)[:-1], "decision"]:
        names[name] = lambda *given, n=name, f=names[name]: calls.update([n]) or f(*given)
    for cell in code[fetch + 1 :]:
        exec(cell, names)
    return capsys.readouterr().out, calls


@pytest.mark.parametrize("answers", [RIGHT, SOME], ids=["all right", "some wrong or untouched"])
def test_the_finale_runs_the_readers_pieces(answers, tmp_path, monkeypatch, capsys):
    fill_in(tmp_path, answers)
    if answers is SOME:
        (tmp_path / "01_margin.ipynb").unlink()
    said, calls = finale(tmp_path, monkeypatch, capsys)
    for name in RIGHT:
        if answers.get(name) == RIGHT[name]:
            assert f"{name}: using yours." in said
        else:
            assert re.search(f"{name}: .*the solution stands in", said)
    for reason in REASONS:
        assert (reason in said) == (answers is SOME)
    assert len(calls) == len(RIGHT)
    widths = numbers(" ".join(re.findall(r"width (\S+)", said)))
    assert widths == pytest.approx([widths[-1]] * 3, abs=0.015)
    assert "yours 8, SVC's 8" in said and "places: True" in said
