"""ROC, precision-recall and loss curves, as tables and as pictures."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from modsite.metrics.scores import Ranking, scores

_POINTS = 300
AXES = {
    "roc": {"fpr": "False-call rate", "tpr": "Sensitivity"},
    "pr": {"tpr": "Sensitivity", "precision": "Precision"},
}


def curve(labels: ArrayLike, logits: ArrayLike) -> pd.DataFrame:
    """Thinned to points evenly spaced along the ROC curve."""
    points = pd.DataFrame(Ranking(labels, logits).curve())
    points["score"] = scores(points.threshold.to_numpy())
    step = np.ceil((points.fpr + points.tpr) * _POINTS / 2)
    return points.groupby(step).tail(1)


def draw_curves(axes: Axes, name: str, curves: Mapping[str, Any], title: str) -> None:
    (x, x_label), (y, y_label) = AXES[name].items()
    axes.set(xlabel=x_label, ylabel=y_label, title=title, ylim=(0, 1.02))
    for label, points in curves.items():
        style = "k:" if label == "chance" else "-"
        axes.plot(points[x], points[y], style, label=label, linewidth=1.3)
    axes.legend(frameon=False, fontsize="small")


def write_curves(judged: pd.DataFrame, title: str, folder: Path) -> None:
    """`roc` and `pr`, each as `.csv` (the model) and `.png` (with the baseline)."""
    model, baseline = curve(judged.label, judged.logit), curve(judged.label, judged.baseline)
    chance = {"fpr": [0, 1], "tpr": [0, 1], "precision": [judged.label.mean()] * 2}
    curves = {"model": model, "k-mer baseline": baseline, "chance": chance}
    for name, labels in AXES.items():
        model[[*labels, "score"]].to_csv(folder / f"{name}.csv", index=False, float_format="%.5f")
        figure = Figure(figsize=(3.7, 3.6), layout="constrained")
        draw_curves(figure.add_subplot(), name, curves, title)
        figure.savefig(folder / f"{name}.png")


def write_losses(losses: Mapping[str, Any], path: Path) -> None:
    figure = Figure(figsize=(3.7, 3.6), layout="constrained")
    draw_losses(figure.add_subplot(), losses["folds"], "Loss in each fold")
    figure.savefig(path)


def draw_losses(axes: Axes, runs: list[list[dict[str, float]]], title: str) -> None:
    axes.set(xlabel="Epoch", ylabel="Loss", title=title)
    for number, epochs in enumerate(runs):
        for colour, (name, values) in enumerate(pd.DataFrame(epochs).items()):
            label = None if number else str(name).removesuffix("_loss")
            axes.plot(values.index + 1, values, f"C{colour}.-", label=label, linewidth=1, ms=2)
    if any(runs):
        axes.legend(frameon=False, fontsize="small")
    else:
        axes.text(0.5, 0.5, "fitted in one go, with no epochs", ha="center")
