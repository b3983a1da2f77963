"""A linear support vector machine on one-hot bases: the baseline for m6A reader binding."""

import torch
from torch import Tensor, nn

from modsite.models.network import Solvable, one_hot


class LinearSVM(Solvable):
    """`cost` is the weight of margin errors against that of the weights' size."""

    batch_size = 2048

    def __init__(self, window: int, *, cost: float = 0.001) -> None:
        super().__init__()
        self.flank, self.cost = window // 2, cost
        self.linear = nn.Linear(4 * window, 1)

    def solve(self, inputs: Tensor, labels: Tensor) -> None:
        from sklearn.svm import LinearSVC

        machine = LinearSVC(C=self.cost, class_weight="balanced", dual=False)
        machine.fit(self.represent(inputs).numpy(), labels.numpy())
        self.linear.weight.data = torch.tensor(machine.coef_).float()
        self.linear.bias.data = torch.tensor(machine.intercept_).float()

    def represent(self, inputs: Tensor) -> Tensor:
        return one_hot(inputs).flatten(1)

    def forward(self, inputs: Tensor) -> Tensor:
        logits: Tensor = self.linear(self.represent(inputs))
        return logits[:, 0]
