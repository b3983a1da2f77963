"""The architectures by name."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from modsite.errors import ModsiteError
from modsite.models.kmer import KmerNet
from modsite.models.network import Network
from modsite.models.sitenet import SiteNet
from modsite.models.ymodpred import YModPred

ARCHITECTURES: dict[str, Callable[..., Network]] = {
    "sitenet": SiteNet,
    "kmer": KmerNet,
    "ymodpred": YModPred,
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
    return ARCHITECTURES[architecture](window, **{name: hyperparameters[name] for name in names})
