"""Measures the trained model, and writes the bundle again with its figures in it."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from modsite.data.dataset import Dataset
from modsite.evaluation.curves import write_curves, write_losses
from modsite.evaluation.figures import figures, judged_rows
from modsite.evaluation.probes import probe_figures
from modsite.files import atomic_folder, read_json, write_json
from modsite.models.bundle import Bundle

_DESCRIBED = ("target", "architecture", "hyperparameters", "data_hash", "code_version")


def evaluate(dataset: Path, trained: Path, out: Path) -> None:
    data = Dataset.load(dataset)
    model, baseline = Bundle.load(trained / "bundle"), Bundle.load(trained / "baseline")
    out_of_fold = pd.read_parquet(trained / "out_of_fold.parquet")
    judged = judged_rows(data, model, baseline, out_of_fold)
    metrics = figures(data, model, judged, out_of_fold)
    headline = {name: round(each["value"], 4) for name, each in metrics["judged"].items()}
    headline |= {
        "cv_auroc": round(metrics["cv"]["auroc"], 4),
        "baseline_auroc": round(metrics["baseline"]["auroc"]["value"], 4),
    }
    if (dataset / "probes.parquet").exists():
        probes = pd.read_parquet(dataset / "probes.parquet")
        metrics["probes"] = probe_figures(probes, model.network, baseline.network)
        headline["probes_average_precision"] = round(metrics["probes"]["average_precision"], 4)
    losses = read_json(trained / "losses.json")
    summary = {key: getattr(model.manifest, key) for key in _DESCRIBED} | {
        "digest": model.digest,
        "metrics": metrics,
        "losses": losses,
    }
    with atomic_folder(out) as draft:
        Bundle(replace(model.manifest, metrics=metrics), model.network).save(draft / "bundle")
        judged.to_parquet(draft / "judged.parquet")
        write_json(draft / "summary.json", summary)
        write_json(draft / "metrics.json", headline)
        write_curves(judged, f"{model.manifest.target}, {metrics['judged_on']}", draft)
        write_losses(losses, draft / "losses.png")
