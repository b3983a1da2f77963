"""YModPred's network trained from scratch on the published split, and its speed in training.

    python -m benchmarks.ymodpred_training [D m5C ...]

The recipe is the architecture's default, fixed beforehand; the test file is scored once.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import torch
import typer
from torch import Tensor

from benchmarks import common
from modsite.data.dataset import Dataset
from modsite.metrics.scores import Ranking
from modsite.models.ymodpred import HEADS, WIDTH, YModPred
from modsite.params import read_targets
from modsite.steps import fetch, ingest, preprocess, validate
from modsite.training.trainer import Recipe, Trainer, score_rows
from modsite.workspace import TEMPLATES


class NaiveAttention(YModPred):
    """The same function, with attention written out as its formula has it."""

    def attend(self, x: Tensor, known: Tensor) -> Tensor:
        query, key, value = (
            project(x).unflatten(2, (HEADS, WIDTH)).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        fit = (query @ key.mT / WIDTH**0.5).masked_fill(~known[:, None, None], -torch.inf)
        mixed: Tensor = self.attention_out((fit.softmax(dim=3) @ value).transpose(1, 2).flatten(2))
        return mixed


def training_rate(network: YModPred) -> float:
    tokens, seconds = torch.randint(4, 8, (32, 603)), []
    optimizer = torch.optim.Adam(network.parameters())
    for _ in range(6):
        start = time.perf_counter()
        network(tokens).sum().backward()
        optimizer.step()
        seconds.append(time.perf_counter() - start)
    return len(tokens) / sorted(seconds)[len(seconds) // 2]


def published_rows(name: str) -> Dataset:
    target = read_targets(TEMPLATES / "published.yaml")[name]
    with TemporaryDirectory() as scratch:
        fetched, ingested, checked, docs, ready = (Path(scratch, str(n)) for n in range(5))
        fetch.fetch(target, common.ROOT, fetched)
        ingest.ingest(target, fetched, ingested)
        validate.validate(target, ingested, checked, docs)
        preprocess.preprocess(target, checked, ready)
        return Dataset.load(ready)


def main(targets: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    ours, naive = training_rate(YModPred(601)), training_rate(NaiveAttention(601))
    print(
        f"{ours:.0f} windows a second, {ours / naive:.1f} times the {naive:.0f} of naive attention"
    )
    for name in targets or []:
        dataset = published_rows(name)
        network, _ = Trainer(dataset, Recipe.complete("ymodpred", {}), seed=0).train()
        test = dataset.part("heldout")
        figures = Ranking(test.label, score_rows(network, dataset, test, "flanked")).metrics()
        print(f"{name}: ACC {figures['acc']:.2%}, AUROC {figures['auroc']:.3f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
