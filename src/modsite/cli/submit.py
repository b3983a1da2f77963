"""`submit`: a compiled pipeline to a Kubeflow host."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from modsite.cli.options import Targets
from modsite.errors import ModsiteError


def submit(
    pipeline: Annotated[Path, Argument(metavar="PIPELINE.yaml")],
    host: Annotated[str, Option(metavar="URL", help="The address of Kubeflow Pipelines.")],
    target: Targets = None,
    param: Annotated[
        list[str] | None,
        Option("--param", "-p", metavar="NAME=VALUE", help="A parameter; repeat for more."),
    ] = None,
    namespace: Annotated[str | None, Option(help="Your profile, in multi-user Kubeflow.")] = None,
    token: Annotated[
        str | None, Option(envvar="KF_PIPELINES_TOKEN", help="A bearer token.", show_envvar=True)
    ] = None,
    service_account: Annotated[
        str | None, Option(help="The account that the pods run as. Default: the host's own.")
    ] = None,
    wait: Annotated[bool, Option("--wait", help="Wait, and exit by the run's result.")] = False,
) -> None:
    """Start a run on Kubeflow, and print its address."""
    from modsite.files import say
    from modsite.kubeflow import Host, read_pipeline

    if bad := [each for each in param or [] if "=" not in each]:
        raise ModsiteError(f"--param {bad[0]}: give NAME=VALUE")
    given = dict(each.split("=", 1) for each in param or [])
    name, parameters = read_pipeline(pipeline, given | ({"targets": target} if target else {}))
    kubeflow = Host(host, namespace, token)
    run = kubeflow.start(pipeline, name, parameters, service_account)
    print(kubeflow.address(run), flush=True)
    if wait:
        state = kubeflow.wait(run, lambda state: say(f"The run is {state}."))
        raise Exit(0 if state == "SUCCEEDED" else 1)
