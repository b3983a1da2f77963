"""Train, gate, register and run models that find RNA modification sites."""

from typing import TYPE_CHECKING, Any

from modsite.errors import ModsiteError
from modsite.offline import stay_offline

if TYPE_CHECKING:
    from modsite.api import load_models, predict, scan

__all__ = ["ModsiteError", "load_models", "predict", "scan"]
__version__ = "0.1.0"

# Here, because these settings are read when MLflow, Ray, DVC and boto3 are first imported.
stay_offline()


def __getattr__(name: str) -> Any:
    """The functions are imported on first use, so that `modsite --help` need not load torch."""
    if name not in __all__:
        raise AttributeError(f"module 'modsite' has no attribute {name!r}")
    from modsite import api

    return getattr(api, name)
