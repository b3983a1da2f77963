"""From validated examples to a data set."""

import hashlib

import pandas as pd

from modsite.config import Data, Preprocess
from modsite.data.dataset import Dataset
from modsite.data.read_rows import read_rows
from modsite.data.site_rows import site_rows
from modsite.data.splits import assign_folds
from modsite.data.window_rows import window_rows
from modsite.errors import ModsiteError


def build_dataset(
    target: str,
    examples: pd.DataFrame,
    transcripts: pd.DataFrame | None,
    data: Data,
    settings: Preprocess,
    seed: int,
) -> Dataset:
    if data.kind == "reads":
        track, rows, counts = read_rows(examples, data, settings, seed)
    elif transcripts is None:
        track, rows, counts = window_rows(examples, data, settings)
    else:
        track, rows, counts = site_rows(examples, transcripts, data, settings, seed)
    rows = rows.reset_index(drop=True).astype({"label": "int8"})
    # Cross-validation and the search take a sample of large data; the final model takes them all.
    folded = rows[rows.split == "train"]
    sizes = (folded.label * (folded.role == "labelled")).astype(int).groupby(folded.group).sum()
    before = (sizes := sizes.sample(frac=1, random_state=seed)).cumsum() - sizes
    folded = folded[folded.group.isin(sizes.index[before < settings.positives_in_folds])]
    try:
        folds = assign_folds(folded, settings.folds, seed)
    except ModsiteError as error:
        raise ModsiteError(f"{', '.join(examples.file.unique())}: {error}") from None
    rows["fold"] = folds.reindex(rows.index, fill_value=-1).astype("int8")
    if rows.label[rows.split == "heldout"].nunique() == 1:
        raise ModsiteError(f"{target}: the held-out rows are all of one class")

    for (split, role, label), part in rows.groupby(["split", "role", "label"]):
        counts[f"{split}_{role}_{'positives' if label else 'negatives'}"] = len(part)
    for split, part in rows[(rows.role == "labelled") & (rows.label == 1)].groupby("split"):
        counts[f"{split!s}_groups"] = part.group.nunique()
    about = data.model_dump(
        include={"kind", "benchmark", "rna", "motif", "window", "form", "credit"}
    )
    about |= {"target": target, "data_hash": _labels_hash(examples, data), "counts": counts}
    return Dataset(track, rows, about)


def _labels_hash(examples: pd.DataFrame, data: Data) -> str:
    """Of the labels that are used, in any order: a new seed or a resaved file is not new data."""
    used = examples[(examples.problem == "") & ((examples.label == 1) | (data.kind != "site"))]
    lines = used.sequence + used.label.astype(str) + used.role
    return hashlib.sha256(lines.sort_values().str.cat(sep="\n").encode()).hexdigest()
