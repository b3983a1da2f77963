"""`run`, `demo` and `ui`."""

import os
import re
import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from modsite.cli.adding import add_target
from modsite.cli.options import Targets
from modsite.cli.starting import ensure_dvc, make_workspace, require_workspace
from modsite.cli.step import OVERRIDE
from modsite.cli.tools import run_tool
from modsite.errors import ModsiteError
from modsite.workspace import find_workspace, output


def run(
    target: Targets = None,
    override: Annotated[
        str | None,
        Option(
            metavar="REASON",
            help="Promote even without held-out rows to compare with the champion on. Recorded.",
        ),
    ] = None,
) -> None:
    """Train, gate and register targets; redo only what changed."""
    _run(require_workspace(), target or [], override)


def _run(workspace: Path, wanted: list[str], override: str | None = None) -> None:
    from filelock import FileLock

    from modsite.cli.results import end_run
    from modsite.files import say
    from modsite.params import read_targets, usual_targets
    from modsite.sequence.modifications import choose

    known = read_targets(workspace / "params.yaml")
    chosen = choose(wanted, known, "params.yaml")
    names = chosen if wanted else usual_targets(workspace / "params.yaml")
    ensure_dvc(workspace)
    lock = FileLock(workspace / ".dvc" / "tmp" / "run.lock")
    try:
        lock.acquire(blocking=False)
    except TimeoutError:
        say("Waiting for another run in this workspace to end.")
        lock.acquire()
    with lock:
        _free_dvc(workspace / ".dvc" / "tmp" / "rwlock")
        for name in names:
            shutil.rmtree(output(workspace, "register", name), ignore_errors=True)
        stages = [f"{step}@{name}" for step in ("register", "report") for name in names]
        variables = {OVERRIDE: override} if override else {}
        # The stages run in the workspace, which need not be this folder.
        if (mirror := os.environ.get("MODSITE_MIRROR")) and Path(mirror).is_dir():
            variables["MODSITE_MIRROR"] = str(Path(mirror).resolve())
        status = run_tool("dvc", ["repro", "--keep-going", *stages], workspace, **variables)
        end_run(workspace, names)
    lock.release()
    if status or not all(output(workspace, "register", name).exists() for name in names):
        raise Exit(1)


def _free_dvc(locks: Path) -> None:
    """DVC counts a killed process as live until it is reaped, which a container may never do."""
    import psutil

    holders = re.findall(r'"pid": (\d+)', locks.read_text()) if locks.exists() else []
    living = {p.pid for p in psutil.process_iter(["status"]) if p.info["status"] != "zombie"}
    if not living.intersection(map(int, holders)):
        locks.unlink(missing_ok=True)


def demo(folder: Annotated[Path, Argument(metavar="[DIR]")] = Path("demo")) -> None:
    """Run the whole pipeline on simulated data, offline."""
    from modsite.data.simulate import simulate
    from modsite.files import say
    from modsite.params import read_targets

    data = folder / "simulated"
    if folder.exists() and any(folder.iterdir()) and not data.is_dir():
        raise ModsiteError(f"{folder} holds other files; give the demo a new or empty folder")
    say("The demo's genome, sites and windows are simulated: its figures say nothing of biology.")
    simulate(data)
    if not (folder / "params.yaml").exists():
        make_workspace(folder)
    known, quick = read_targets(folder / "params.yaml"), {"trials": 4}
    if "simulated_sites" not in known:
        sites = {"kind": "site", "files": [{"path": data / "sites.bed"}]}
        reference = {"genome": data / "genome.fa", "annotation": data / "genes.gtf"}
        add_target(folder, "simulated_sites", {**sites, **reference}, tune=quick)
    if "simulated_windows" not in known:
        files = [{"path": data / f"{each}s.fa", "label": each} for each in ("positive", "negative")]
        add_target(folder, "simulated_windows", {"kind": "window", "files": files}, tune=quick)
    _run(folder, [])
    say(f"In {folder}, try `modsite ui` or `modsite scan simulated/genome.fa --models registry`.")


def ui(port: Annotated[int, Option(min=1, max=65535)] = 5000) -> None:
    """Open MLflow's UI on this workspace's runs and models. It listens on loopback only."""
    from modsite.files import say
    from modsite.registry.store import open_store, tracking_uri

    workspace = find_workspace()
    uri = tracking_uri(workspace)
    if uri.startswith("http"):
        raise ModsiteError("MLFLOW_TRACKING_URI names a server, which has the UI at that address")
    with open_store(uri) as store:
        say(f"MLflow: http://127.0.0.1:{port}/#/experiments/{store.experiment()}/runs")
    arguments = ["server", "--backend-store-uri", uri, "--host", "127.0.0.1", "--port", str(port)]
    arguments += ["--workers", "1", "--no-serve-artifacts", "--uvicorn-opts", "--log-level=warning"]
    raise Exit(run_tool("mlflow", arguments, workspace, MLFLOW_SERVER_ENABLE_JOB_EXECUTION="false"))
