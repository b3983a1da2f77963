"""The rows of a reads target: bound reads, against the input library or their own shuffles."""

import numpy as np
import pandas as pd

from modsite.config import Data, Preprocess
from modsite.data import shuffle
from modsite.data.splits import connect
from modsite.sequence.alphabet import Codes, Positions, encode

_GROUPS = 1000
_HALF = 16
_MAX_KEPT_OUT = 20_000
_ADAPTER_SHARE = 0.05
_SHUFFLED_AT_A_TIME = 50_000


def read_rows(
    examples: pd.DataFrame, data: Data, settings: Preprocess, seed: int
) -> tuple[Codes, pd.DataFrame, dict[str, int]]:
    """The track, the rows (without folds), and no counts.

    Reads are dealt by their hash into 1,000 groups, near copies and shuffles with their source. So
    a read keeps its group as data are added, and a bundle can list the groups that it trained on.
    """
    usable = examples.loc[examples.problem == "", ["sequence", "label"]]
    if data.shuffle:
        usable = usable[usable.label == 1]
    usable = usable.sort_values("sequence", ignore_index=True)
    padded = usable.sequence.str.ljust(data.window, "N")
    reads = encode(padded.str.cat()).reshape(-1, data.window)
    rows = pd.DataFrame({"label": usable.label.astype("int8"), "group": _groups(usable.sequence)})
    if data.shuffle:
        mix = shuffle.dinucleotide if data.shuffle == "dinucleotide" else shuffle.mononucleotide
        lengths, rng = np.array(usable.sequence.str.len(), np.int64), np.random.default_rng(seed)
        parts = (
            slice(i, i + _SHUFFLED_AT_A_TIME) for i in range(0, len(rows), _SHUFFLED_AT_A_TIME)
        )
        reads = np.concatenate([reads, *(mix(reads[part], lengths[part], rng) for part in parts)])
        rows = pd.concat([rows, rows.assign(label=0)], ignore_index=True)

    share = min(settings.heldout_share, _MAX_KEPT_OUT / (rows.label == 1).sum())
    held = rows.group < share * _GROUPS
    null = (rows.label == 0) & (rows.group >= (1 - share / 2) * _GROUPS) & ~held
    flank = np.int16(data.window // 2)
    rows = rows.assign(
        split=pd.Categorical.from_codes(held + 2 * null, pd.Index(["train", "heldout", "null"])),
        role=pd.Series("labelled", rows.index, "category"),
        rna=pd.Series("unknown", rows.index, "category"),
        unit=pd.Categorical.from_codes(rows.group, "reads " + pd.RangeIndex(_GROUPS).astype(str)),
        centre=np.arange(len(rows)) * data.window + int(flank),
        left=flank,
        right=flank,
    )
    return reads.ravel(), rows, {}


def _groups(reads: "pd.Series[str]") -> Positions:
    """A copy with one error keeps one of its ends, if the read is long enough for two."""
    hashes = pd.Series(pd.util.hash_array(reads.to_numpy(), categorize=False))
    long, pairs = reads[reads.str.len() >= 2 * _HALF], list[tuple[int, int]]()
    for ends in (long.str[:_HALF], long.str[-_HALF:]):
        alike = long.index.to_series().groupby(ends)
        sizes = alike.transform("size")
        copies = alike.transform("first")[(sizes > 1) & (sizes < _ADAPTER_SHARE * len(reads))]
        pairs += zip(copies.tolist(), copies.index.tolist(), strict=True)
    least = hashes.groupby(connect(len(reads), pairs)).transform("min")
    return (least.to_numpy() % _GROUPS).astype(np.int64)
