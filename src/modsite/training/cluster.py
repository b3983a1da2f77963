"""Ray: a private one on loopback, or the cluster at RAY_ADDRESS."""

import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import ray

from modsite.errors import ModsiteError

_OBJECT_STORE_BYTES = 1 << 30
_TOKEN = secrets.token_hex(32)
"""Keeps other users of the machine out. Ray reads it once a process, so all sessions share it."""


@contextmanager
def private_home() -> Iterator[Path]:
    """A home folder in which Ray does not ask cloud metadata services where it is running.

    It asks even with usage statistics off, unless it finds a cluster configuration at home.
    """
    # Ray's socket paths must fit in 107 bytes, which a long TMPDIR would not leave.
    with TemporaryDirectory(prefix="ray", dir="/tmp", ignore_cleanup_errors=True) as home:
        (Path(home) / "ray_bootstrap_config.yaml").write_text("{}")
        token = os.environ.get("RAY_AUTH_TOKEN", _TOKEN)
        with patch.dict(os.environ, HOME=home, RAY_TMPDIR=home, RAY_AUTH_TOKEN=token):
            yield Path(home)


@contextmanager
def ray_session(per_trial: dict[str, float]) -> Iterator[None]:
    address = os.environ.get("RAY_ADDRESS")
    quiet = {"log_to_driver": False, "logging_level": logging.ERROR}
    with (
        patch.dict(os.environ) if address else private_home(),
        patch.dict(os.environ, TUNE_DISABLE_AUTO_CALLBACK_LOGGERS="1"),
    ):
        try:
            if address:
                ray.init(address, **quiet)
            else:
                _check_loopback()
                ray.init(
                    "local",
                    include_dashboard=False,
                    object_store_memory=_OBJECT_STORE_BYTES,
                    _node_ip_address="127.0.0.1",
                    **quiet,
                )
                _check_fits(per_trial)
            yield
        except ConnectionError as error:
            raise ModsiteError(f"cannot reach Ray at RAY_ADDRESS={address}: {error}") from None
        finally:
            ray.shutdown()


def _check_loopback() -> None:
    from ray._private.ray_constants import ENABLE_RAY_CLUSTER

    if ENABLE_RAY_CLUSTER:
        raise ModsiteError(
            "a private Ray would listen on the network: import modsite before ray, leave "
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER unset, or name a cluster in RAY_ADDRESS"
        )


def _check_fits(per_trial: dict[str, float]) -> None:
    """Tune would wait for ever. A cluster is not checked, as it may grow."""
    for name, wanted in per_trial.items():
        if wanted > (present := ray.cluster_resources().get(name.upper(), 0)):
            raise ModsiteError(
                f"tune.{name}s_per_trial is {wanted:g}, but this machine has {present:g} "
                f"{name.upper()}s; change it or the profile, or set RAY_ADDRESS"
            )
