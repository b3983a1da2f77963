"""The rows of a window target, which has no genome to say where they are from."""

import hashlib

import numpy as np
import pandas as pd

from modsite.config import Data, Preprocess
from modsite.data.similarity import fingerprint, same_centre_pairs, similar_pairs
from modsite.data.splits import connect, draw, sharing
from modsite.sequence.alphabet import Codes, encode
from modsite.sequence.windows import centres_of

_NULL_SHARE = 0.2
_MIN_NULL = 200


def window_rows(
    examples: pd.DataFrame, data: Data, settings: Preprocess
) -> tuple[Codes, pd.DataFrame, dict[str, int]]:
    """The track, the rows (without folds), and a count of the rows that were dropped."""
    usable = examples[examples.problem == ""].sort_values("sequence", ignore_index=True)
    windows = [encode(sequence) for sequence in usable.sequence]
    group, as_given = _groups(usable, windows, data), data.benchmark == "published"
    lot = pd.Series([draw(fingerprint(window)) for window in windows])
    exact, judged = usable.role != "weak", usable.role == "test"
    if settings.split:
        # A ninth of what is left decides when training stops.
        judged = held = lot.groupby(group).transform("first").rank(pct=True) <= 0.1
    elif judged.any() or as_given:
        held = group.isin(group[judged])
    else:
        enough = group[exact & (usable.label == 1)].nunique() >= settings.min_groups_for_heldout
        judged = held = group.isin(group[lot < settings.heldout_share]) & enough

    # The null is negatives that nothing trains on, if enough can be spared.
    spare = (exact & (usable.label == 0)).groupby(group).transform("all") & ~held
    null = spare & (lot.groupby(group).transform("first") > 1 - _NULL_SHARE)
    null &= null.sum() >= _MIN_NULL and not (as_given or settings.split)

    flank = data.window // 2
    track, centres = centres_of(windows, flank)
    rows = pd.DataFrame(
        {
            "label": usable.label.astype(int),
            "split": np.select([null, ~held, judged & exact], ["null", "train", "heldout"], ""),
            "role": np.where(exact, "labelled", "weak"),
            "centre": centres,
            "left": flank,
            "right": flank,
            "group": group,
            "unit": [hashlib.sha256(window.tobytes()).hexdigest()[:12] for window in windows],
            "rna": "unknown",
        }
    )
    return track, rows[rows.split != ""], {"sites_dropped": int((rows.split == "").sum())}


def _groups(usable: pd.DataFrame, windows: list[Codes], data: Data) -> "pd.Series[int]":
    if data.benchmark == "published":
        return usable.index.to_series()
    genes = sharing(usable.gene) if "gene" in usable else []
    pairs = [*similar_pairs(windows), *same_centre_pairs(windows), *genes]
    return pd.Series(connect(len(windows), pairs))
