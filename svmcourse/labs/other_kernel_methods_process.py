"""The Gaussian process lab of lesson 17."""

import numpy as np
from matplotlib.patches import Polygon
from numpy.random import RandomState

from svmlib import RBF, GaussianProcess, Linear
from svmlib.arrays import Matrix, Vector

from .. import plots
from ..plots import style
from ..widgets import Drag, Lab, controls

BAND: style.Style = {"color": style.tint(style.SKY, 0.4), "linewidth": 10, "solid_capstyle": "butt"}


def wave() -> tuple[Matrix, Vector]:
    """Twelve noisy measurements of sin x, with a gap in the middle."""
    x = np.concatenate([np.linspace(-5, -1.5, 7), np.linspace(2, 4.5, 5)])
    return x[:, None], np.sin(x) + 0.1 * RandomState(0).randn(len(x))


def gaussian_process() -> Lab:
    picture, axes = plots.panels(
        "A Gaussian process through samples that you can drag, linear and with the RBF kernel.",
        columns=2,
    )
    for ax in axes:
        ax.set(xlim=(-7, 7), ylim=(-2.6, 2.6), xlabel="x", ylabel="y")
    sample = style.sample(0)
    plots.legend(
        picture,
        {"sample: drag me": sample, "prediction": style.BOUNDARY}
        | {"± 2 standard deviations": BAND, "sin x": style.REFERENCE},
    )
    samples, x = np.column_stack(wave()), np.linspace(-7, 7, 281)

    def draw(sigma: float, noise: float) -> None:
        kernels = {"linear": Linear() + 1, "RBF": RBF(sigma)}
        for ax, (name, kernel) in zip(axes, kernels.items(), strict=True):
            model = GaussianProcess(kernel, noise).fit(samples[:, :1], samples[:, 1])
            mean, std = model.predict(x[:, None], return_std=True)
            outline = np.append(x, x[::-1]), np.append(mean - 2 * std, (mean + 2 * std)[::-1])
            ax.add_artist(Polygon(np.column_stack(outline), color=BAND["color"]))
            plots.line(ax, x, np.sin(x), style.REFERENCE)
            plots.line(ax, x, mean, style.BOUNDARY)
            plots.dots(ax, samples, sample, scale=1.2)
            middle = len(x) // 2
            ax.set_title(
                f"{name}: f(0) = {round(mean[middle], 2) + 0:.2f} ± {2 * std[middle]:.2f}".replace(
                    "-", "−"
                )
            )

    sigma = controls.slider("σ", controls.log_steps(0.2, 10, per_decade=10), 1)
    noise = controls.slider("noise s", controls.log_steps(0.01, 1, per_decade=10), 0.1)
    return Lab(picture, draw, Drag(samples, axes), sigma=sigma, noise=noise)
