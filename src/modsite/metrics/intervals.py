"""95% bootstrap intervals. Whole groups are redrawn, as rows of one group are not independent."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from modsite.metrics.scores import Floats, Ranking

DRAWS = 1000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f})"


def bootstrap(
    measure: Callable[[Floats], dict[str, float]], groups: ArrayLike, count: int = DRAWS
) -> dict[str, Estimate]:
    """`measure` takes a weight for each row. Draws that leave it undefined are passed over."""
    names, member = np.unique(np.asarray(groups), return_inverse=True)
    rng = np.random.default_rng(0)
    draws = []
    for _ in range(count):
        times = np.bincount(rng.integers(len(names), size=len(names)), minlength=len(names))
        draws.append(measure(times[member].astype(np.float64)))
    estimates = {}
    for name, value in measure(np.ones(len(member))).items():
        defined = [draw[name] for draw in draws if np.isfinite(draw[name])]
        low, high = np.percentile(defined, [2.5, 97.5]) if defined else (np.nan, np.nan)
        estimates[name] = Estimate(value, float(low), float(high))
    return estimates


def metric_intervals(
    labels: ArrayLike, scores: ArrayLike, groups: ArrayLike, threshold: float = 0.0
) -> dict[str, Estimate]:
    ranking = Ranking(labels, scores)
    return bootstrap(lambda weights: ranking.metrics(threshold, weights), groups)


def paired_gain(
    labels: ArrayLike,
    scores: ArrayLike,
    rival: ArrayLike,
    groups: ArrayLike,
    metric: str = "auroc",
    draws: int = DRAWS,
) -> Estimate:
    """The metric of `scores` less that of `rival`, both on the same draws."""
    ours, theirs = Ranking(labels, scores), Ranking(labels, rival)

    def gain(weights: Floats) -> dict[str, float]:
        return {"gain": ours.metrics(0, weights)[metric] - theirs.metrics(0, weights)[metric]}

    return bootstrap(gain, groups, draws)["gain"]
