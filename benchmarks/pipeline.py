"""`dvc repro` on the ten yeast targets, from nothing and then again, with each step's share.

    python -m benchmarks.pipeline

It runs in a scratch folder, and says whether its champions are the shipped models.
"""

import os
import re
import resource
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import common
from modsite import load_models
from modsite.files import read_json
from modsite.workspace import output

_FOR_THE_REPORT = ("explain", "compare", "report", "summary")


def repro(folder: Path) -> dict[str, float]:
    """Seconds from the start of each step's stages to that of the next."""
    variables = common.workspace_variables()
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{variables['PATH']}"
    seconds, step, since = defaultdict[str, float](float), "plan", time.perf_counter()
    with subprocess.Popen(
        ["dvc", "repro"], cwd=folder, env=variables, stdout=subprocess.PIPE, text=True
    ) as process:
        for line in process.stdout or ():
            seconds[step] += (now := time.perf_counter()) - since
            started, since = re.match(r"(?:Running stage|Stage) '(\w+)", line), now
            step = started[1] if started else step
    if process.returncode:
        sys.exit("dvc repro failed")
    return seconds


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        common.measure(*common.MODSITE, "init", folder)
        for name in ("params.yaml", "sources.yaml"):
            shutil.copyfile(common.ROOT / name, folder / name)
        first, again = repro(folder), repro(folder)
        differing = [
            model.target
            for model in load_models()
            if read_json(output(folder, "evaluate", model.target) / "summary.json")["digest"]
            != model.bundle.digest
        ]
    total, report = sum(first.values()), sum(first[step] for step in _FOR_THE_REPORT)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e9
    print(f"From nothing: {total:.0f} s, {peak:.2f} GB. Again: {sum(again.values()):.0f} s.")
    print(", ".join(f"{step} {each:.0f}" for step, each in first.items()))
    print(f"Explanations and the report add {report / (total - report):.0%}.")
    print(f"Champions that differ from the shipped models: {', '.join(differing) or 'none'}")


if __name__ == "__main__":
    main()
