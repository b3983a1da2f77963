"""Keeps the libraries that modsite drives from calling their makers or a metadata service."""

import os

QUIET = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "DO_NOT_TRACK": "1",
    "DVC_NO_ANALYTICS": "1",
    "GX_ANALYTICS_ENABLED": "false",
    "ITERATIVE_DO_NOT_TRACK": "1",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_MODEL_CATALOG_URI": "",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
}


def stay_offline() -> None:
    """Call before importing those libraries. A variable that the user has set is left alone."""
    for name, value in QUIET.items():
        os.environ.setdefault(name, value)


def keep_ray_on_loopback() -> None:
    """Call before importing Ray, which otherwise listens on the machine's outward address."""
    if not os.environ.get("RAY_ADDRESS"):
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
