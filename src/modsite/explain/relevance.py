"""Layer-wise relevance propagation by the ε rule, for `cnn` and `cnn_lstm`.

An LSTM's gates follow the signal-take-all rule (Arras et al., 2017): where a gate multiplies a
signal, the signal gets all of the relevance and the gate none. Pooling gives it to the winner.

The network is run again in a form whose gradient, times its input, is that relevance.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from modsite.metrics.scores import Floats
from modsite.models.network import one_hot
from modsite.models.reader_cnn import ReaderCNN, ReaderCNNLSTM
from modsite.sequence.alphabet import Codes

EPSILON = 0.001


class Relevance(NamedTuple):
    bases: Floats
    """Shape (window, 4): each base's share of the logit. Only the base that is there has one."""
    absorbed: float
    """The share that biases and ε take, counted where they take it."""
    logit: float


class _Sums:
    def __init__(self, epsilon: float) -> None:
        self.epsilon, self.absorbers = epsilon, list[Tensor]()

    def __call__(self, weighted: Tensor, bias: Tensor | float = 0.0) -> Tensor:
        """`weighted + bias`, of whose relevance the inputs get `weighted / (sum ± ε)`."""
        total = (weighted + bias).detach()
        passed = weighted * total / (total + torch.where(total < 0, -self.epsilon, self.epsilon))
        self.absorbers.append((total - passed).detach().requires_grad_())
        return passed + self.absorbers[-1]

    def linear(self, layer: nn.Linear, x: Tensor) -> Tensor:
        return self(functional.linear(x, layer.weight), layer.bias)


def relevance(network: ReaderCNN, sequence: Codes, epsilon: float = EPSILON) -> Relevance:
    codes = torch.from_numpy(network.encode_sequences([sequence])).to(network.device)
    given, sums = one_hot(codes).requires_grad_(), _Sums(epsilon)
    x = given.mT
    for layer in network.eval().convolutions:
        if isinstance(layer, nn.Conv1d) and layer.bias is not None:
            x = sums(functional.conv1d(x, layer.weight), layer.bias[:, None])
        else:
            x = layer(x)
    if isinstance(network, ReaderCNNLSTM):
        ways = ("", x[0].T), ("_reverse", x[0].T.flip(0))
        x = torch.cat([_last_state(network.lstm, way, steps, sums) for way, steps in ways])
    logit = sums.linear(network.output, sums.linear(network.dense, x.ravel()).relu())[0]
    leaves = [given, *sums.absorbers]
    slopes = torch.autograd.grad(logit, leaves)
    bases, *rest = (leaf.detach() * slope for leaf, slope in zip(leaves, slopes, strict=True))
    absorbed = sum(float(each.sum()) for each in rest)
    return Relevance(bases[0].double().cpu().numpy(), absorbed, float(logit.detach()))


def _last_state(lstm: nn.LSTM, way: str, steps: Tensor, sums: _Sums) -> Tensor:
    from_input, from_state, *biases = (
        lstm.get_parameter(f"{name}_l0{way}")
        for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    )
    bias = (biases[0] + biases[1]).view(4, -1)
    state = cell = steps.new_zeros(lstm.hidden_size)
    for step in steps:
        weighted = (from_input @ step + from_state @ state).view(4, -1)
        admit, keep, _, show = (weighted + bias).detach().sigmoid()
        cell = sums(keep * cell + admit * _tanh(sums(weighted[2], bias[2])))
        state = show * _tanh(cell)
    return state


def _tanh(x: Tensor) -> Tensor:
    """Through which relevance passes unchanged."""
    return x * torch.where(x == 0, 1, x.tanh() / x).detach()
