"""Which base of this transcript is modified? modsite against the released YModPred.

    python -m benchmarks.accuracy [SITES.tsv] [--models registry]

SITES.tsv has the columns `modification chrom start end strand gene label ymodpred`. Without it,
the rows are the pipeline's own held-out ones in mRNA, so `dvc repro` must have run here.
"""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import pandas as pd
import typer
from tabulate import tabulate

from benchmarks import common
from modsite import load_models
from modsite.data.dataset import Dataset
from modsite.evaluation.figures import row_logits
from modsite.metrics.intervals import metric_intervals, paired_gain
from modsite.metrics.scores import Ranking
from modsite.models.released import released_bundle
from modsite.workspace import output


def listed_rows(sites: Path, target: str, models: str | None) -> pd.DataFrame:
    rows = pd.read_csv(sites, sep="\t").query("modification == @target").reset_index(drop=True)
    with TemporaryDirectory() as scratch:
        bed, scored = Path(scratch, "sites.bed"), Path(scratch, "scored.tsv")
        columns = ["chrom", "start", "end", "gene", "label", "strand"]
        rows[columns].to_csv(bed, sep="\t", header=False, index=False)
        command: list[str | Path] = [*common.MODSITE, "predict", "-t", target, "--sites", bed]
        command += ["--genome", common.genome(), "--annotation", common.annotation(), "-o", scored]
        subprocess.run(command + (["--models", models] if models else []), check=True)
        # A site that is no candidate once its transcript is spliced ranks last.
        return rows.assign(ours=pd.read_csv(scored, sep="\t").score.fillna(0))


def own_rows(target: str, models: str | None) -> pd.DataFrame:
    dataset = Dataset.load(output(Path(), "preprocess", target))
    rows = dataset.part("heldout").query("rna == 'mRNA'")
    released = released_bundle(common.released_weights(target), target)
    return rows.assign(
        gene=rows.unit,
        ours=row_logits(load_models(models, target)[0].bundle, dataset, rows),
        ymodpred=row_logits(released, dataset, rows),
    )


def main(sites: Annotated[Path | None, typer.Argument()] = None, models: str | None = None) -> None:
    lines, areas = [], []
    for target in common.MRNA:
        rows = listed_rows(sites, target, models) if sites else own_rows(target, models)
        groups = load_models(models, target)[0].manifest.training_groups
        if seen := set(rows.gene) & {gene for group in groups for gene in group}:
            raise SystemExit(f"{target} was trained on {len(seen)} of these genes")
        ours = metric_intervals(rows.label, rows.ours, rows.gene)
        theirs = Ranking(rows.label, rows.ymodpred).metrics()
        areas.append((ours["auroc"].value, theirs["auroc"]))
        lines.append(
            [
                target,
                f"{rows.label.sum():,} / {(rows.label == 0).sum():,}",
                str(ours["auroc"]),
                f"{theirs['auroc']:.3f}",
                str(paired_gain(rows.label, rows.ours, rows.ymodpred, rows.gene)),
                f"{ours['sn_at_5pct'].value:.2f} / {theirs['sn_at_5pct']:.2f}",
            ]
        )
    mean, rival = np.mean(areas, axis=0)
    lead = f"{(mean - 0.5) / (rival - 0.5):.2f} times its lead over chance"
    lines.append(["mean", "", f"{mean:.3f}", f"{rival:.3f}", lead, ""])
    headers = ["", "sites / others", "AUROC", "YModPred", "difference", "Sn at 5%: ours / its"]
    print(tabulate(lines, headers, "github", disable_numparse=True))
    raise SystemExit(any(ours <= theirs for ours, theirs in areas))


if __name__ == "__main__":
    typer.run(main)
