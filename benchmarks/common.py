"""What the benchmarks share: the pinned files, and timing a whole process."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from modsite.data.sources import fetch
from modsite.params import read_sources
from modsite.sequence.alphabet import decode
from modsite.workspace import TEMPLATES

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / "outputs" / "benchmarks"
MODSITE = [sys.executable, "-m", "modsite"]
MRNA = ("psi", "m1A", "m5C", "f5C", "m6A")
TRNA = ("D", "m5U", "m1G", "m2G", "m22G")
_WEIGHTS = {"psi": "pse", "m5C": "m5c", "f5C": "f5c", "m22G": "m2,2G"}


def pinned(name: str) -> Path:
    """A file of sources.yaml, from its address or from MODSITE_MIRROR."""
    if not (CACHE / name).exists():
        fetch(name, read_sources(ROOT / "sources.yaml")[name], CACHE / name)
    return CACHE / name


def genome() -> Path:
    return pinned("genome/Saccharomyces_cerevisiae.R64-1-1.dna.toplevel.fa.gz")


def annotation() -> Path:
    return pinned("genome/Saccharomyces_cerevisiae.R64-1-1.96.gtf.gz")


def released_weights(target: str) -> Path:
    return pinned(f"ymodpred_weights/{_WEIGHTS.get(target, target)}_model.pkl")


def random_text(length: int, seed: int = 0) -> str:
    return decode(np.random.default_rng(seed).integers(4, size=length, dtype=np.uint8))


def write_reads(path: Path, count: int) -> None:
    """Simulated 20-nt reads, half of which hold GCAUG."""
    with path.open("w") as file:
        for start in range(0, count, 100_000):
            text = random_text(20 * min(count - start, 100_000), start)
            for at in range(0, len(text), 20):
                read, cut = text[at : at + 20], at // 40 % 16
                file.write(f"{read[:cut] + 'GCAUG' + read[cut + 5 :] if at % 40 else read}\t1\n")


def workspace_variables() -> dict[str, str]:
    """For work in another folder, which must stay out of any registry that is in real use."""
    variables = {k: v for k, v in os.environ.items() if k != "MLFLOW_TRACKING_URI"}
    if (mirror := Path(variables.get("MODSITE_MIRROR", "-"))).is_dir():
        variables["MODSITE_MIRROR"] = str(mirror.resolve())
    return variables


def run_workspace(params: str, links: dict[str, Path] | None = None) -> Path:
    """`modsite run` on a ready parameter file, in a workspace that is kept for the next time."""
    workspace = CACHE / params
    if not (workspace / "params.yaml").exists():
        subprocess.run([*MODSITE, "init", workspace, "--params", params], check=True)
        for name, folder in (links or {}).items():
            (workspace / name).symlink_to(folder)
    for name, template in (("params.yaml", f"{params}.yaml"), ("dvc.yaml", "dvc.yaml")):
        shutil.copyfile(TEMPLATES / template, workspace / name)
    variables = workspace_variables()
    subprocess.run([*MODSITE, "run"], cwd=workspace, env=variables, stdout=sys.stderr, check=True)
    return workspace


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak of its largest process."""


def measure(*command: str | Path, folder: Path | None = None) -> Cost:
    """Through GNU time: a child of this process would start with this process's peak memory."""
    start = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "--format=%M", *command],
        cwd=folder,
        env=workspace_variables(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )
    if done.returncode:
        sys.exit(done.stderr)
    return Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / 1e9)
