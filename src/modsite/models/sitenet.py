"""The default architecture: a linear model beside one hidden layer, on fixed features."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, Self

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

    def represent(self, inputs: Tensor) -> Tensor:
        """The linear model's logit, then the hidden units before their ReLU."""
        # Scaling the weights instead of the inputs leaves one pass over the sites.
        weight = torch.cat([self.linear, self.hidden]) * self.scale
        return functional.linear(inputs.float(), weight, self.bias - weight @ self.mean)

    def forward(self, inputs: Tensor) -> Tensor:
        units = self.represent(inputs)
        hidden: Tensor = self.dropout(units[:, 1:].relu())
        return units[:, 0] + hidden @ self.output

    def train(self, mode: bool = True) -> Self:
        self.__dict__.pop("_rounded", None)
        return super().train(mode)

    @cached_property
    def _rounded(self) -> tuple[Tensor, Tensor, Tensor]:
        """Weights rounded just enough that every sum over whole-number inputs is exact.

        Exact sums do not depend on their order, and so not on the batch, threads or device.
        """
        largest = np.repeat([255 if each.counts else 1 for each in self.inputs], self.widths)
        weight = (torch.cat([self.linear, self.hidden]) * self.scale).double()
        weight = _round(weight, weight.abs() @ torch.from_numpy(largest).to(weight), bits=23)
        bias = self.bias - weight @ self.mean.double()
        return weight.float(), bias.float()[:, None], self.output.detach().clone()[:, None]

    @torch.inference_mode()
    def logits(self, inputs: Tensor) -> Tensor:
        weight, bias, output = self._rounded
        logits = []
        for batch in inputs.to(weight.device).split(self.batch_size):
            units = (weight @ batch.T.float()).add_(bias)
            units[1:].relu_().mul_(output)
            logits.append(units.sum(dim=0, dtype=torch.float64).float())
        return torch.cat(logits).cpu()


def _round(rows: Tensor, bounds: Tensor, bits: int) -> Tensor:
    """Each row to a power of two that is at least its bound over `2**bits`."""
    steps = torch.exp2(bounds.clamp(min=1e-9).log2().ceil() - bits)[:, None]
    return (rows / steps).round() * steps


class SiteNet(FeatureNetwork):
    """`reach` bases on each side are read one by one. The switches add blocks of features:

    `context`: base composition and the reading frame, over the whole window.
    `triplets`: the 3-mers next to the site.
    `hairpins`: stems that would put the site in a loop.
    `words`: 3-mer and 4-mer counts, up to `word_reach` from the site.
    `codons`: codon usage over the whole window, on each strand.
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
        word_reach: int = 300,
        codons: bool = False,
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
                Input(features.triplets_by_side, min(word_reach, flank), counts=True),
                Input(features.quadruplets, min(word_reach, flank), counts=True),
            ]
        if codons:
            inputs.append(Input(features.codon_usage, flank, counts=True))
        if trna and flank >= cloverleaf.REACH:
            inputs.append(Input(cloverleaf.cloverleaf, cloverleaf.REACH, counts=False))
        super().__init__(inputs, hidden, dropout, l2_linear, l2_hidden)
