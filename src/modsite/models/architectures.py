"""The architectures by name."""

import inspect
from collections.abc import Mapping
from typing import Any

from modsite.errors import ModsiteError
from modsite.models.kmer import KmerNet
from modsite.models.network import Network, WholeNetwork
from modsite.models.rbns_cnn import ThreeWidthCNN
from modsite.models.reader_cnn import ReaderCNN, ReaderCNNLSTM
from modsite.models.sitenet import SiteNet
from modsite.models.svm import LinearSVM
from modsite.models.word_sums import Affinity, ZScore
from modsite.models.ymodpred import YModPred

ARCHITECTURES: dict[str, Any] = {
    "sitenet": SiteNet,
    "kmer": KmerNet,
    "ymodpred": YModPred,
    "cnn": ReaderCNN,
    "cnn_lstm": ReaderCNNLSTM,
    "svm": LinearSVM,
    "affinity": Affinity,
    "rbns_cnn": ThreeWidthCNN,
    "zscore": ZScore,
}


def default_options(architecture: str) -> dict[str, Any]:
    if architecture not in ARCHITECTURES:
        known = ", ".join(ARCHITECTURES)
        raise ModsiteError(f"there is no architecture {architecture!r}; there are {known}")
    parameters = inspect.signature(ARCHITECTURES[architecture]).parameters.values()
    return {p.name: p.default for p in parameters if p.kind is p.KEYWORD_ONLY}


def build(architecture: str, window: int, hyperparameters: Mapping[str, Any]) -> Network:
    """Hyperparameters that belong to the training loop are passed over."""
    names = default_options(architecture).keys() & hyperparameters.keys()
    options = {name: hyperparameters[name] for name in names}
    network: Network = ARCHITECTURES[architecture](window, **options)
    return network


def check_suits(architecture: str, kind: str) -> None:
    whole = kind == "reads"
    suited = [n for n, each in ARCHITECTURES.items() if issubclass(each, WholeNetwork) == whole]
    if architecture not in suited:
        raise ModsiteError(
            f"a {kind} target cannot use {architecture}, only {', '.join(suited)}; "
            f"`{architecture}: null` takes it out of a search space"
        )
