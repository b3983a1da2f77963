"""Ray: a private one on loopback, or the cluster at RAY_ADDRESS."""

import logging
import os
import secrets
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from unittest.mock import patch

import ray

from modsite.errors import ModsiteError

_T = TypeVar("_T")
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
    python = shlex.quote(sys.executable)
    quiet = {"log_to_driver": False, "logging_level": logging.ERROR}
    with nullcontext() if address else private_home():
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
                    # Ray hands its interpreter's path to a shell as it is.
                    runtime_env={"py_executable": python} if python != sys.executable else None,
                    **quiet,
                )
                _check_fits(per_trial)
            yield
        except (ConnectionError, ray.exceptions.RayError) as error:
            cause = str(error).strip().splitlines()[-1]
            raise ModsiteError(f"Ray at {address or 'this machine'} failed: {cause}") from None
        finally:
            ray.shutdown()


def on_head(work: Callable[[Callable[[Any], None]], _T], receive: Callable[[Any], None]) -> _T:
    """Run `work` where Tune can: here or, with a `ray://` address, on the cluster.

    What it sends reaches `receive` in this process, so no folder has to be shared.
    """
    if not os.environ.get("RAY_ADDRESS", "").startswith("ray://"):
        return work(receive)
    from ray.util.queue import Queue

    queue = Queue(actor_options={"num_cpus": 0})
    running = ray.remote(num_cpus=0, max_retries=0)(lambda: work(queue.put)).remote()
    done = False
    while not done:
        done = bool(ray.wait([running], timeout=0.5)[0])
        for event in queue.get_nowait_batch(queue.size()):
            receive(event)
    result: _T = ray.get(running)
    return result


def _check_loopback() -> None:
    from ray._private.ray_constants import ENABLE_RAY_CLUSTER

    if ENABLE_RAY_CLUSTER:
        raise ModsiteError(
            "a private Ray would listen on the network: import modsite.training before ray, leave "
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
