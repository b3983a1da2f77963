"""`serve` and `deploy`."""

import os
import sys
from typing import Annotated

from typer import Option

from modsite import __version__
from modsite.cli.models import open_registry
from modsite.cli.options import Models, Targets


def serve(
    models: Models = None,
    target: Targets = None,
    host: Annotated[
        str, Option(help="Any but loopback needs MODSITE_TOKEN to be set.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 8080,
    behind_gateway: Annotated[
        bool, Option("--behind-gateway", help="A gateway authenticates, so no token is needed.")
    ] = False,
    poll: Annotated[
        float, Option(min=0.05, metavar="SECONDS", help="How often to look for a new champion.")
    ] = 10,
) -> None:
    """Serve models over HTTP, with a page to use them from."""
    from modsite.serving import app

    token = os.environ.get("MODSITE_TOKEN", "").strip() or None
    app.serve(models, target or [], host, port, token, behind_gateway, poll)


def deploy(
    target: Targets = None,
    image: Annotated[str, Option(envvar="MODSITE_IMAGE")] = f"modsite:{__version__}",
    namespace: Annotated[str | None, Option(help="Default: that of kubectl's context.")] = None,
    registry_url: Annotated[
        str | None,
        Option(
            help="MLflow's address from a pod. Default: MLFLOW_TRACKING_URI, unless it is local."
        ),
    ] = None,
    timeout: Annotated[float, Option(min=0, help="Seconds to wait for readiness.")] = 600,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the objects, and stop.")] = False,
) -> None:
    """Deploy each champion on KServe, and wait until it is ready."""
    from urllib.parse import urlsplit

    from ruamel.yaml import YAML

    from modsite.registry.loading import select
    from modsite.serving.guard import is_loopback
    from modsite.serving.kserve import inference_service
    from modsite.steps import deploy as step

    with open_registry() as registry:
        champions, uri = select(registry, "registry", target or []), registry.store.uri
    if registry_url is None:
        remote = uri.startswith("http") and not is_loopback(urlsplit(uri).hostname)
        registry_url = uri if remote else "http://modsite-mlflow:5000"
    services = [inference_service(version, image, registry_url) for version in champions]
    if not dry_run:
        step.deploy(services, namespace, timeout)
        return
    for service in services if namespace else []:
        service["metadata"]["namespace"] = namespace
    writer = YAML()
    writer.representer.ignore_aliases = lambda *_: True
    writer.dump_all(services, sys.stdout)
