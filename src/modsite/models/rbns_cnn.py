"""The three-width network for RNA Bind-n-Seq, from a project of Y. Orenstein's course."""

from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from modsite.models.network import WholeNetwork, one_hot
from modsite.sequence.alphabet import N


class ThreeWidthCNN(WholeNetwork):
    """Convolutions of three widths side by side, each pooled over the whole sequence.

    N is a quarter of each base. Every sequence is padded by a whole width of it, so more padding
    brings no window that was not there already.
    """

    batch_size = 512
    schedule: ClassVar = {"epochs": 2, "learning_rate": 0.01, "decay": False, "batch_size": 264}

    def __init__(
        self, window: int, *, narrow: int = 6, middle: int = 8, wide: int = 10, filters: int = 32
    ) -> None:
        super().__init__()
        self.flank = window // 2
        self.convolutions = nn.ModuleList(nn.Conv1d(4, filters, w) for w in (narrow, middle, wide))
        self.widest = max(narrow, middle, wide)
        self.dense = nn.Linear(3 * filters, 32)
        self.output = nn.Linear(32, 1)
        # Glorot's start: from torch's own, this rate can leave every dense unit dead.
        for each in self.parameters():
            (nn.init.xavier_uniform_ if each.dim() > 1 else nn.init.zeros_)(each)

    def represent(self, inputs: Tensor) -> Tensor:
        # As one matrix product: the narrower kernels are filled up to the widest with zeros.
        layers = [tuple(each.parameters()) for each in self.convolutions]
        kernels = torch.cat([functional.pad(w, (0, self.widest - w.shape[2])) for w, _ in layers])
        codes = functional.pad(inputs, (self.widest, self.widest - 1), value=N)
        bases = one_hot(codes, unknown=0.25).flatten(1)
        windows, kernels = bases.unfold(1, 4 * self.widest, 4), kernels.mT.flatten(1)
        pooled = (windows @ kernels.T).max(dim=1).values + torch.cat([b for _, b in layers])
        hidden: Tensor = self.dense(pooled.relu())
        return hidden.relu()

    def forward(self, inputs: Tensor) -> Tensor:
        logits: Tensor = self.output(self.represent(inputs))
        return logits[:, 0]
