import json
import sys

import psutil
import pytest
from ray._private.authentication.authentication_utils import is_token_auth_enabled
from support import GOOD, background

from modsite.config import Tune
from modsite.data.dataset import Dataset
from modsite.errors import ModsiteError
from modsite.training.search import search

SPACE = {
    "sitenet": {**GOOD, "epochs": 5, "learning_rate": {"low": 1e-6, "high": 0.05, "log": True}},
    "kmer": {"epochs": 1},
}


def listening():
    started = psutil.Process().children(recursive=True)
    found = set()
    for process in started:
        try:
            found |= {c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"}
        except psutil.NoSuchProcess:
            continue
    return found


def test_the_search_stops_weak_trials_stays_on_loopback_and_resumes(trained, tmp_path):
    dataset, settings = Dataset.load(trained["preprocess"]), Tune(trials=6, space=SPACE)
    journal, addresses, modes = tmp_path / "journal", set(), set()

    def watch(auroc):
        addresses.update(listening())
        modes.add(is_token_auth_enabled())

    trials = search(dataset, settings, 0, journal, watch)
    assert addresses and addresses <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
    assert modes == {True}
    assert {trial["architecture"] for trial in trials} == {"sitenet", "kmer"}
    assert len(trials[0]["folds"]) == 5 > len(trials[-1]["folds"])

    # As after a kill: the last results are lost, and a marked one must be read, not trained again.
    lines = journal.read_text().splitlines()[1:8]
    recipe, folds = json.loads(lines[4])
    lines[4] = json.dumps([recipe, [*folds[:4], 0.123]])
    journal.write_text("\n".join(lines)[:-9])
    resumed = {trial["number"]: trial for trial in search(dataset, settings, 0, journal)}
    assert resumed[0]["folds"] == [*folds[:4], 0.123]
    assert resumed[1]["folds"] == next(t["folds"] for t in trials if t["number"] == 1)


def test_the_search_runs_from_an_environment_with_a_space_in_its_path(trained, tmp_path):
    (tmp_path / "my env").symlink_to(sys.prefix)
    code = (
        "import sys; from pathlib import Path; from modsite.training import search as s;"
        "dataset, journal = map(Path, sys.argv[1:]); space = {'kmer': {'epochs': [1]}};"
        "s.search(s.Dataset.load(dataset), s.Tune(trials=1, space=space), 0, journal)"
    )
    command = [tmp_path / "my env/bin/python", "-c", code, trained["preprocess"], tmp_path / "j"]
    with background(command, tmp_path / "log") as process:
        assert process.wait(180) == 0, (tmp_path / "log").read_text()


def test_asking_for_more_gpus_than_there_are_fails_instead_of_waiting(trained, tmp_path):
    settings = Tune(gpus_per_trial=64, space=SPACE)
    with pytest.raises(ModsiteError, match="gpus_per_trial is 64"):
        search(Dataset.load(trained["preprocess"]), settings, 0, tmp_path / "journal")
