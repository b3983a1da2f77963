"""In silico mutagenesis: a sequence's logit with each of its bases changed to each other one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from modsite.metrics.scores import Floats, scores
from modsite.models.network import Network, WholeNetwork
from modsite.models.predictor import window_logits
from modsite.sequence.alphabet import Codes

BIN = 20


class Mutants(NamedTuple):
    """Of the stretch of a sequence that was mutated. It says what the model reads, not the cell."""

    start: int
    codes: Codes
    centre: int | None
    """The site's place in the stretch. It is never changed; a whole sequence has none."""
    logit: float
    logits: Floats
    """Shape (bases, 4). NaN for the base that is there already, and at the centre."""

    @property
    def changes(self) -> Floats:
        """In the score."""
        return scores(self.logits) - scores(np.float64(self.logit))

    @property
    def importance(self) -> Floats:
        """The mean fall in the logit when a base is changed. The centre takes its neighbours'."""
        falls = _row_means(self.logit - self.logits)
        if self.centre is not None:
            falls[self.centre] = falls[max(self.centre - 1, 0) : self.centre + 2].sum() / 2
        return falls


def _row_means(values: Floats) -> Floats:
    return np.asarray(np.nansum(values, axis=1) / np.maximum(np.isfinite(values).sum(axis=1), 1))


def mutagenesis(network: Network, sequence: Codes, reach: int | None = None) -> Mutants:
    """Every base that the network sees, or those within `reach` of the site. An N gets all four."""
    cut, start, end, centre = 0, 0, len(sequence), None
    if not isinstance(network, WholeNetwork):
        cut = max(len(sequence) // 2 - network.flank, 0)
        sequence = sequence[cut : len(sequence) - cut]
        middle = len(sequence) // 2
        centre = min(middle, middle if reach is None else reach)
        start, end = middle - centre, middle + centre + 1
    differs = sequence[start:end, None] != np.arange(4)
    if centre is not None:
        differs[centre] = False
    places, bases = np.nonzero(differs)
    mutants = np.tile(sequence, (len(places) + 1, 1))
    mutants[np.arange(len(places)), start + places] = bases
    scored, logits = window_logits(network, list(mutants)), np.full(differs.shape, np.nan)
    logits[differs] = scored[:-1]
    return Mutants(cut + start, sequence[start:end], centre, float(scored[-1]), logits)


def by_distance(mutated: Sequence[Mutants]) -> pd.DataFrame:
    """The absolute change in score, in bins of 20 nt: from the site, or else from the 5' end."""
    parts = []
    for each in mutated:
        offsets = np.arange(len(each.codes)) - (-1 if each.centre is None else each.centre)
        first = np.where(offsets > 0, (offsets - 1) // BIN * BIN + 1, offsets // BIN * BIN)
        changes = np.abs(each.changes).ravel()
        parts.append(pd.DataFrame({"from": first.repeat(4), "change": changes}).dropna())
    bins = pd.concat(parts).groupby("from").change.agg(mean="mean", variance="var").reset_index()
    bins.insert(1, "to", bins["from"] + BIN - 1)
    return bins
