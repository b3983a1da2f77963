"""Compiles the pipeline. What a pod is given has to be fixed now; the rest is set for each run."""

from pathlib import Path
from typing import Annotated

import typer
from kfp.compiler import Compiler

from components.base import IMAGE
from pipelines.pods import Pods
from pipelines.training import training_pipeline


def main(
    output: Annotated[Path, typer.Option("--output", "-o")] = Path("pipelines/training.yaml"),
    image: str = IMAGE,
    gpus: Annotated[int, typer.Option(min=0, help="For each tune and train pod.")] = Pods.gpus,
    gpu_nodes: Annotated[str, typer.Option(help="Their nodes' LABEL=VALUE.")] = Pods.gpu_nodes,
    memory: Annotated[str, typer.Option(help="The limit for each pod.")] = Pods.memory,
) -> None:
    Compiler().compile(training_pipeline(Pods(image, gpus, gpu_nodes, memory)), str(output))


typer.run(main)
