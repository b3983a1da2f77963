"""Helpers for tests. All data made here are simulated."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from modsite.config import Target, resolve_targets
from modsite.files import read_json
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

    def submit(self, uri, override=None):
        self.gate(uri, override)
        return self.register(uri)
