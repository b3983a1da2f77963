"""The default architecture: a linear model and one hidden layer, side by side, on fixed features."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from modsite.models import cloverleaf, features
from modsite.models.features import Block, Context
from modsite.models.network import Network
from modsite.sequence.alphabet import unknown
from modsite.sequence.windows import Sites

_COUNT_SPREAD = 0.2
_MIN_CONTEXT = 12


class Input(NamedTuple):
    block: Callable[[Context, int], Block]
    size: int
    counts: bool
    """Counts are brought to a common spread. Indicators keep theirs, so rare ones weigh less."""


class FeatureNetwork(Network):
    batch_size = 2048
    mean: Tensor
    scale: Tensor

    def __init__(
        self, inputs: list[Input], hidden: int, dropout: float, l2_linear: float, l2_hidden: float
    ) -> None:
        super().__init__()
        self.inputs, self.l2_linear, self.l2_hidden = inputs, l2_linear, l2_hidden
        self.flank = max(each.size for each in inputs)
        probe = Context(Sites(unknown(2 * self.flank + 1), np.array([self.flank])))
        self.widths = [len(probe.get(each.block, each.size)) for each in inputs]
        width = sum(self.widths)
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))
        self.linear = nn.Parameter(torch.zeros(1, width))
        self.hidden = nn.Parameter((2 * torch.rand(hidden, width) - 1) / width**0.5)
        self.output = nn.Parameter((2 * torch.rand(hidden) - 1) / max(hidden, 1) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(1 + hidden))
        self.dropout = nn.Dropout(dropout)

    def encode(self, context: Context) -> Block:
        return np.concatenate([context.get(each.block, each.size) for each in self.inputs]).T

    def adapt(self, inputs: Tensor) -> None:
        spread, self.mean = torch.std_mean(inputs.float(), dim=0)
        counts = torch.tensor(np.repeat([each.counts for each in self.inputs], self.widths))
        self.scale = torch.where(counts, _COUNT_SPREAD / spread.clamp(min=0.3), 1.0)

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [
            {"params": [self.linear], "weight_decay": self.l2_linear},
            {"params": [self.hidden, self.output], "weight_decay": self.l2_hidden},
            {"params": [self.bias]},
        ]

    def forward(self, inputs: Tensor) -> Tensor:
        # Scaling the weights instead of the inputs leaves one pass over the sites.
        weight = torch.cat([self.linear, self.hidden]) * self.scale
        units = functional.linear(inputs.float(), weight, self.bias - weight @ self.mean)
        return units[:, 0] + (self.dropout(units[:, 1:].relu()) * self.output).sum(dim=1)  # type: ignore[no-any-return]


class SiteNet(FeatureNetwork):
    """`reach` bases on each side are read one by one. The switches add blocks of features:

    `context`: base composition and the reading frame, over the whole window.
    `triplets`: the 3-mers next to the site.
    `hairpins`: stems that would put the site in a loop.
    `words`: 3-mer and 4-mer counts over the whole window.
    `trna`: whether the site is in a tRNA's cloverleaf, and where.
    """

    def __init__(
        self,
        window: int,
        *,
        reach: int = 20,
        context: bool = True,
        triplets: bool = False,
        hairpins: bool = False,
        words: bool = False,
        trna: bool = False,
        hidden: int = 31,
        dropout: float = 0.2,
        l2_linear: float = 0.05,
        l2_hidden: float = 0.01,
    ) -> None:
        flank = window // 2
        inputs = [
            Input(features.bases, min(reach, flank), counts=False),
            Input(features.pairs, min(features.PAIR_REACH, flank), counts=False),
        ]
        if context and flank >= _MIN_CONTEXT:
            inputs += [
                Input(features.rings, flank, counts=True),
                Input(features.stops, flank, counts=True),
                Input(features.codon_bases, flank, counts=False),
            ]
        if triplets:
            inputs.append(Input(features.central_triplets, features.TRIPLET_REACH, counts=False))
        if hairpins and flank >= features.STEM_REACH:
            inputs.append(Input(features.hairpins, features.STEM_REACH, counts=True))
        if words:
            inputs += [
                Input(features.triplets_by_side, flank, counts=True),
                Input(features.quadruplets, flank, counts=True),
            ]
        if trna and flank >= cloverleaf.REACH:
            inputs.append(Input(cloverleaf.cloverleaf, cloverleaf.REACH, counts=False))
        super().__init__(inputs, hidden, dropout, l2_linear, l2_hidden)
