"""ROC and precision-recall curves, as a table and as pictures."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from modsite.metrics.scores import Ranking
from modsite.models.predictor import scores

_POINTS = 300
_AXES = {
    "roc": {"fpr": "False-call rate", "tpr": "Sensitivity"},
    "pr": {"tpr": "Sensitivity", "precision": "Precision"},
}


def curve(labels: "pd.Series[int]", logits: "pd.Series[float]") -> pd.DataFrame:
    """Thinned to points evenly spaced along the ROC curve."""
    points = pd.DataFrame(Ranking(labels, logits).curve())
    points["score"] = scores(points.threshold.to_numpy())
    step = np.ceil((points.fpr + points.tpr) * _POINTS / 2)
    return points.groupby(step).tail(1)


def write_curves(judged: pd.DataFrame, title: str, folder: Path) -> None:
    """`roc` and `pr`, each as `.csv` (the model) and `.png` (with the baseline)."""
    model, baseline = curve(judged.label, judged.logit), curve(judged.label, judged.baseline)
    for name, labels in _AXES.items():
        x, y = labels
        model[[x, y, "score"]].to_csv(folder / f"{name}.csv", index=False, float_format="%.5f")
        figure = Figure(figsize=(4.6, 4.4), layout="constrained")
        axes = figure.add_subplot(xlabel=labels[x], ylabel=labels[y], title=title)
        axes.plot(model[x], model[y], label="model")
        axes.plot(baseline[x], baseline[y], label="k-mer baseline")
        chance = [0, 1] if name == "roc" else [judged.label.mean()] * 2
        axes.plot([0, 1], chance, ":", color="grey", label="chance")
        axes.legend(frameon=False)
        figure.savefig(folder / f"{name}.png", dpi=110)
