"""Targets in parallel, each from its DVC-versioned data to a gated, registered model.

The nesting is deliberate. kfp's local runner swaps a loop's item in for any upstream parameter
that is used inside the loop, but leaves the inputs of a sub-pipeline alone.
"""

from typing import Any

from kfp import dsl
from kfp.dsl import Artifact, Dataset, Model

from components import data, release, reporting, training
from modsite.sequence.modifications import KNOWN
from pipelines.pods import Pods

_TARGETS = [modification.name for modification in KNOWN]


def training_pipeline(pod: Pods) -> Any:
    one_target = _target_pipeline(pod)

    @dsl.pipeline(name="modsite-training")
    def pipeline(
        repository: str,
        revision: str = "main",
        targets: list[str] = _TARGETS,
        tracking_uri: str = "http://modsite-mlflow:5000",
        ray_address: str = "",
        override: str = "",
        deploy: bool = False,
    ) -> None:
        """Train, gate and register modsite's models."""
        run = dsl.PIPELINE_JOB_ID_PLACEHOLDER
        closing = pod(release.close_runs(tracking_uri=tracking_uri, pipeline_run=run), "mlflow")
        with dsl.ExitHandler(closing):
            with dsl.ParallelFor(targets) as target:
                each = one_target(
                    repository=repository,
                    revision=revision,
                    target=target,
                    tracking_uri=tracking_uri,
                    ray_address=ray_address,
                    override=override,
                    deploy=deploy,
                )
            pod(reporting.overview(sections=dsl.Collected(each.output)))

    return pipeline


def _target_pipeline(pod: Pods) -> Any:
    train = _train_pipeline(pod)

    @dsl.pipeline(name="target")
    def one_target(
        repository: str,
        revision: str,
        target: str,
        tracking_uri: str,
        ray_address: str,
        override: str,
        deploy: bool,
    ) -> Artifact:
        pinned = pod(
            data.pin(repository=repository, revision=revision, target=target), "git"
        ).outputs

        def keys(step: str) -> dict[str, Any]:
            return {"settings": pinned[step], "code": pinned[f"{step}_code"]}

        validated = pod(data.take_data(data=pinned["data"]), "s3", cached=True).output
        dataset = pod(
            data.preprocess(**keys("preprocess"), validated=validated), cached=True
        ).output
        tune = training.tune(**keys("tune"), ray_address=ray_address, dataset=dataset)
        tuned = pod(tune, "ray", cached=True, gpu=True).output
        trained = train(**keys("train"), folds=pinned["folds"], dataset=dataset, tuned=tuned).output
        evaluate = training.evaluate(code=pinned["evaluate_code"], dataset=dataset, trained=trained)
        evaluated = pod(evaluate, cached=True).outputs["evaluated"]
        gate = release.gate(
            target=pinned["target"],
            tracking_uri=tracking_uri,
            override=override,
            commit=pinned["commit"],
            pipeline_run=dsl.PIPELINE_JOB_ID_PLACEHOLDER,
            dataset=dataset,
            tuned=tuned,
            evaluated=evaluated,
        )
        judged = pod(gate, "mlflow").outputs

        def deploy_after(task: dsl.PipelineTask) -> None:
            with dsl.If(deploy == True):  # noqa: E712 (the comparison is what kfp records)
                last = release.deploy(target=target, tracking_uri=tracking_uri, image=pod.image)
                pod(last, "mlflow").after(task)

        with dsl.If(judged["Output"] == "passed"):
            register = release.register(
                tracking_uri=tracking_uri, evaluated=evaluated, verdict=judged["verdict"]
            )
            deploy_after(pod(register, "mlflow"))
        with dsl.Else():
            deploy_after(gate)

        # After the gate, so that an analysis that fails holds back no model.
        model, found = {"dataset": dataset, "evaluated": evaluated}, {}
        for step, name in (("explain", "explained"), ("compare", "compared")):
            analysis = reporting.analyse(step=step, **keys(step), **model).set_display_name(step)
            found[name] = pod(analysis, cached=True, gpu=True).after(gate).output
        report = reporting.report(
            tracking_uri=tracking_uri, tuned=tuned, verdict=judged["verdict"], **model, **found
        )
        return pod(report, "mlflow").output

    return one_target


def _train_pipeline(pod: Pods) -> Any:
    @dsl.pipeline(name="train")
    def train(settings: str, code: str, folds: list, dataset: Dataset, tuned: Artifact) -> Model:
        shared = {"settings": settings, "code": code, "dataset": dataset, "tuned": tuned}
        with dsl.ParallelFor(folds) as fold:
            each = pod(training.train_fold(fold=fold, **shared), cached=True, gpu=True)
        assemble = training.assemble(folds=dsl.Collected(each.output), **shared)
        return pod(assemble, cached=True, gpu=True).output

    return train
