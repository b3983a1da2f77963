"""Puts champions into service on KServe, each pinned to its exact version."""

from collections.abc import Sequence
from typing import Any

from modsite.errors import ModsiteError
from modsite.files import say
from modsite.registry.store import open_store
from modsite.registry.versions import Registry, Version
from modsite.sequence.modifications import name_key
from modsite.serving.kserve import Cluster, inference_service

TIMEOUT_SECONDS = 600


def deploy(services: Sequence[dict[str, Any]], namespace: str | None, timeout: float) -> None:
    """All are applied before any is waited for, and one that fails does not hide the others."""
    cluster, faults = Cluster(namespace), []
    for service in services:
        cluster.apply(service)
    for service in services:
        name, labels = service["metadata"]["name"], service["metadata"]["labels"]
        try:
            address = cluster.wait(service, timeout)
            say(f"{name}: version {labels['modsite/version']} is ready at {address}")
        except ModsiteError as error:
            faults.append(str(error))
            timeout = 0
    if faults:
        raise ModsiteError("; ".join(faults))


def deploy_if_crowned(target: str, tracking_uri: str, image: str) -> None:
    """A target whose first model was rejected has no champion, which is no fault."""
    with open_store(tracking_uri) as store:
        registry = Registry(store)
        names = [name for name in registry.aliases() if name_key(name) == name_key(target)]
        champion: Version | None = registry.aliased(names[0]) if names else None
    if champion:
        deploy([inference_service(champion, image, tracking_uri)], None, TIMEOUT_SECONDS)
    else:
        say(f"{target} has no champion to deploy")
