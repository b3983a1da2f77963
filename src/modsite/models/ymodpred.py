"""YModPred's network (Ao et al., BMC Biology 23:272, 2025)."""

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
        known = tokens != _PAD
        x = self._convolve(self.dropout(self.embedding(tokens.long()) + self.positions))
        query, key, value = (
            project(x).unflatten(2, (HEADS, -1)).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        heads = functional.scaled_dot_product_attention(query, key, value, known[:, None, None])
        x = self.attention_norm(x + self.attention_out(heads.transpose(1, 2).flatten(2)))
        x = self.feed_out(self.feed_in(x).relu())
        bases = known[:, 1:-1, None]
        pooled = (x[:, 1:-1] * bases).sum(dim=1) / bases.sum(dim=1).clamp(min=1)
        classes: Tensor = self.head_out(
            self.head_dropout(self.head_norm(self.head_in(pooled)).relu())
        )
        return classes[:, 1] - classes[:, 0]

    def _convolve(self, x: Tensor) -> Tensor:
        h = self.modulation_norm(x)
        gate = self.gate_conv(functional.gelu(self.gate_in(h)))
        x = self.norm(x + self.dropout(self.modulation_out(gate * self.modulated(h))))
        h = functional.gelu(self.expand(self.expand_norm(x)))
        h = h + functional.gelu(self.expand_conv(h))
        convolved: Tensor = self.norm(x + self.dropout(self.contract(h)))
        return convolved
