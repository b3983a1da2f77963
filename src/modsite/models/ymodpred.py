"""YModPred's network (Ao et al., BMC Biology 23:272, 2025)."""

from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from modsite.models.features import Block, Context
from modsite.models.network import Network

WIDTH, WIDE, HEADS = 32, 128, 4
_PAD, _START = 0, 1
# The release has no token for N, so N is padding: attention and the mean pass over it.
_TOKENS = np.array([4, 6, 7, 5, _PAD], dtype=np.uint8)


class _Depthwise(nn.Conv1d):
    """Along the positions of (batch, positions, channels)."""

    def __init__(self, channels: int, kernel: int) -> None:
        super().__init__(channels, channels, kernel, padding="same", groups=channels)

    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input.mT).mT


class YModPred(Network):
    batch_size = 16
    schedule: ClassVar = {"epochs": 30, "learning_rate": 0.002, "batch_size": 32}
    positions: Tensor

    def __init__(self, window: int, *, kernel: int = 3, dropout: float = 0.2) -> None:
        super().__init__()
        self.flank = window // 2
        self.embedding = nn.Embedding(8, WIDTH)
        angles = torch.arange(window + 2)[:, None] / 10_000 ** (torch.arange(0, WIDTH, 2) / WIDTH)
        positions = torch.stack([angles.sin(), angles.cos()], dim=2).flatten(1)
        self.register_buffer("positions", positions, persistent=False)
        self.dropout = nn.Dropout(dropout)
        self.norm = nn.LayerNorm(WIDTH)

        self.modulation_norm = nn.LayerNorm(WIDTH)
        self.gate_in = nn.Linear(WIDTH, WIDTH)
        self.gate_conv = _Depthwise(WIDTH, kernel)
        self.modulated = nn.Linear(WIDTH, WIDTH)
        self.modulation_out = nn.Linear(WIDTH, WIDTH)

        self.expand_norm = nn.LayerNorm(WIDTH)
        self.expand = nn.Linear(WIDTH, WIDE)
        self.expand_conv = _Depthwise(WIDE, kernel)
        self.contract = nn.Linear(WIDE, WIDTH)

        self.query, self.key, self.value = (nn.Linear(WIDTH, WIDE) for _ in range(3))
        self.attention_out = nn.Linear(WIDE, WIDTH)
        self.attention_norm = nn.LayerNorm(WIDTH)
        self.feed_in = nn.Linear(WIDTH, WIDE)
        self.feed_out = nn.Linear(WIDE, WIDTH)

        self.head_in = nn.Linear(WIDTH, 16)
        self.head_norm = nn.BatchNorm1d(16)
        self.head_dropout = nn.Dropout(0.5)
        self.head_out = nn.Linear(16, 2)

    def encode(self, context: Context) -> Block:
        tokens = _TOKENS[context.sites.windows(self.flank)]
        return np.pad(tokens, ((0, 0), (1, 1)), constant_values=((0, 0), (_START, _PAD)))

    def forward(self, tokens: Tensor) -> Tensor:
        hidden = self.head_norm(self.head_in(self.represent(tokens))).relu()
        classes: Tensor = self.head_out(self.head_dropout(hidden))
        return classes[:, 1] - classes[:, 0]

    def represent(self, tokens: Tensor) -> Tensor:
        """The mean over the bases. It is taken before the last linear layer, which commutes."""
        known, x = tokens != _PAD, self.embed(tokens)
        x = self.attention_norm(x + self.attend(x, known))
        bases = known[:, None, 1:-1].to(x.dtype)
        weights = bases / bases.sum(dim=2, keepdim=True).clamp(min=1)
        pooled: Tensor = self.feed_out((weights @ self.feed_in(x[:, 1:-1]).relu())[:, 0])
        return pooled

    def embed(self, tokens: Tensor) -> Tensor:
        return self._convolve(self.dropout(self.embedding(tokens.long()) + self.positions))

    def attend(self, x: Tensor, known: Tensor) -> Tensor:
        """Each head is as wide as `x`, so its key and value projections can be folded into the
        query's and the output's. All heads then attend to `x` itself, in one fused call.
        """
        keys = x[:, None]
        mixed = functional.scaled_dot_product_attention(
            self._queries(x), keys, keys, known[:, None, None]
        )
        out = self.attention_out.weight.view(WIDTH, HEADS, WIDTH).transpose(0, 1)
        weight = (out @ self.value.weight.view(HEADS, WIDTH, WIDTH)).transpose(0, 1).flatten(1)
        bias = self.attention_out(self.value.bias)
        return functional.linear(mixed.reshape(len(x), -1, WIDE), weight, bias)

    def _queries(self, x: Tensor) -> Tensor:
        """Shape (rows, 1, positions * heads, width). The keys' bias cancels in the softmax."""
        key = self.key.weight.view(HEADS, WIDTH, WIDTH).mT
        weight = key @ self.query.weight.view(HEADS, WIDTH, WIDTH)
        bias = key @ self.query.bias.view(HEADS, WIDTH, 1)
        return functional.linear(x, weight.flatten(0, 1), bias.ravel()).view(len(x), 1, -1, WIDTH)

    def attention(self, tokens: Tensor) -> Tensor:
        """What each base gets, as a mean over the heads and the bases that give it."""
        known, x = tokens != _PAD, self.embed(tokens)
        fit = (self._queries(x)[:, 0] @ x.mT / WIDTH**0.5).masked_fill(~known[:, None], -torch.inf)
        givers = known.repeat_interleave(HEADS, dim=1)[:, None].to(x.dtype)
        mean: Tensor = givers @ fit.softmax(dim=2) / givers.sum(dim=2, keepdim=True)
        return mean[:, 0, 1:-1]

    def _convolve(self, x: Tensor) -> Tensor:
        h = self.modulation_norm(x)
        gate = self.gate_conv(functional.gelu(self.gate_in(h)))
        x = self.norm(x + self.dropout(self.modulation_out(gate * self.modulated(h))))
        h = functional.gelu(self.expand(self.expand_norm(x)))
        h = h + functional.gelu(self.expand_conv(h))
        convolved: Tensor = self.norm(x + self.dropout(self.contract(h)))
        return convolved
