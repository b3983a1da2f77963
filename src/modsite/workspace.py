"""Where things are: a workspace's folders, and the files that ship in the package."""

import os
from pathlib import Path

SHIPPED = Path(__file__).with_name("shipped")
TEMPLATES = Path(__file__).with_name("templates")
EXAMPLE = TEMPLATES / "example.fa"


def find_workspace() -> Path:
    """The nearest folder at or above this one with a `params.yaml`; else this one."""
    here = Path.cwd()
    return next((each for each in (here, *here.parents) if (each / "params.yaml").is_file()), here)


def output(workspace: Path, step: str, target: str = "") -> Path:
    return Path(os.path.relpath(workspace / "outputs" / step / target))


def is_registry(models: str | None) -> bool:
    return models is not None and (models == "registry" or models.startswith("models:/"))
