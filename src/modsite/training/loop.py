"""The training loop, for every architecture, on CPU or CUDA. NumPy and torch alone."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from modsite.models.network import Network, Solvable, best_device

_ADAPT_ROWS = 5000


@dataclass(frozen=True)
class Schedule:
    """The hyperparameters that belong to training and not to an architecture."""

    epochs: int = 20
    learning_rate: float = 0.005
    decay: bool = True
    """Whether the rate climbs for a tenth of training and then falls to zero."""
    batch_size: int = 256
    patience: int = 0
    """If set: stop after so many epochs without a better loss on rows kept aside for that."""
    max_positives: int = 0
    """If set: train on a sample of the rows that holds about so many."""
    negative_ratio: int = 4
    """Negatives drawn afresh in each epoch, for each positive."""
    weak_weight: float = 0.0
    """How often a weakly labelled row is drawn, against an exact one."""
    background_margin: float = 6.0
    """How far below other negatives a tRNA target's mRNA rows are pushed, in logits."""

    @classmethod
    def of(cls, hyperparameters: Mapping[str, Any]) -> "Schedule":
        names = {field.name for field in fields(cls)} & hyperparameters.keys()
        return cls(**{name: hyperparameters[name] for name in names})


class Examples(NamedTuple):
    inputs: Tensor
    """Shape (views, rows, inputs). Each draw of a row takes one of its views at random."""
    labels: Tensor
    weights: Tensor
    """How often each row is drawn, against others of its class; zero leaves it out."""
    margins: Tensor
    """Added to a row's logit in the loss."""


@contextmanager
def _without_denormals() -> Iterator[None]:
    """Gradients that fade along an LSTM, and weights that L2 wears away, would slow a CPU down."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_without_denormals()
def fit(
    network: Network,
    examples: Examples,
    schedule: Schedule,
    watched: Mapping[str, tuple[Tensor, Tensor]],
) -> list[dict[str, float]]:
    """Each epoch's losses: in training, and on each set of `watched` inputs and labels.

    The set named `stopping`, if any, picks the epoch that is kept. Both classes weigh the same in
    every loss. Randomness comes from torch's seed.
    """
    device = best_device()
    inputs, labels, weights, margins = examples
    if isinstance(network, Solvable):
        network.solve(inputs[0, weights > 0], labels[weights > 0])
        network.to(device).eval()
        return []
    positives = max(round(float(weights[labels == 1].sum())), 1)
    negatives = min(int((weights[labels == 0] > 0).sum()), positives * schedule.negative_ratio)
    size = positives + negatives
    class_weight = torch.tensor([size / 2 / negatives, size / 2 / positives], device=device)

    def draw_epoch() -> Tensor:
        drawn = [
            _draw(weights * (labels == 1), positives),
            _draw(weights * (labels == 0), negatives),
        ]
        return torch.cat(drawn)[torch.randperm(size)]

    network.adapt(inputs[0, draw_epoch()[:_ADAPT_ROWS]])
    network.to(device)
    batches = -(-size // schedule.batch_size)
    optimizer = torch.optim.Adam(network.parameter_groups(), schedule.learning_rate, fused=True)
    steps = schedule.epochs * batches
    decay = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda i: min(10 * (i + 1) / steps, 1 - i / steps) if schedule.decay else 1
    )
    history: list[dict[str, float]] = []
    best_epoch, best_state = 0, None
    for epoch in range(schedule.epochs):
        network.train()
        total = torch.zeros((), device=device)
        for rows in draw_epoch().tensor_split(batches):
            views = torch.randint(len(inputs), rows.shape)
            batch = inputs.flatten(0, 1).index_select(0, views * len(labels) + rows)
            truth = labels[rows].to(device)
            logits = network(batch.to(device)) + margins[rows].to(device)
            loss = functional.binary_cross_entropy_with_logits(
                logits, truth.float(), class_weight[truth.long()]
            )
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            decay.step()
            total += loss.detach()
        network.eval()
        losses = {"train_loss": float(total) / batches}
        for name, (shown, truth) in watched.items():
            losses[f"{name}_loss"] = _balanced_loss(network.logits(shown), truth)
        history.append(losses)
        if "stopping" in watched:
            if epoch == 0 or losses["stopping_loss"] < history[best_epoch]["stopping_loss"]:
                best_epoch, best_state = epoch, deepcopy(network.state_dict())
            if epoch - best_epoch >= schedule.patience:
                break
    if best_state:
        network.load_state_dict(best_state)
    network.eval()
    return history


def _draw(weights: Tensor, count: int) -> Tensor:
    """Rows in proportion to their weights, and as evenly as can be: once each, if that fits."""
    rows = weights.nonzero().ravel()
    rows = rows[torch.randperm(len(rows))]
    ends = weights[rows].double().cumsum(0)
    marks = (torch.arange(count).double() + torch.rand(())) * ends[-1] / count
    return rows[torch.searchsorted(ends, marks, right=True).clamp(max=len(rows) - 1)]


def _balanced_loss(logits: Tensor, labels: Tensor) -> float:
    losses = functional.binary_cross_entropy_with_logits(logits, labels.float(), reduction="none")
    return float(losses[labels == 1].mean() + losses[labels == 0].mean()) / 2
