"""How well a model of reads ranks the probes of another assay, which it never trained on."""

from typing import Any

import numpy as np
import pandas as pd

from modsite.metrics.intervals import paired_gain
from modsite.metrics.scores import Floats, Ranking, scores
from modsite.models.network import Network
from modsite.models.predictor import window_logits
from modsite.sequence.alphabet import encode

_DRAWS = 200


def probe_figures(
    probes: pd.DataFrame, model: Network, baseline: Network | None = None
) -> dict[str, Any]:
    """Average precision with the strongest as positives and, given intensities, Pearson's r."""
    sequences = [encode(text) for text in probes.sequence.tolist()]

    def measured(logits: Floats) -> dict[str, float | None]:
        r = float(probes.intensity.corr(pd.Series(scores(logits), probes.index)))
        precision = Ranking(probes.label, logits).metrics()["auprc"]
        return {"average_precision": precision, "pearson_r": r if np.isfinite(r) else None}

    ours = window_logits(model, sequences)
    figures: dict[str, Any] = {"count": len(probes), "top": int(probes.label.sum())}
    figures |= measured(ours)
    if baseline:
        theirs = window_logits(baseline, sequences)
        gain = paired_gain(probes.label, ours, theirs, probes.index, "auprc", _DRAWS)
        figures |= {"baseline": measured(theirs), "over_baseline": gain._asdict()}
    return figures
