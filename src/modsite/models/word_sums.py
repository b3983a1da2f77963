"""Models of binding that add up a value for each word of a sequence, fitted by counting."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from modsite.errors import ModsiteError
from modsite.metrics.scores import Floats
from modsite.models.features import words
from modsite.models.network import Solvable, WholeNetwork

_ROWS_AT_A_TIME = 50_000
_LONGEST_WORD = 10


class WordSum(WholeNetwork, Solvable):
    """The logit rises with the sum, and slowly, so that the best sequences keep their order."""

    batch_size = 4096
    spread: Tensor

    def __init__(self, window: int, sizes: Sequence[int]) -> None:
        super().__init__()
        if not sizes or not 1 <= sizes[0] <= sizes[-1] <= min(_LONGEST_WORD, window):
            raise ModsiteError(f"words must be 1 to {_LONGEST_WORD} nt long, and fit in a read")
        self.flank, self.sizes = window // 2, sizes
        self.shortest = sizes[-1]
        # The last entry of each table is for words that hold an N.
        self.tables = nn.ParameterList(torch.zeros(4**size + 1) for size in sizes)
        self.register_buffer("spread", torch.ones(()))
        self.link = nn.Linear(1, 1)

    @abstractmethod
    def _values(self, bound: Floats, others: Floats) -> Floats:
        """From each word's count in the positives and in the negatives."""

    @torch.no_grad()
    def solve(self, inputs: Tensor, labels: Tensor) -> None:
        from sklearn.linear_model import LogisticRegression

        for size, table in zip(self.sizes, self.tables, strict=True):
            bound, others = (_counts(inputs[labels == label], size) for label in (1, 0))
            table[:-1] = torch.from_numpy(self._values(bound, others))
        rows = torch.randperm(len(labels))[:_ROWS_AT_A_TIME]
        sums = self._sums(inputs[rows])
        self.spread = sums[labels[rows] == 0].std().float().nan_to_num().clamp(min=1e-6)
        line = LogisticRegression(class_weight="balanced")
        line.fit((sums / self.spread).asinh()[:, None].numpy(), labels[rows].numpy())
        self.link.weight[0], self.link.bias[0] = float(line.coef_[0, 0]), float(line.intercept_[0])

    def _looked_up(self, inputs: Tensor) -> list[Tensor]:
        codes = inputs.cpu().numpy().T
        found = (torch.from_numpy(words(codes, k).astype(np.int32)) for k in self.sizes)
        return [
            table[each.to(table.device)].T for table, each in zip(self.tables, found, strict=True)
        ]

    def _sums(self, inputs: Tensor) -> Tensor:
        return torch.cat(self._looked_up(inputs), dim=1).sum(dim=1, dtype=torch.float64)

    def represent(self, inputs: Tensor) -> Tensor:
        """The values of its best words."""
        return torch.cat([each.sort().values[:, -5:] for each in self._looked_up(inputs)], dim=1)

    def forward(self, inputs: Tensor) -> Tensor:
        return (self._sums(inputs) / self.spread).asinh() * self.link.weight[0] + self.link.bias


def _counts(reads: Tensor, size: int) -> Floats:
    found = (words(part.numpy().T, size).ravel() for part in reads.split(_ROWS_AT_A_TIME))
    return np.asarray(sum(np.bincount(each, minlength=4**size + 1)[:-1] for each in found), float)


class ZScore(WordSum):
    """The baseline: each word's enrichment ratio, as a z-score among all words of its size."""

    def __init__(self, window: int, *, size: int = 7) -> None:
        super().__init__(window, [size])

    def _values(self, bound: Floats, others: Floats) -> Floats:
        ratios = (bound + 1) / (others + 1)
        return np.asarray((ratios - ratios.mean()) / max(ratios.std(), 1e-12))


class Affinity(WordSum):
    """Words of several sizes, each worth a power of its excess in bound reads, in standard errors.

    A plain ratio is led by rare words of a few contaminating reads, and a plain excess by the
    library's commonest words. A word that is depleted counts for nothing, since it does not stop a
    protein binding elsewhere.
    """

    def __init__(
        self, window: int, *, shortest: int = 4, longest: int = 7, power: float = 1.5
    ) -> None:
        super().__init__(window, range(shortest, longest + 1))
        self.power = power

    def _values(self, bound: Floats, others: Floats) -> Floats:
        expected = others * bound.sum() / max(others.sum(), 1)
        excess = np.maximum(bound - expected, 0) / np.sqrt(expected + 1)
        return np.asarray((excess / max(excess.max(), 1e-12)) ** self.power)
