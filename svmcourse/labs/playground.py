"""The playground: any kernel, any C, and points that the reader adds, drags, flips and deletes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from svmlib import RBF, SVC, Kernel, Linear, Polynomial, Sigmoid
from svmlib.arrays import Labels, Matrix

from .. import datasets, plots, synthetic
from ..widgets import Drag, Lab, Pointer, controls


@dataclass(frozen=True)
class Scene:
    """Data to start from, and how to show it."""

    load: Callable[[], synthetic.Data]
    limits: plots.Limits = (-2.1, 2.1, -1.5, 1.5)
    features: tuple[str, str] = ("x₁", "x₂")
    classes: tuple[str, str] = ("class −1", "class +1")


def small_moons() -> synthetic.Data:
    X, y = synthetic.moons(100, noise=1.8)
    return X / 10, y


def penguins(negative: str, positive: str) -> Scene:
    """Two species by their bills. Centimetres from the average bill suit the sliders' ranges."""

    def load() -> synthetic.Data:
        birds = datasets.penguins().with_classes(negative, positive)
        bills = birds.with_features("bill_length_mm", "bill_depth_mm").X / 10
        return bills - bills.mean(axis=0), np.where(birds.y == positive, 1, -1)

    features = ("bill length (cm from the average)", "bill depth (cm from the average)")
    return Scene(load, (-1.2, 1.8, -1.07, 1.07), features, (negative, positive))


SCENES = {
    "two clouds": Scene(partial(synthetic.blobs, 40, 0.22, 3)),
    "overlapping clouds": Scene(partial(synthetic.blobs, 80, 0.45, 268)),
    "moons": Scene(small_moons),
    "rings": Scene(synthetic.rings),
    "XOR": Scene(synthetic.xor),
    "Adélie and Gentoo penguins": penguins("Adelie", "Gentoo"),
    "Adélie and Chinstrap penguins": penguins("Adelie", "Chinstrap"),
    "empty": Scene(lambda: (np.empty((0, 2)), np.empty(0, dtype=int))),
}
TOOLS = ("drag", "add ●", "add ▲", "flip", "delete")

# Each kernel, and the sliders that it reads.
KERNELS: dict[str, tuple[Callable[..., Kernel], tuple[str, ...]]] = {
    "linear": (Linear, ()),
    "polynomial": (Polynomial, ("degree",)),
    "RBF": (RBF, ("sigma",)),
    "sigmoid": (Sigmoid, ("a",)),
}


class Board:
    """The reader's points, and what the pointer does to them."""

    X: Matrix
    y: Labels

    def __init__(self, ax: Axes, scene: Scene) -> None:
        self.ax = ax
        self.load(scene)

    def load(self, scene: Scene) -> None:
        self.scene = scene
        self._keep(*scene.load())
        plots.plane(self.ax, scene.limits, scene.features)

    def touch(self, pointer: Pointer, tool: str) -> None:
        under = pointer.nearest(self.X)
        if tool == "drag":
            self._drag(pointer)
        elif pointer.kind != "down":
            return
        elif tool.startswith("add"):
            label = -1 if tool == "add ●" else 1
            self._keep(np.vstack([self.X, pointer.xy]), np.append(self.y, label))
        elif under is not None and tool == "flip":
            self.y[under] *= -1
        elif under is not None:
            self._keep(np.delete(self.X, under, axis=0), np.delete(self.y, under))

    def _keep(self, X: Matrix, y: Labels) -> None:
        self.X, self.y, self._drag = X, y, Drag(X, [self.ax])


def playground(data: str = "two clouds", kernel: str = "linear") -> Lab:
    picture = plots.Picture("An SVM on points that you can edit.", size=(10, 5.4), layout="none")
    ax = picture.add_axes((0.09, 0.11, 0.62, 0.81))
    board = Board(ax, SCENES[data])
    key = plots.legend(picture, loc="center right", ncols=1, fontsize=15, labelspacing=1.2)
    knobs = {
        "sigma": controls.slider("σ", controls.log_steps(0.05, 10), 0.5),
        "degree": controls.slider("degree", range(1, 9), 3),
        "a": controls.slider("a", controls.log_steps(0.05, 10), 0.5),
    }

    def draw(data: str, kernel: str, C: float, tool: str, **values: float) -> None:
        if board.scene is not SCENES[data]:
            board.load(SCENES[data])
        for text, name in zip(key.texts, board.scene.classes, strict=False):
            text.set_text(name)
        make, used = KERNELS[kernel]
        for name, knob in knobs.items():
            knob.layout.display = None if name in used else "none"
        ax.set_title("")
        try:
            svm = fit(SVC(C, make(**{name: values[name] for name in used})), board.X, board.y)
        except ValueError:
            plots.points(ax, board.X, board.y)
            raise
        plots.machine(ax, svm, board.X, board.y)
        ax.set_title(summary(svm, board.X, board.y), size=15)

    lab: Lab = Lab(
        picture,
        draw,
        on_pointer=lambda pointer: board.touch(pointer, lab.values["tool"]),
        data=controls.menu("data", SCENES.keys(), data),
        tool=controls.choice("pointer", TOOLS),
        reset=controls.button("reset the points", lambda: board.load(board.scene)),
        kernel=controls.choice("kernel", KERNELS.keys(), kernel),
        C=controls.slider("C", [*controls.log_steps(0.01, 10_000, 10), math.inf], 10),
        **knobs,
    )
    return lab


def fit(svm: SVC, X: Matrix, y: Labels) -> SVC:
    if len(set(y)) < 2:
        raise ValueError("Add at least one point of each class: choose “add”, then click.")
    return svm.fit(X, y)


def summary(svm: SVC, X: Matrix, y: Labels) -> str:
    text = f"{len(svm.support_)} support vectors    training error {1 - svm.score(X, y):.1%}"
    if isinstance(svm.kernel, Linear) and (norm := np.linalg.norm(svm.w_)) > 1e-6:
        text += f"    margin width {2 / norm:.2f}"
    return text
