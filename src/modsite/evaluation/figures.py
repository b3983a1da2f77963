"""A model's figures: fold by fold, and on the rows that it is judged on, beside the baseline's."""

from typing import Any

import numpy as np
import pandas as pd

from modsite.data.dataset import Dataset
from modsite.metrics.intervals import metric_intervals, paired_gain
from modsite.metrics.scores import METRICS, Floats, Ranking
from modsite.models.bundle import Bundle
from modsite.models.predictor import window_logits

HELD_OUT, POOLED = "held out", "pooled out of fold"
_THRESHOLD_FREE = ("auroc", "auprc", "sn_at_1pct", "sn_at_5pct")


def row_logits(bundle: Bundle, dataset: Dataset, rows: pd.DataFrame) -> Floats:
    """For any bundle: one with a wider window than the data set's sees N beyond it."""
    return window_logits(bundle.network, list(dataset.windows(rows)))


def judged_rows(
    dataset: Dataset, model: Bundle, baseline: Bundle, out_of_fold: pd.DataFrame
) -> pd.DataFrame:
    """The held-out rows or, if there are none, the training rows with out-of-fold logits."""
    rows = dataset.part("heldout")
    if rows.empty:
        return _with_logits(dataset, out_of_fold)
    return rows.assign(
        logit=row_logits(model, dataset, rows), baseline=row_logits(baseline, dataset, rows)
    )


def _with_logits(dataset: Dataset, out_of_fold: pd.DataFrame) -> pd.DataFrame:
    logits = {"logit": out_of_fold[dataset.views[0]], "baseline": out_of_fold.baseline}
    return dataset.rows.loc[out_of_fold.index].assign(**logits)


def figures(
    dataset: Dataset, model: Bundle, judged: pd.DataFrame, out_of_fold: pd.DataFrame
) -> dict[str, Any]:
    calibration = model.manifest.calibration
    assert calibration is not None
    calling = float(np.nextafter(calibration.threshold(), np.inf))

    def threshold(rows: pd.DataFrame) -> float:
        return 0.0 if 0.4 <= rows.label.mean() <= 0.6 else calling

    training = _with_logits(dataset, out_of_fold)
    folds = [
        Ranking(rows.label, rows.logit).metrics(threshold(training))
        for _, rows in training.groupby("fold")
    ]
    ours = metric_intervals(judged.label, judged.logit, judged.group, threshold(judged))
    baseline = metric_intervals(judged.label, judged.baseline, judged.group)
    sites, called = judged.label == 1, judged.logit >= calling
    return {
        "benchmark": dataset.about["benchmark"],
        "judged_on": HELD_OUT if (judged.split == "heldout").all() else POOLED,
        "positives": int(sites.sum()),
        "negatives": int((~sites).sum()),
        "groups": judged.group[sites].nunique(),
        "cut": "the calling threshold" if threshold(judged) else "a score of 0.5",
        "judged": {name: estimate._asdict() for name, estimate in ours.items()},
        "baseline": {name: baseline[name]._asdict() for name in _THRESHOLD_FREE},
        "over_baseline": paired_gain(
            judged.label, judged.logit, judged.baseline, judged.group
        )._asdict(),
        "called": {
            "positives": float(called[sites].mean()),
            "negatives": float(called[~sites].mean()),
        },
        "by_rna": _by_rna(judged, calling),
        "cv": {name: float(np.mean([fold[name] for fold in folds])) for name in METRICS},
        "folds": folds,
        "counts": dataset.about["counts"],
    }


def _by_rna(judged: pd.DataFrame, calling: float) -> dict[str, dict[str, float]]:
    """Pooling kinds of RNA flatters a model if one of them is easy."""
    return {
        str(rna): {
            "positives": int(rows.label.sum()),
            "called": float((rows.logit[rows.label == 1] >= calling).mean()),
            **{name: Ranking(rows.label, rows.logit).metrics()[name] for name in _THRESHOLD_FREE},
        }
        for rna, rows in judged.groupby("rna")
        if rows.label.nunique() == 2
    }


def shared_rows(dataset: Dataset, champion: Bundle) -> pd.DataFrame:
    """The held-out rows whose groups hold nothing that the champion trained on."""
    rows = dataset.part("heldout")
    if champion.manifest.kind != dataset.about["kind"]:
        return rows[:0]
    trained = {unit for group in champion.manifest.training_groups for unit in group}
    return rows[~rows.group.isin(rows.group[rows.unit.isin(trained)])]
