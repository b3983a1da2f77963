"""Training on a data set: one fold, or all of the training rows."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from modsite.data.dataset import Dataset, View
from modsite.data.splits import assign_folds
from modsite.errors import ModsiteError
from modsite.metrics.scores import Floats, auroc
from modsite.models.architectures import ARCHITECTURES, build, check_suits, default_options
from modsite.models.features import Context
from modsite.models.network import Network
from modsite.training.loop import Examples, Schedule, fit

_BASES_AT_A_TIME = 1 << 19
_WATCHED_ROWS = 500
_STOPPING_PARTS = 9
_COUNTS = "epochs batch_size negative_ratio kernel dense units narrow middle wide filters"
_LEAST = dict.fromkeys(_COUNTS.split(), 1) | {"word_reach": 2, "cost": 1e-12}
_MOST = {"dropout": 1}


@dataclass(frozen=True)
class Recipe:
    architecture: str
    hyperparameters: dict[str, Any]

    @classmethod
    def complete(cls, architecture: str, given: Mapping[str, Any]) -> "Recipe":
        """With every default written out, so that a bundle outlives a change of defaults."""
        defaults = default_options(architecture) | asdict(Schedule())
        defaults |= ARCHITECTURES[architecture].schedule
        for name, value in given.items():
            if name not in defaults:
                known = ", ".join(defaults)
                raise ModsiteError(f"{architecture} has no hyperparameter {name!r}; it has {known}")
            kind = type(defaults[name])
            if type(value) is not kind and (kind, type(value)) != (float, int):
                raise ModsiteError(
                    f"{architecture}'s {name} must be {kind.__name__}, not {value!r}"
                )
            if not _LEAST.get(name, 0) <= value <= _MOST.get(name, math.inf):
                raise ModsiteError(f"{architecture}'s {name} cannot be {value!r}")
        return cls(architecture, defaults | dict(given))


def baseline_for(kind: str) -> Recipe:
    return Recipe.complete("zscore" if kind == "reads" else "kmer", {"background_margin": 0.0})


@dataclass(frozen=True)
class FoldResult:
    scores: pd.DataFrame
    """The logits of the fold's labelled rows, a column a view, indexed as the data set is."""
    auroc: float
    losses: list[dict[str, float]]


def _encoded(
    network: Network, dataset: Dataset, rows: pd.DataFrame, view: View, seed: int = 0
) -> Iterator[Tensor]:
    step = _BASES_AT_A_TIME // (2 * network.flank + 1)
    for start in range(0, len(rows), step):
        sites = dataset.sites(rows[start : start + step], network.flank, view, seed + start)
        yield torch.from_numpy(network.encode(Context(sites)))


def score_rows(network: Network, dataset: Dataset, rows: pd.DataFrame, view: View) -> Floats:
    logits = [network.logits(batch).numpy() for batch in _encoded(network, dataset, rows, view)]
    return np.concatenate([[], *logits])


class Trainer:
    """Encodes the training rows once for all the folds of one recipe."""

    def __init__(self, dataset: Dataset, recipe: Recipe, seed: int) -> None:
        check_suits(recipe.architecture, dataset.about["kind"])
        self.dataset, self.recipe, self.seed = dataset, recipe, seed
        self.schedule = Schedule.of(recipe.hyperparameters)
        rows = dataset.part("train")
        self.rows = rows if self.schedule.weak_weight else rows[rows.role != "weak"]
        network = self._new_network()
        views = [
            torch.cat(list(_encoded(network, dataset, self.rows, view, seed)))
            for view in dataset.views
        ]
        self.inputs = torch.stack(views).contiguous()
        self.labels = torch.tensor(self.rows.label.to_numpy())

    def _new_network(self) -> Network:
        window = self.dataset.about["window"]
        return build(self.recipe.architecture, window, self.recipe.hyperparameters)

    def train(self, fold: int | None = None) -> tuple[Network, list[dict[str, float]]]:
        """On all training rows outside `fold`. Returns the network and each epoch's losses."""
        torch.manual_seed(self.seed * 1000 + (999 if fold is None else fold))
        rows, watched = self.rows, {}
        labelled, background = (
            (rows.role == role).to_numpy() for role in ("labelled", "background")
        )
        weights = np.where(rows.role == "weak", self.schedule.weak_weight, 1.0)
        if fold is not None:
            weights[rows.fold.isin([fold, -1])] = 0
            watched["validation"] = self._sample(labelled & (rows.fold == fold))
        if self.schedule.patience:
            # Not the fold itself, whose scores would then be too good.
            ninth = assign_folds(rows[weights > 0], _STOPPING_PARTS, self.seed) == 0
            aside = ninth.reindex(rows.index, fill_value=False).to_numpy()
            weights[aside] = 0
            watched["stopping"] = self._sample(labelled & aside)
        if self.schedule.max_positives:
            share = self.schedule.max_positives / weights[rows.label == 1].sum()
            weights[torch.rand(len(rows)).numpy() > share] = 0
        if weights[background].any():
            # As much mRNA as there are negatives from the labelled transcripts.
            own = weights[~background & (rows.label == 0)].sum()
            weights[background] *= own / weights[background].sum()
        network = self._new_network()
        margins = torch.tensor(background) * self.schedule.background_margin
        examples = Examples(self.inputs, self.labels, torch.from_numpy(weights), margins)
        return network, fit(network, examples, self.schedule, watched)

    def _sample(self, chosen: Any) -> tuple[Tensor, Tensor]:
        classes = [np.flatnonzero(chosen & (self.rows.label == label)) for label in (0, 1)]
        taken = np.concatenate([each[:: len(each) // _WATCHED_ROWS + 1] for each in classes])
        return self.inputs[0, taken], self.labels[taken]

    def fold(self, fold: int) -> FoldResult:
        network, losses = self.train(fold)
        inside = np.flatnonzero((self.rows.fold == fold) & (self.rows.role == "labelled"))
        views = enumerate(self.dataset.views[:2])
        logits = {
            view: network.logits(self.inputs[i, inside]).double().numpy() for i, view in views
        }
        scores = pd.DataFrame(logits, index=self.rows.index[inside])
        area = float(np.mean([auroc(self.labels[inside], each) for each in logits.values()]))
        return FoldResult(scores, area, losses)
