"""From a model's logit to a p-value and a call."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from modsite.metrics.scores import Floats

GUARD_SHARE = 1e-4
_RANK_STEP = 1.005


@dataclass(frozen=True)
class Calibration:
    """The upper tail of a null set: `logits[i]` is its `ranks[i]`-th highest logit.

    The first 200 ranks are all kept and then one in every half per cent, so a p-value is never
    too small and at most 1% too large.
    """

    null: str
    """What the null set is, in words."""
    ranks: list[int]
    logits: list[float]
    max_p: float
    guard: float | None = None
    """A call must also exceed this logit, which 1 in 10,000 mRNA candidates does."""

    @classmethod
    def fit(
        cls, null: str, logits: ArrayLike, max_p: float, background: ArrayLike | None = None
    ) -> "Calibration":
        descending = -np.sort(-np.asarray(logits, dtype=np.float64))
        size = len(descending)
        steps = int(np.log(size) / np.log(_RANK_STEP)) + 2
        ranks = np.unique(np.geomspace(1, size, steps).round().astype(int))
        guard = None
        if background is not None:
            guard = float(np.quantile(np.asarray(background), 1 - GUARD_SHARE, method="higher"))
        return cls(null, ranks.tolist(), descending[ranks - 1].tolist(), max_p, guard)

    @cached_property
    def _steps(self) -> tuple[Floats, Floats]:
        """Ascending logits, and the p-value of whatever lies above none, one, two... of them."""
        size = self.ranks[-1]
        at_least_as_high = np.r_[size, np.maximum(np.array(self.ranks[::-1]) - 1, 1)]
        return np.array(self.logits[::-1]), at_least_as_high / size

    def p_values(self, logits: ArrayLike) -> Floats:
        """The share of the null set that scores at least as high; never less than one member."""
        edges, shares = self._steps
        return np.asarray(shares[np.searchsorted(edges, np.asarray(logits), side="left")])

    def threshold(self, max_p: float | None = None) -> float:
        """The logit that a call must exceed."""
        edges, shares = self._steps
        too_common = np.count_nonzero(shares > (self.max_p if max_p is None else max_p))
        cut = float(np.r_[-np.inf, edges, np.inf][too_common])
        return cut if self.guard is None else max(cut, self.guard)

    def called(self, logits: ArrayLike, max_p: float | None = None) -> NDArray[np.bool_]:
        return np.asarray(logits) > np.float64(self.threshold(max_p))

    def chance(self, max_p: float | None = None) -> float:
        """The share of the null set that is called."""
        threshold = self.threshold(max_p)
        return 0.0 if threshold == np.inf else float(self.p_values(np.nextafter(threshold, np.inf)))
