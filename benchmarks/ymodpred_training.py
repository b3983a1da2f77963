"""YModPred's network trained from scratch on the published split, and its speed in training.

    python -m benchmarks.ymodpred_training [D m5C ...]

The recipe is the architecture's default, fixed beforehand; the test file is scored once.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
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


def training_rates(*networks: YModPred) -> list[float]:
    """Windows a second, as medians over steps that the networks take in turn."""
    tokens, seconds = torch.randint(4, 8, (32, 603)), np.empty((11, len(networks)))
    optimizers = [torch.optim.Adam(network.parameters()) for network in networks]
    for step, which in np.ndindex(seconds.shape):
        start = time.perf_counter()
        networks[which](tokens).sum().backward()
        optimizers[which].step()
        seconds[step, which] = time.perf_counter() - start
    return list(len(tokens) / np.median(seconds, axis=0))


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
    # One thread comes last, as that is what the pipeline trains on.
    for threads in (torch.get_num_threads(), 1):
        torch.set_num_threads(threads)
        ours, naive = training_rates(YModPred(601), NaiveAttention(601))
        print(f"{threads} threads: {ours:.0f} windows a second, {ours / naive:.2f} times naive")
    for name in targets or []:
        dataset = published_rows(name)
        network, _ = Trainer(dataset, Recipe.complete("ymodpred", {}), seed=0).train()
        test = dataset.part("heldout")
        figures = Ranking(test.label, score_rows(network, dataset, test, "flanked")).metrics()
        print(f"{name}: ACC {figures['acc']:.2%}, AUROC {figures['auroc']:.3f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
