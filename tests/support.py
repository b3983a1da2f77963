"""Helpers for tests. All data made here are simulated."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import numpy as np
import pytest

from modsite.config import Target
from modsite.files import read_json
from modsite.params import resolve_targets
from modsite.sequence.alphabet import decode

ROOT = Path(__file__).parent.parent
GENOME = "genome/Saccharomyces_cerevisiae.R64-1-1.dna.toplevel.fa.gz"
ANNOTATION = "genome/Saccharomyces_cerevisiae.R64-1-1.96.gtf.gz"
MIRROR = Path(os.environ.get("MODSITE_MIRROR", "")).resolve()

real_data = pytest.mark.skipif(
    not os.environ.get("MODSITE_MIRROR") or not MIRROR.is_dir(),
    reason="needs the real data: set MODSITE_MIRROR to a folder with the files of sources.yaml",
)

SITES = {
    "kind": "site",
    "motif": "U",
    "genome": "genome.fa",
    "annotation": "genes.gtf",
    "files": [{"path": "sites.bed"}],
}
WINDOWS = {
    "kind": "window",
    "motif": "A",
    "window": 101,
    "files": [
        {"path": "positives.fa", "label": "positive"},
        {"path": "negatives.fa", "label": "negative"},
    ],
}
GOOD = {"reach": 6, "context": False, "hidden": 7, "epochs": 15, "learning_rate": 0.02}


def random_text(length, seed=0):
    return decode(np.random.default_rng(seed).integers(4, size=length, dtype=np.uint8))


def write_fasta(path, records):
    pairs = records.items() if isinstance(records, dict) else records
    path.write_text("".join(f">{name}\n{text}\n" for name, text in pairs))
    return path


def settings(data=SITES, recipe=GOOD, architecture="sitenet", **more):
    return {
        "data": data,
        "preprocess": {"negatives_per_site": 5, "null_size": 20_000},
        "tune": {"space": {"sitenet": None, architecture: recipe}},
        "gate": {"floors": {"auroc_low": 0.55}},
        **more,
    }


def make_target(name="sim", **given):
    return resolve_targets({"targets": {name: settings(**given)}}, "params.yaml")[name]


def cli(*arguments, cwd=None, check=True, **options):
    command = [sys.executable, "-m", "modsite", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)
    assert not check or done.returncode == 0, done.stderr
    return done


def refusal(*arguments, **options):
    """The one line that a command fails with."""
    done = cli(*arguments, check=False, **options)
    assert done.returncode == 1 and not done.stdout
    (line,) = done.stderr.splitlines()
    return line


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while True:
        with suppress(OSError, httpx.TransportError):
            if found := condition():
                return found
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)


@contextmanager
def background(command, log, **options):
    """A process in a group of its own, all of which is ended afterwards."""
    with log.open("w") as file:
        process = subprocess.Popen(
            [*map(str, command)], stdout=file, stderr=file, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def server(folder, *arguments, **variables):
    """An HTTP client on a real `modsite serve`, whose log is `folder / "log"`."""
    command = [sys.executable, "-m", "modsite", "serve", "--port", 0, *arguments]
    with background(command, folder / "log", env=os.environ | variables):
        found = wait_for(lambda: re.search(r"http://127[\d.:]+", (folder / "log").read_text()))
        with httpx.Client(base_url=found[0], timeout=120, trust_env=False) as client:
            yield client


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(
        ["git", *identity, *map(str, arguments)], cwd=folder, check=True, capture_output=True
    )


def dvc(folder, *arguments):
    from modsite.cli.tools import run_tool

    assert run_tool("dvc", [*map(str, arguments)], folder) == 0


def run_pipeline(folder, **parameters):
    """The real definition under kfp's local runner, which knows nothing of the workspace."""
    code = (
        "import json, sys; from kfp import local; from pipelines import pods, training;"
        "local.init(local.SubprocessRunner(use_venv=False), pipeline_root='artifacts');"
        "training.training_pipeline(pods.Pods())(**json.loads(sys.argv[1]))"
    )
    folder.mkdir(exist_ok=True)
    command = [sys.executable, "-c", code, json.dumps(parameters)]
    variables = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)


@dataclass
class Steps:
    """The steps for one target, in this process."""

    target: Target
    source: Path
    folder: Path

    def __getitem__(self, step):
        return self.folder / step

    def validate(self):
        from modsite.steps import fetch, ingest, validate

        fetch.fetch(self.target, self.source, self["fetch"])
        ingest.ingest(self.target, self["fetch"], self["ingest"])
        validate.validate(self.target, self["ingest"], self["validate"], self["datadocs"])
        return self

    def preprocess(self):
        from modsite.data.dataset import Dataset
        from modsite.steps import preprocess

        preprocess.preprocess(self.target, self["validate"], self["preprocess"])
        return Dataset.load(self["preprocess"])

    def train(self):
        from modsite.steps import evaluate, train, tune

        tune.tune(self.target, self["preprocess"], self["tune"], self["journals"])
        train.train(self.target, self["preprocess"], self["tune"], self["train"])
        evaluate.evaluate(self["preprocess"], self["train"], self["evaluate"])
        return self

    def all(self):
        self.validate().preprocess()
        return self.train()

    @property
    def bundle(self):
        return self["evaluate"] / "bundle"

    @property
    def metrics(self):
        return read_json(self["evaluate"] / "summary.json")["metrics"]

    def gate(self, uri, override=None):
        from modsite.steps.gate import gate

        inputs = self["preprocess"], self["tune"], self["evaluate"]
        return gate(self.target, *inputs, self["gate"], uri, override)

    def register(self, uri):
        from modsite.steps.register import register

        register(self["evaluate"], self["gate"], self["register"], uri)
        return read_json(self["register"] / "result.json")

    def report(self, uri):
        from modsite.steps import compare, explain, report

        explain.explain(self.target, self["preprocess"], self["evaluate"], self["explain"])
        compare.compare(self.target, self["preprocess"], self["evaluate"], self["compare"])
        steps = ("preprocess", "tune", "evaluate", "explain", "compare", "gate", "report")
        report.report(*(self[step] for step in steps), uri)
        return self["report"]

    def submit(self, uri, override=None):
        self.gate(uri, override)
        return self.register(uri)
