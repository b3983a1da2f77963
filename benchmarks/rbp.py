"""Ranking RNAcompete probes from HTR-SELEX reads, and the cost of a million reads.

    python -m benchmarks.rbp FOLDER [--no-accuracy] [--no-cost]

FOLDER holds the files that the `rbp` parameter file names. The million reads are simulated.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import typer
from tabulate import tabulate

from benchmarks import common
from modsite.data.dataset import Dataset
from modsite.evaluation.probes import probe_figures
from modsite.models.bundle import Bundle
from modsite.training.trainer import Recipe, Trainer
from modsite.workspace import output

_RECIPE_FROM, _UNSEEN = ("RBP7", "RBP4"), ("RBP8", "RBP13")
_RIVALS = {
    "7-mers": Recipe.complete("zscore", {}),
    "5-mers": Recipe.complete("zscore", {"size": 5}),
    "rbns_cnn": Recipe.complete("rbns_cnn", {}),
}


def ranking_table(folder: Path) -> str:
    workspace, found = common.run_workspace("rbp", {"rbp": folder}), {}
    for name in _RECIPE_FROM + _UNSEEN:
        dataset = Dataset.load(output(workspace, "preprocess", name))
        probes = pd.read_parquet(output(workspace, "preprocess", name) / "probes.parquet")
        networks = [Bundle.load(output(workspace, "evaluate", name) / "bundle").network]
        networks += [Trainer(dataset, recipe, seed=0).train()[0] for recipe in _RIVALS.values()]
        figures = (probe_figures(probes, network) for network in networks)
        found[name] = np.array([(each["average_precision"], each["pearson_r"]) for each in figures])
    found["mean"] = np.mean(list(found.values()), axis=0)
    found["mean of the last two"] = np.mean([found[name] for name in _UNSEEN], axis=0)
    lines = [
        [name, *(f"{ap:.3f} / {r:.2f}" for ap, r in each), f"{each[0, 0] / each[1, 0]:.2f}"]
        for name, each in found.items()
    ]
    return tabulate(lines, ["AP / r", "affinity", *_RIVALS, "times the 7-mers' AP"], "github")


def cost_table(probes: Path) -> str:
    lines = []
    for architecture in ("affinity", "rbns_cnn"):
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            common.write_reads(folder / "reads.seq", 1_000_000)
            common.measure(*common.MODSITE, "init", folder)
            data = {"kind": "reads", "window": 21, "files": [{"path": "reads.seq"}]}
            target = {"data": data, "tune": {"space": {"sitenet": None, architecture: {}}}}
            gate = {"floors": {"auroc": 0.55}, "baseline_slack": 0.2}
            (folder / "params.yaml").write_text(
                json.dumps({"gate": gate, "targets": {"a": target}})
            )
            for words in (["run"], ["predict", "--models", "registry", str(probes)]):
                cost = common.measure(*common.MODSITE, *words, folder=folder)
                lines.append(
                    [architecture, words[0], f"{cost.seconds:.0f}", f"{cost.gigabytes:.2f}"]
                )
    return tabulate(lines, ["", "command", "seconds", "GB"], "github")


def main(folder: Path, accuracy: bool = True, cost: bool = True) -> None:
    if accuracy:
        print(ranking_table(folder.resolve()), flush=True)
    if cost:
        print(cost_table(folder.resolve() / "RNAcompete_sequences.txt.gz"))


if __name__ == "__main__":
    typer.run(main)
