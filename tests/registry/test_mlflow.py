import json
import shutil
import subprocess
import sys

import pytest
from support import cli, random_text, refusal

import modsite

LOAD = """
import json, sys, mlflow, pandas
model = mlflow.pyfunc.load_model("models:/modsite-sim@champion")
assert model.metadata.signature and len(model.input_example)
print(model.predict(pandas.DataFrame({"sequence": sys.argv[1:]})).to_json(double_precision=15))
"""


def test_the_pyfunc_scores_as_predict_does_from_another_folder(trained, uri, tmp_path):
    trained.submit(uri)
    windows = [random_text(40) + "CUGUAGC" + random_text(40, 1), "acgtacg", "AAA"]
    command = [sys.executable, "-c", LOAD, *windows]
    scored = json.loads(subprocess.run(command, cwd="/", capture_output=True, check=True).stdout)
    expected = modsite.predict(dict(enumerate(windows)), models=trained.bundle)
    assert list(scored["score"].values())[:2] == pytest.approx(expected.score[:2], abs=1e-14)
    assert scored["note"]["2"] == "the centre is A, not U" and scored["called"]["0"]
    assert not list(tmp_path.rglob("*.pkl"))


def test_runs_and_lineage(trained, uri, registry):
    trained.submit(uri)
    trained.submit(uri)
    client, version = registry.store.client, registry.aliased("sim")
    runs = client.search_runs([registry.store.experiment()])
    assert sorted(run.data.tags["level"] for run in runs) == ["fold"] * 5 + ["target"]
    assert all(run.info.status == "FINISHED" and "cv_auroc" in run.data.metrics for run in runs)
    assert len(client.get_metric_history(version.run_id, "train_loss")) == 15
    files = {each.path for each in client.list_artifacts(version.run_id)}
    assert {"roc.png", "pr.png", "verdict.json", "model"} <= files
    assert {"data_hash", "code_version", "hyperparameters", "verdict"} <= version.tags.keys()


def test_a_moved_store_still_serves_and_takes_new_models(
    trained, weaker, uri, tmp_path, monkeypatch
):
    weaker.submit(uri)
    moved = shutil.move(tmp_path / "mlruns", tmp_path / "new place")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{moved}/mlflow.db")
    assert trained.submit(f"sqlite:///{moved}/mlflow.db")["version"] == 2
    cli("models", "export", tmp_path / "exported")
    assert "one candidate in a thousand" in (tmp_path / "exported/sim/README.md").read_text()
    assert modsite.load_models("models:/modsite-sim@previous")[0].check() < 1e-6
    assert not (tmp_path / "mlruns").exists()


def test_no_registry_is_one_line_and_makes_none(tmp_path):
    assert "there is no registry" in refusal("models", "list", cwd=tmp_path)
    assert not list(tmp_path.iterdir())
