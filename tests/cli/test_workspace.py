"""`init`, `add` and `run`, through DVC itself."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from ruamel.yaml import YAML
from support import GOOD, cli, refusal

from modsite.params import read_targets


def edit(workspace, change):
    document = YAML().load(workspace / "params.yaml")
    change(document)
    YAML().dump(document, workspace / "params.yaml")


def stages(done):
    return set(re.findall(r"Running stage '(.*?)'", done.stderr)) - {"plan"}


@pytest.fixture(scope="module")
def workspace(simulated, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "my work"
    cli("init", folder)
    shutil.copytree(simulated, folder / "my data")
    genome = ["--genome", "genome.fa", "--annotation", "genes.gtf"]
    cli("add", "sites", "--sites", "sites.bed", *genome, cwd=folder / "my data")
    windows = ["--positives", "my data/positives.fa", "--negatives", "my data/negatives.fa"]
    cli("add", "windows", *windows, cwd=folder)
    edit(folder, lambda params: params["tune"].update(space={"sitenet": GOOD}))
    return folder


def test_add_works_out_the_settings_and_keeps_comments(workspace):
    sites, windows = (target.data for target in read_targets(workspace / "params.yaml").values())
    assert (sites.kind, sites.motif, sites.genome) == ("site", "U", "my data/genome.fa")
    assert (windows.kind, windows.motif, windows.window) == ("window", "A", 101)
    assert (workspace / "params.yaml").read_text().startswith("# ")


def test_a_refused_command_changes_nothing(workspace):
    before = (workspace / "params.yaml").read_text()
    assert "is taken" in refusal("add", "Sites", "--examples", "x.fa", cwd=workspace)
    assert "x.fa: cannot be read" in refusal("add", "new", "--examples", "x.fa", cwd=workspace)
    assert "exists already" in refusal("init", workspace)
    assert "no target 'other'" in refusal("run", "-t", "other", cwd=workspace)
    assert (workspace / "params.yaml").read_text() == before


def test_a_run_redoes_only_what_changed_and_survives_failures(workspace):
    assert cli("run", cwd=workspace).stdout.count("promoted") == 2
    dvc = [sys.executable, "-m", "dvc", "metrics", "show", "--json"]
    shown = json.loads(subprocess.run(dvc, cwd=workspace, capture_output=True, check=True).stdout)
    assert shown[""]["data"]["outputs/evaluate/sites/metrics.json"]["data"]["auroc"] > 0.8

    worse = {"tune": {"space": {"sitenet": {"learning_rate": 1e-6}}}}
    edit(workspace, lambda params: params["targets"]["windows"].update(worse))
    done = cli("run", cwd=workspace)
    assert stages(done) == {
        *(f"{step}@windows" for step in ("tune", "train", "evaluate", "explain", "compare")),
        *(f"{step}@{t}" for step in ("gate", "register", "report") for t in ("sites", "windows")),
    }
    assert re.search(
        r"sites .* unchanged +1\n.*windows .* rejected +none \(champion: 1\)", done.stdout
    )

    shutil.rmtree(workspace / "mlruns")
    (workspace / "my data/positives.fa").unlink()
    done = cli("run", cwd=workspace, check=False)
    assert done.returncode == 1 and "my data/positives.fa: no such file" in done.stderr
    assert re.search(r"sites .* promoted +1\n.*windows +failed", done.stdout)
    assert "train@sites" not in stages(done)
