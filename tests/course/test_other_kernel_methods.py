"""What lesson 17 tells the reader to expect from its labs."""

import re
from dataclasses import astuple

import numpy as np
import pytest
from support.labs import drag

from svmcourse.labs import other_kernel_methods as labs
from svmcourse.labs import other_kernel_methods_process as process_labs
from svmlib import RBF, KernelFisher, KernelPCA, Linear


def numbers(lab, **settings):
    """The numbers in the linear panel's title, and those in the kernel panel's."""
    lab.set(**settings)
    titles = (ax.get_title().replace("f(0)", "").replace("−", "-") for ax in lab.picture.axes[:2])
    return [[float(n) for n in re.findall(r"-?[\d.]+", title)] for title in titles]


def test_only_the_kernel_perceptron_settles():
    lab = labs.perceptron()
    mistakes = np.array([numbers(lab, passes=n) for n in range(1, 16)])[:, :, 1]
    assert mistakes[:, 0].min() > 25
    assert mistakes[2, 1] > 0 and not mistakes[5:, 1].any()
    assert numbers(lab, passes=3, sigma=0.1)[1] == [3, 0]


def test_the_readers_functions_drive_the_labs():
    assert numbers(labs.perceptron(lambda K, y, n: (np.ones(len(y)), [77]))) == [[1, 77]] * 2
    lab = labs.kmeans(lambda K, members: np.ones_like(members))
    assert [inertia for inertia, _ in numbers(lab)] == [100, 100]


def test_kernel_pca_parts_disc_and_ring_only_at_a_middling_sigma():
    lab = labs.pca()
    (linear,), (kernel,) = numbers(lab)
    assert linear < 55 and kernel == 100
    match = {sigma: numbers(lab, sigma=sigma)[1][0] for sigma in (0.1, 0.63, 1, 5)}
    assert match[0.1] < 80 and match[0.63] == 100 and match[1] < 55 and match[5] == linear


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.4)])
def test_the_surfaces_drawn_are_the_models_own(kernel):
    (X, y), ax = labs.bullseye(), labs.pca().picture.axes[0]
    fisher, pca = KernelFisher(kernel).fit(X, y), KernelPCA(1, kernel).fit(X)
    for f, beta in (
        (fisher.decision_function, fisher.alpha_),
        (lambda Z: pca.transform(Z)[:, 0], pca.transform(X)[:, 0] / pca.eigenvalues_[0]),
    ):
        xs, ys, values = astuple(labs.through(ax, kernel, X, beta, f(X)[0]))
        grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        assert values.ravel() == pytest.approx(f(grid), abs=1e-6)


def test_kmeans_lowers_the_inertia_and_only_its_kernel_form_finds_the_ring():
    lab = labs.kmeans()
    run = np.array([numbers(lab, steps=n) for n in range(16)])
    assert (np.diff(run[:, :, 0], axis=0) <= 0).all()
    assert run[:, 0, 1].max() < 80 and run[-1, 1, 1] == 100
    linear, kernel = numbers(lab, sigma=5)
    assert kernel[1] == linear[1]


def test_linear_kmeans_ends_elsewhere_from_another_start():
    lab = labs.kmeans()
    (first, _), _ = numbers(lab, steps=15)
    drag(lab, lab.picture.axes[0], (0, -0.55), (-1, -1))
    drag(lab, lab.picture.axes[0], (0, 0.95), (0, 0))
    assert abs(numbers(lab)[0][0] - first) > 0.5


def test_kernel_kmeans_sticks_from_a_bad_start():
    lab = labs.kmeans()
    _, (best, _) = numbers(lab, steps=15)
    drag(lab, lab.picture.axes[1], (0, -0.55), (0.5, 0.5))
    drag(lab, lab.picture.axes[1], (0, 0.95), (1.1, 1.1))
    _, (inertia, match) = numbers(lab)
    assert inertia > best + 5 and match < 80


def test_the_band_depends_on_where_the_samples_are_but_not_on_their_y():
    lab, start = process_labs.gaussian_process(), np.column_stack(process_labs.wave())[6]
    _, (mean, band) = numbers(lab)
    drag(lab, lab.picture.axes[1], start, (start[0], 1.5))
    _, (lifted, same) = numbers(lab)
    assert lifted > mean + 0.5 and same == band
    drag(lab, lab.picture.axes[1], (start[0], 1.5), (0, 0))
    assert numbers(lab)[1][1] < band / 5


def test_a_stiff_kernel_is_overconfident_and_a_narrow_one_knows_nothing_in_the_gap():
    lab = process_labs.gaussian_process()
    (_, line_band), (_, band) = numbers(lab)
    assert line_band < 0.1 < 1.5 < band < numbers(lab, noise=1)[1][1]
    assert numbers(lab, sigma=0.2, noise=0.1)[1] == [0, 2]
    _, (mean, band) = numbers(lab, sigma=10)
    assert abs(mean - np.sin(0)) > 2 * band


def test_fisher_needs_a_kernel_on_xor_and_overfits_without_its_ridge():
    lab = labs.fisher()
    (_, linear), (_, kernel) = numbers(lab)
    assert linear > 45 and kernel < 15
    _, (training, held_out) = numbers(lab, ridge=1e-9)
    assert training == 0 and held_out > 2 * kernel
    lab.set(sigma=0.2)
    assert all(np.ptp(row.get_xdata()) < 0.01 for row in lab.picture.axes[3].lines)
    assert len(lab.picture.axes[3].lines) == 2
