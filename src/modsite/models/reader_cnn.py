"""The networks for m6A reader binding (Wu et al., doi 10.1145/3469678.3469706)."""

from typing import Any, ClassVar

from torch import Tensor, nn

from modsite.errors import ModsiteError
from modsite.models.network import Network, one_hot

_FILTERS = (90, 100)
_SHORTEST = 31


class ReaderCNN(Network):
    """Two blocks of convolution and pooling, then a dense layer. N is all zeros."""

    batch_size = 128
    schedule: ClassVar = {
        "epochs": 100,
        "patience": 10,
        "learning_rate": 0.001,
        "decay": False,
        "batch_size": 128,
    }

    def __init__(
        self, window: int, *, dense: int = 1000, dropout: float = 0.25, l2: float = 0.01
    ) -> None:
        super().__init__()
        if window < _SHORTEST:
            raise ModsiteError(f"this architecture needs windows of {_SHORTEST} nt or more")
        self.flank, self.l2 = window // 2, l2
        self.convolutions = nn.Sequential(
            nn.Conv1d(4, _FILTERS[0], 5),
            nn.ReLU(),
            nn.MaxPool1d(4, stride=2),
            nn.Dropout(dropout),
            nn.Conv1d(*_FILTERS, 3),
            nn.ReLU(),
            nn.MaxPool1d(10, stride=1),
        )
        self.dense = nn.Linear(self._summary_width((window - 8) // 2 + 1 - 2 - 9), dense)
        self.output = nn.Linear(dense, 1)

    def _summary_width(self, positions: int) -> int:
        return positions * _FILTERS[1]

    def _summarize(self, maps: Tensor) -> Tensor:
        return maps.flatten(1)

    def parameter_groups(self) -> list[dict[str, Any]]:
        kernels = [each for each in self.convolutions.parameters() if each.dim() == 3]
        others = [each for each in self.parameters() if each.dim() != 3]
        # The gradient of `l2` times the sum of squares.
        return [{"params": kernels, "weight_decay": 2 * self.l2}, {"params": others}]

    def represent(self, inputs: Tensor) -> Tensor:
        hidden: Tensor = self.dense(self._summarize(self.convolutions(one_hot(inputs).mT)))
        return hidden.relu()

    def forward(self, inputs: Tensor) -> Tensor:
        logits: Tensor = self.output(self.represent(inputs))
        return logits[:, 0]


class ReaderCNNLSTM(ReaderCNN):
    """The dense layer reads the last state of an LSTM in each direction.

    The paper gives no size for it; the 35 units and the two directions are its released code's.
    """

    def __init__(
        self,
        window: int,
        *,
        units: int = 35,
        dense: int = 1000,
        dropout: float = 0.25,
        l2: float = 0.01,
    ) -> None:
        self.units = units
        super().__init__(window, dense=dense, dropout=dropout, l2=l2)
        self.lstm = nn.LSTM(_FILTERS[1], units, batch_first=True, bidirectional=True)
        # Forget gates start open, as they do in Keras.
        for name, bias in self.lstm.named_parameters():
            if name.startswith("bias_ih"):
                bias.data[units : 2 * units] = 1

    def _summary_width(self, positions: int) -> int:
        return 2 * self.units

    def _summarize(self, maps: Tensor) -> Tensor:
        last: Tensor = self.lstm(maps.mT)[1][0]
        return last.transpose(0, 1).flatten(1)
