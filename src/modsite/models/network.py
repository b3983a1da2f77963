"""What the training loop, the predictor and the explainers need of an architecture."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from modsite.models.features import Block, Context
from modsite.sequence.alphabet import Codes, N
from modsite.sequence.windows import centres_of


class Network(nn.Module, ABC):
    """`encode` has nothing to learn, so training does it once; `forward` gives one logit a row."""

    flank: int
    """How far it looks on each side of a site."""
    batch_size: int
    """Rows that `forward` is given at a time when scoring."""
    schedule: ClassVar[dict[str, Any]] = {}
    """Where it is trained otherwise than by the loop's defaults."""

    def encode(self, context: Context) -> Block:
        """Shape (sites, inputs). By default, the codes of each window."""
        return context.sites.windows(self.flank)

    def encode_sequences(self, sequences: Sequence[Codes]) -> Block:
        return self.encode(Context(centres_of(sequences, self.flank)))

    @abstractmethod
    def represent(self, inputs: Tensor) -> Tensor:
        """What it has made of each row before the last layer; shape (rows, any)."""

    def adapt(self, inputs: Tensor) -> None:
        """Take whatever statistics it needs from a sample of training inputs."""

    def parameter_groups(self) -> list[dict[str, Any]]:
        """For the optimizer, each with its own L2 penalty."""
        return [{"params": list(self.parameters())}]

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @torch.inference_mode()
    def logits(self, inputs: Tensor) -> Tensor:
        """Score any number of encoded rows, on the network's device, to a result on the CPU."""
        batches = inputs.split(self.batch_size)
        return torch.cat([self(batch.to(self.device)).cpu() for batch in batches])


class Solvable(Network, ABC):
    """Fitted in one go, with no gradient descent."""

    @abstractmethod
    def solve(self, inputs: Tensor, labels: Tensor) -> None: ...


class WholeNetwork(Network, ABC):
    """Scores a whole sequence of any length. N at its ends must not change the score."""

    shortest = 1
    """The fewest columns that `forward` can be given."""

    def encode_sequences(self, sequences: Sequence[Codes]) -> Block:
        lengths = np.array([len(codes) for codes in sequences])
        rows = np.full((len(lengths), max(lengths.max(), self.shortest)), N, dtype=np.uint8)
        rows[np.arange(rows.shape[1]) < lengths[:, None]] = np.concatenate(sequences)
        return rows


def one_hot(codes: Tensor, unknown: float = 0.0) -> Tensor:
    """With a last axis of four."""
    table = torch.cat([torch.eye(4), torch.full((1, 4), unknown)]).to(codes.device)
    return nn.functional.embedding(codes.long(), table)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
