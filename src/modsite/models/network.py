"""What the training loop and the predictor need of an architecture."""

from abc import ABC, abstractmethod
from typing import Any

import torch
from torch import Tensor, nn

from modsite.models.features import Block, Context


class Network(nn.Module, ABC):
    """`encode` has nothing to learn, so training does it once; `forward` gives one logit a row."""

    flank: int
    """How far it looks on each side of a site."""
    batch_size: int
    """Rows that `forward` is given at a time when scoring."""

    @abstractmethod
    def encode(self, context: Context) -> Block:
        """Shape (sites, inputs)."""

    def adapt(self, inputs: Tensor) -> None:
        """Take whatever statistics it needs from a sample of training inputs."""

    def parameter_groups(self) -> list[dict[str, Any]]:
        """For the optimizer, each with its own L2 penalty."""
        return [{"params": list(self.parameters())}]

    @torch.inference_mode()
    def logits(self, inputs: Tensor) -> Tensor:
        """Score any number of encoded rows, on the network's device, to a result on the CPU."""
        device = next(self.parameters()).device
        return torch.cat([self(batch.to(device)).cpu() for batch in inputs.split(self.batch_size)])


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
