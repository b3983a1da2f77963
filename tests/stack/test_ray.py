import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import GOOD, background, make_target, wait_for

from modsite.files import read_json
from modsite.training.cluster import private_home

pytestmark = pytest.mark.stack
SPACE = {**GOOD, "epochs": 30, "learning_rate": {"low": 1e-4, "high": 0.05, "log": True}}
TUNE = """
import sys
from pathlib import Path
from modsite.config import Target
from modsite.steps.tune import tune
tune(Target.model_validate_json(sys.argv[1]), *map(Path, sys.argv[2:]))
"""


def tune(trained, out, **budget):
    target = make_target(tune={"trials": 6, "space": {"sitenet": SPACE}, **budget})
    folders = trained["preprocess"], out, out.with_name("journals")
    return [sys.executable, "-c", TUNE, target.model_dump_json(), *folders]


@pytest.mark.parametrize("through_client", [False, True])
def test_a_search_spreads_over_two_nodes(trained, tmp_path, monkeypatch, through_client):
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("GRPC_ENABLE_FORK_SUPPORT", "0")  # As in infra/kubernetes/ray.yaml.
    script, log = Path(__file__).with_name("ray_cluster.py"), tmp_path / "log"
    with private_home(), background([sys.executable, script], log):
        address = wait_for(lambda: re.search(r"ready at (\S+)", log.read_text()), 120)[1]
        monkeypatch.setenv("RAY_ADDRESS", "ray://127.0.0.1:10001" if through_client else address)
        subprocess.run(tune(trained, tmp_path / "out", concurrent_trials=2), check=True)
    trials = read_json(tmp_path / "out/trials.json")
    assert len(trials) == 6 and len({trial["node"] for trial in trials}) == 2


def test_a_killed_search_resumes_and_ends_as_an_unbroken_one_does(trained, tmp_path):
    def results():
        return [
            line for file in tmp_path.glob("journals/*") for line in file.read_text().split("\n")
        ]

    subprocess.run(tune(trained, tmp_path / "unbroken"), check=True)
    with background(tune(trained, tmp_path / "resumed"), tmp_path / "log") as process:
        wait_for(lambda: len(results()) > 8, 120)
        os.kill(process.pid, signal.SIGKILL)
    assert not (tmp_path / "resumed").exists() and json.loads(results()[1])
    subprocess.run(tune(trained, tmp_path / "resumed"), check=True)
    unbroken, resumed = (
        [(trial["hyperparameters"], trial["folds"]) for trial in read_json(file)]
        for file in (tmp_path / name / "trials.json" for name in ("unbroken", "resumed"))
    )
    assert resumed == unbroken
