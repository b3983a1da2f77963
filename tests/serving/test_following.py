import socket
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx
import pytest
from ruamel.yaml import YAML
from support import background, cli, refusal, server, wait_for

import modsite

REQUEST = {"inputs": [{"name": "sequence", "datatype": "BYTES", "shape": [1], "data": ["CUGUAGC"]}]}


def test_the_server_follows_the_champion_but_not_a_broken_one(
    trained, weaker, uri, registry, tmp_path
):
    weaker.submit(uri)
    with server(tmp_path, "--models", "registry", "--poll", 0.1) as http:

        def version():
            return http.post("/v2/models/sim/infer", json=REQUEST).json()["model_version"]

        assert version() == "1"
        trained.submit(uri)
        wait_for(lambda: version() == "2")

        first = Path(unquote(urlsplit(registry.version("sim", 1).source).path))
        (first / "artifacts/bundle/weights.safetensors").write_bytes(b"broken")
        registry.rollback("sim")
        wait_for(lambda: 'load_failures_total{target="sim"} 1' in http.get("/metrics").text)
        (tmp_path / "mlruns").rename(tmp_path / "gone")
        wait_for(lambda: "modsite_registry_up 0" in http.get("/metrics").text)
        wait_for(lambda: "registry unreachable" in (tmp_path / "log").read_text())
        assert version() == "2"
    assert "model refused" in (tmp_path / "log").read_text()


def test_mlflows_own_server_gives_the_same_score(trained, uri, tmp_path, monkeypatch):
    trained.submit(uri)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    command = ["mlflow", "models", "serve", "-m", "models:/modsite-sim@champion"]
    with background(
        [*command, "--env-manager", "local", "--port", port], tmp_path / "log", cwd="/"
    ):
        url, rows = f"http://127.0.0.1:{port}/invocations", [{"sequence": "CUGUAGC"}]
        reply = wait_for(lambda: httpx.post(url, json={"dataframe_records": rows}))
        assert httpx.post(url, json={"dataframe_records": [{"sequence": "X"}]}).status_code == 400
    expected = modsite.predict({"a": "CUGUAGC"}, models=trained.bundle).score[0]
    assert reply.json()["predictions"][0]["score"] == pytest.approx(expected, abs=1e-12)


def test_deploy_pins_the_champion_follows_a_rollback_and_needs_a_verdict(
    trained, weaker, uri, registry
):
    def pinned():
        service = YAML().load(cli("deploy", "--dry-run").stdout)
        return service["spec"]["predictor"]["containers"][0]["args"][1]

    weaker.submit(uri)
    trained.submit(uri)
    assert pinned() == "models:/modsite-sim/2"
    registry.rollback("sim")
    assert pinned() == "models:/modsite-sim/1"

    client = registry.store.client
    by_hand = client.create_model_version("modsite-sim", registry.version("sim", 1).source)
    client.set_registered_model_alias("modsite-sim", "champion", by_hand.version)
    assert "modsite-sim/3 has no passing verdict" in refusal("deploy", "--dry-run")
