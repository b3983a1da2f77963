"""`modsite step`, which `dvc.yaml` calls: it hands a step its folders under `outputs/`."""

import os
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Annotated

from typer import Argument

from modsite.errors import ModsiteError
from modsite.workspace import output

OVERRIDE = "MODSITE_OVERRIDE"
_INPUTS = {
    "ingest": ["fetch"],
    "validate": ["ingest"],
    "preprocess": ["validate"],
    "tune": ["preprocess"],
    "train": ["preprocess", "tune"],
    "evaluate": ["preprocess", "train"],
    "gate": ["preprocess", "tune", "evaluate"],
    "register": ["evaluate", "gate"],
    "explain": ["preprocess", "evaluate"],
    "compare": ["preprocess", "evaluate"],
    "report": ["preprocess", "tune", "evaluate", "explain", "compare", "gate"],
}


def step(name: str, target: Annotated[str, Argument()] = "") -> None:
    """Run one step for one target, in the current folder."""
    from modsite.config import Target
    from modsite.params import read_targets

    here = Path()
    if name == "summary":
        from modsite.cli.results import end_run

        return end_run(here, list(read_targets(here / "params.yaml")))
    if name not in ("plan", "fetch", *_INPUTS):
        raise ModsiteError(f"there is no step {name!r}")
    run = getattr(import_module(f"modsite.steps.{name}"), name)
    if name == "plan":
        run(here, output(here, "plan"))
        return None
    folder = partial(output, here, target=target)
    if name not in ("evaluate", "register", "report"):
        run = partial(
            run, Target.model_validate_json((folder("plan") / "target.json").read_bytes())
        )
    rest: list[object] = []
    if name == "validate":
        rest = [folder("datadocs")]
    elif name == "tune":
        rest = [output(here, "journals")]
    elif name in ("gate", "register", "report"):
        from modsite.registry.store import tracking_uri

        rest = [tracking_uri(here), *[os.environ.get(OVERRIDE)] * (name == "gate")]
    run(*(map(folder, _INPUTS[name]) if name in _INPUTS else [here]), folder(name), *rest)
    return None
