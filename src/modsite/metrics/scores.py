"""Classification metrics, with row weights so that a bootstrap need not sort again."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

LABELS = {
    "auroc": "AUROC",
    "auprc": "AUPRC",
    "sn_at_1pct": "Sensitivity at 1% false calls",
    "sn_at_5pct": "Sensitivity at 5% false calls",
    "sn": "Sn",
    "sp": "Sp",
    "acc": "ACC",
    "mcc": "MCC",
}
METRICS = tuple(LABELS)


class Ranking:
    """Rows ordered by score. A metric that needs a missing class is NaN."""

    def __init__(self, labels: ArrayLike, scores: ArrayLike) -> None:
        values = np.asarray(scores, dtype=np.float64)
        self._finite = bool(np.isfinite(values).all())
        self._labels = np.asarray(labels, dtype=bool)
        descending, self._rank = np.unique(-values, return_inverse=True)
        self._thresholds = -descending

    def _counts(self, weights: Floats | None) -> tuple[Floats, Floats]:
        """True and false calls as the threshold falls past each distinct score, from none."""
        weight = np.ones(len(self._labels)) if weights is None else weights
        size = len(self._thresholds) + 1
        true = np.bincount(self._rank + 1, weight * self._labels, size).cumsum()
        false = np.bincount(self._rank + 1, weight * ~self._labels, size).cumsum()
        return true.astype(np.float64), false.astype(np.float64)

    def curve(self) -> dict[str, Floats]:
        """The points of the ROC and precision-recall curves."""
        true, false = self._counts(None)
        return {
            "threshold": np.r_[np.inf, self._thresholds],
            "fpr": false / false[-1],
            "tpr": true / true[-1],
            "precision": np.r_[1.0, true[1:] / (true + false)[1:]],
        }

    def metrics(self, threshold: float = 0.0, weights: Floats | None = None) -> dict[str, float]:
        """Sn, Sp, ACC and MCC count a score of `threshold` or more as a call."""
        true, false = self._counts(weights)
        positives, negatives = true[-1], false[-1]
        if not (positives and negatives and self._finite):
            return dict.fromkeys(METRICS, float("nan"))
        cut = np.count_nonzero(self._thresholds >= threshold)
        tp, fp = true[cut], false[cut]
        tn, fn = negatives - fp, positives - tp
        spread = np.sqrt((tp + fp) * positives * negatives * (tn + fn))
        values = {
            "auroc": np.trapezoid(true, false) / positives / negatives,
            "auprc": np.diff(true) @ (true / np.maximum(true + false, 1e-12))[1:] / positives,
            "sn_at_1pct": true[np.searchsorted(false, 0.01 * negatives, "right") - 1] / positives,
            "sn_at_5pct": true[np.searchsorted(false, 0.05 * negatives, "right") - 1] / positives,
            "sn": tp / positives,
            "sp": tn / negatives,
            "acc": (tp + tn) / (positives + negatives),
            "mcc": (tp * tn - fp * fn) / spread if spread else 0.0,
        }
        return {name: float(value) for name, value in values.items()}


def scores(logits: Floats | np.float64) -> Floats:
    """From 0 to 1. Training is class-balanced, so this is no probability of being modified."""
    return np.asarray(1 / (1 + np.exp(-np.maximum(logits, -80))))


def auroc(labels: ArrayLike, scores: ArrayLike) -> float:
    return Ranking(labels, scores).metrics()["auroc"]
