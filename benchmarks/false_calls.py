"""The share of unlabelled candidates that is called by default, in mRNAs that a model has not seen.

    python -m benchmarks.false_calls [--models registry]

It reads the pipeline's data sets, so `dvc repro` must have run here. Genes that trained a model
are left out, and so are known sites and the members of its null set.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import typer
from tabulate import tabulate

from benchmarks import common
from modsite import load_models
from modsite.data.dataset import Dataset
from modsite.inference.rows import Rows
from modsite.inference.scan import Scan
from modsite.models.predictor import Predictor
from modsite.sequence.alphabet import decode
from modsite.sequence.fasta import Record
from modsite.sequence.reference import Reference, read_reference
from modsite.workspace import output


def calls(predictor: Predictor, source: Reference | list[Record]) -> pd.DataFrame:
    def frame(rows: Rows) -> pd.DataFrame:
        ids = np.array(rows.ids)[rows.owners]
        return pd.DataFrame({"transcript": ids, "position": rows.positions, "called": rows.called})

    scan = Scan([predictor], every=True)
    return pd.concat(scan.run(scan.segments(source), frame), ignore_index=True)


def main(models: str | None = None) -> None:
    reference = read_reference(common.genome(), common.annotation())
    lines = []
    for predictor in load_models(models, common.MRNA + common.TRNA):
        rows = Dataset.load(output(Path(), "preprocess", predictor.target)).rows
        trained = {gene for group in predictor.manifest.training_groups for gene in group}
        unseen = [t for t in reference.transcripts if t.rna == "mRNA" and t.gene not in trained]
        bare = [Record("", n, t.id, decode(reference.spliced(t))) for n, t in enumerate(unseen)]
        used = (rows.label == 1) | (rows.split == "null")
        known = rows.loc[used, ["transcript", "position"]].assign(known=True)
        shares = []
        for source in (Reference(reference.genome, unseen), bare):
            found = calls(predictor, source).merge(known, how="left")
            found = found[found.known.isna()]
            held = found.called[found.transcript.isin(rows.transcript[rows.split == "heldout"])]
            shares += [f"{found.called.mean():.3%}", f"{held.mean():.2%}" if len(held) else ""]
        metrics, in_trna = predictor.manifest.metrics, ""
        if predictor.manifest.rna == "tRNA":
            in_trna = "{positives:.2f} at {negatives:.1%}".format(**metrics["called"])
            in_trna += f"; {metrics['judged']['sn_at_1pct']['value']:.2f} at 1%"
        lines.append([predictor.target, f"{len(found):,}", *shares, in_trna])
    headers = ["", "candidates", "with flanks", "held-out genes", "bare", "held-out genes"]
    headers.append("bare tRNAs, out of fold: sensitivity at false calls")
    print(tabulate(lines, headers, "github", disable_numparse=True))


if __name__ == "__main__":
    typer.run(main)
