"""From an evaluated model to a champion. The registry can change, so none of these is cached."""

from kfp.dsl import Artifact, Dataset, Input, Model, Output, PipelineTaskFinalStatus

from components.base import component


@component()
def gate(
    target: str,
    tracking_uri: str,
    override: str,
    commit: str,
    pipeline_run: str,
    dataset: Input[Dataset],
    tuned: Input[Artifact],
    evaluated: Input[Model],
    verdict: Output[Artifact],
) -> str:
    """Returns passed, rejected or unchanged."""
    from pathlib import Path

    from modsite.config import Target
    from modsite.steps.gate import gate

    tags = {"pipeline_run": pipeline_run, "mlflow.source.git.commit": commit}
    inputs = Path(dataset.path), Path(tuned.path), Path(evaluated.path)
    settings = Target.model_validate_json(target)
    result = gate(settings, *inputs, Path(verdict.path), tracking_uri, override, tags)
    verdict.metadata.update(outcome=result.outcome, reason=result.reason)
    return result.outcome


@component()
def register(
    tracking_uri: str, evaluated: Input[Model], verdict: Input[Artifact], result: Output[Artifact]
) -> None:
    from pathlib import Path

    from modsite.files import read_json
    from modsite.steps.register import register

    register(Path(evaluated.path), Path(verdict.path), Path(result.path), tracking_uri)
    result.metadata["version"] = read_json(Path(result.path, "result.json"))["version"]


@component()
def deploy(target: str, tracking_uri: str, image: str) -> None:
    """Puts the champion into service in the pod's own namespace, if the target has one."""
    from modsite.steps.deploy import deploy_if_crowned

    deploy_if_crowned(target, tracking_uri, image)


@component()
def close_runs(tracking_uri: str, pipeline_run: str, status: PipelineTaskFinalStatus) -> None:
    """Ends the MLflow runs that a failed or killed task left open."""
    from modsite.registry.runs import close_runs
    from modsite.registry.store import open_store

    with open_store(tracking_uri, create=True) as store:
        ended_as = "KILLED" if status.state == "CANCELLED" else "FAILED"
        close_runs(store, "pipeline_run", pipeline_run, ended_as)
