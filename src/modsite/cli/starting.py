"""`init`: a new workspace, and DVC in it."""

import shutil
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from modsite.cli.tools import run_tool
from modsite.errors import ModsiteError
from modsite.workspace import TEMPLATES, find_workspace

Ready = Literal["readers", "rbp", "published"]


def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    params: Annotated[Ready | None, Option(help="Start from this ready parameter file.")] = None,
) -> None:
    """Make a workspace: params.yaml, dvc.yaml and mlruns/."""
    from modsite.files import say

    make_workspace(folder, params)
    first = "" if params else "`modsite add` a target and "
    say(f"Made a workspace in {folder}. There, {first}`modsite run`.")


def make_workspace(folder: Path, params: Ready | None = None) -> None:
    files = {"sources.yaml": "sources.yaml"} if params in ("readers", "published") else {}
    files |= {"dvc.yaml": "dvc.yaml", "params.yaml": f"{params or 'params'}.yaml"}
    for name in reversed(files):
        if (folder / name).exists():
            raise ModsiteError(f"{folder / name} exists already, and is left as it is")
    (folder / "mlruns").mkdir(parents=True, exist_ok=True)
    ensure_dvc(folder)
    with (folder / ".gitignore").open("a") as ignored:
        ignored.write("\n/outputs/\n/mlruns/\n")
    for name, template in files.items():
        shutil.copyfile(TEMPLATES / template, folder / name)


def ensure_dvc(folder: Path) -> None:
    """A DVC project that works here: with git at the top of a repository, else without."""
    from configparser import ConfigParser

    (folder / ".dvc").mkdir(exist_ok=True)
    if not (folder / ".dvc" / "config").exists():
        shutil.copyfile(TEMPLATES / "dvc.config", folder / ".dvc" / "config")
        (folder / ".dvc" / ".gitignore").write_text("/config.local\n/tmp\n/cache\n")
    local, settings = folder / ".dvc" / "config.local", ConfigParser(interpolation=None)
    settings.read(local)
    no_scm = not (folder / ".git").exists()
    if settings.getboolean("core", "no_scm", fallback=False) != no_scm:
        run_tool("dvc", ["config", "--local", "core.no_scm", str(no_scm).lower()], folder)


def require_workspace() -> Path:
    workspace = find_workspace()
    if not (workspace / "params.yaml").exists():
        raise ModsiteError("there is no params.yaml here or above; `modsite init DIR` makes one")
    return workspace
