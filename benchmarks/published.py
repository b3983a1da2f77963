"""YModPred's own benchmark: its files and split, beside its paper's figures and its weights'.

    python -m benchmarks.published

It runs the pipeline in a workspace of its own, whose report has the grid of encodings and t-SNE.
"""

import numpy as np
from tabulate import tabulate

from benchmarks import common
from modsite.data.dataset import Dataset
from modsite.evaluation.figures import row_logits
from modsite.files import read_json
from modsite.metrics.scores import LABELS, Ranking
from modsite.models.released import released_bundle
from modsite.params import read_targets
from modsite.workspace import output

_SHOWN = ("sn", "sp", "acc", "mcc", "auroc")
_COMPARED = ("psi", "m1A", "m5C", "f5C")
# From Ao et al., BMC Biology 23:272 (2025): ACC, and AUROC where the text gives it.
_PAPER_FOLDS = {"m6A": "over 0.81", "m5C": "0.837", "psi": "0.770", "f5C": "0.813"}
_PAPER_FOLDS |= dict.fromkeys(("m1G", "m2G", "m22G"), "over 0.98")
_PAPER_TEST = {"m5C": "0.842 / 0.912", "psi": "0.781", "f5C": "0.808", "D": "0.982 / 0.996"}
_PAPER_TEST |= {"m6A": "0.826"}


def main() -> None:
    workspace = common.run_workspace("published")
    lines, pairs = [], []
    for name in read_targets(workspace / "params.yaml"):
        metrics = read_json(output(workspace, "evaluate", name) / "summary.json")["metrics"]
        dataset = Dataset.load(output(workspace, "preprocess", name))
        folds = "five-fold on the test file" if name == "m6A" else "five-fold"
        lines.append([name, folds, *(metrics["cv"][k] for k in _SHOWN), _PAPER_FOLDS.get(name)])
        test = dataset.rows if name == "m6A" else dataset.part("heldout")
        if test.empty:
            continue
        released = released_bundle(common.released_weights(name), name)
        theirs = Ranking(test.label, row_logits(released, dataset, test)).metrics()
        ours = {key: each["value"] for key, each in metrics["judged"].items()}
        own = [None if name == "m6A" else ours[key] for key in _SHOWN]
        weights = f"{theirs['acc']:.3f} / {theirs['auroc']:.3f}"
        lines.append([name, "test", *own, _PAPER_TEST.get(name), weights])
        if name in _COMPARED:
            pairs.append([(each["acc"], each["auroc"]) for each in (ours, theirs)])
    (acc, auroc), (rival_acc, rival_auroc) = np.mean(pairs, axis=0)
    weights = f"{rival_acc:.3f} / {rival_auroc:.3f}"
    lines.append(["mean", ", ".join(_COMPARED), None, None, acc, None, auroc, None, weights])
    headers = ["", "", *(LABELS[key] for key in _SHOWN), "paper: ACC / AUROC", "released weights"]
    print(tabulate(lines, headers, "github", ".3f", disable_numparse=[7]))
    raise SystemExit(bool(acc <= rival_acc or any(ours[1] <= rival[1] for ours, rival in pairs)))


if __name__ == "__main__":
    main()
