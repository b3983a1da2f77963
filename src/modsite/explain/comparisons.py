"""The slow analyses, each as blocks of a page, files, and figures for MLflow."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from modsite.data.dataset import Dataset
from modsite.evaluation.curves import AXES, curve, draw_curves, draw_losses
from modsite.explain import findings, pictures
from modsite.explain.page import Block, block
from modsite.files import say
from modsite.metrics.intervals import metric_intervals
from modsite.metrics.scores import LABELS
from modsite.models.bundle import Bundle
from modsite.models.reader_cnn import ReaderCNN
from modsite.training.final import pack
from modsite.training.trainer import Recipe, Trainer, score_rows

_EMBEDDED_OF_A_CLASS = 500
_REPORTED = ("auroc", "auprc", "acc", "mcc")


@dataclass
class Comparisons:
    dataset: Dataset
    evaluated: Path
    seed: int
    folder: Path
    blocks: list[Block] = field(default_factory=list)
    metrics: dict[str, float] = field(default_factory=dict)
    curves: dict[str, Any] = field(default_factory=dict)

    def encodings(self) -> None:
        from modsite.evaluation.grid import encoding_grid

        grid = encoding_grid(self.dataset, self.seed)
        grid.to_csv(self.folder / "encodings.tsv", sep="\t", index=False, float_format="%.4f")
        for encoding, classifier, auroc, _ in grid.to_numpy():
            self.metrics[f"grid/cv_auroc of {encoding} by {classifier}"] = auroc
        maps = [
            pictures.heat_map(
                grid.pivot_table(name, "encoding", "classifier", sort=False), LABELS[name]
            )
            for name in ("auroc", "acc")
        ]
        text = "Means over the model's own folds, on balanced training rows, with nothing tuned."
        best = grid.nlargest(3, "auroc").rename(columns=LABELS).to_dict("records")
        self.blocks.append(block("Seven encodings by four classifiers", text, maps, best))

    def embedding(self) -> None:
        from modsite.explain.embedding import embeddings

        rows = self.dataset.shown_rows(self.seed)
        rows = rows.groupby("label").head(
            min(rows.label.value_counts().min(), _EMBEDDED_OF_A_CLASS)
        )
        network = Bundle.load(self.evaluated / "bundle").network
        points = embeddings(network, list(self.dataset.windows(rows)))
        held_out = (rows.split == "heldout").all()
        text = "Held-out rows." if held_out else "Training rows, which flatter the model."
        figure = pictures.embedding_plot(points, rows.label, "Label: 1 is positive")
        self.blocks.append(block("t-SNE", text, [figure]))

    def architectures(self, recipes: Mapping[str, Recipe], code_version: str) -> None:
        """Each is trained with no search and scored on the rows that the model was judged on."""
        judged = pd.read_parquet(self.evaluated / "judged.parquet")
        logits, losses, explained = {"chosen": judged.logit}, {}, []
        for name, recipe in recipes.items():
            say(f"{self.dataset.about['target']}: training {name}")
            trainer, view = Trainer(self.dataset, recipe, self.seed), self.dataset.views[0]
            network, losses[name] = trainer.train()
            pack(trainer, network, None, code_version).save(self.folder / name)
            if (judged.split == "heldout").all():
                logits[name] = pd.Series(
                    score_rows(network, self.dataset, judged, view), judged.index
                )
            else:
                folds = [trainer.fold(fold).scores[view] for fold in range(self.dataset.folds)]
                logits[name] = pd.concat(folds)[judged.index]
            if isinstance(network, ReaderCNN):
                best = judged.loc[[logits[name][judged.label == 1].idxmax()]]
                found = findings.relevance_table(network, self.dataset.windows(best)[0])
                explained.append(findings.relevance_block(f"{name}: its best positive", *found))
        rows = []
        for name, each in logits.items():
            figures = metric_intervals(judged.label, each, judged.group)
            rows.append({"": name} | {LABELS[metric]: figures[metric] for metric in _REPORTED})
            self.metrics |= {
                f"{name}/judged_{metric}": figures[metric].value for metric in _REPORTED
            }
            self.curves[name] = curve(judged.label, each)[["fpr", "tpr", "precision"]].to_dict(
                "list"
            )
        text = "For comparison only: the model was chosen without them. ACC and MCC are at 0.5."
        self.blocks += [block("Other architectures", text, [self._plot(losses)], rows), *explained]

    def _plot(self, losses: Mapping[str, list[dict[str, float]]]) -> Figure:
        trained = {name: epochs for name, epochs in losses.items() if epochs}
        figure = Figure(figsize=(3.2 * (2 + len(trained)), 3.2), layout="constrained")
        panels = iter(figure.subplots(1, 2 + len(trained)))
        for name in AXES:
            draw_curves(next(panels), name, self.curves, name.upper())
        for name, epochs in trained.items():
            draw_losses(next(panels), [epochs], name)
        return figure
