"""`modsite submit`, through the real kfp client, against a stand-in for Kubeflow's REST API."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from support import ROOT, cli, refusal

SUBMIT = ["submit", ROOT / "pipelines/training.yaml", "-p", "repository=file:///r", "--host"]


class Kubeflow(BaseHTTPRequestHandler):
    def answer(self):
        url, host = urlsplit(self.path), self.server
        route = f"{self.command} {url.path.removeprefix('/apis/v2beta1/')}"
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        host.seen.append((route, parse_qs(url.query), body))
        uploaded = any(seen[0] == "POST pipelines/upload" for seen in host.seen)
        reply = {
            "GET pipelines": {"pipelines": [{"pipeline_id": "p"}]} if uploaded else {},
            "POST pipelines/upload": {"pipeline_id": "p"},
            "POST pipelines/upload_version": {"pipeline_id": "p", "pipeline_version_id": "v"},
            "GET experiments": {},
            "POST experiments": {"experiment_id": "e"},
            "POST runs": {"run_id": "r"},
            "GET runs/r": {"state": host.states.pop(0) if route == "GET runs/r" else None},
        }[route]
        allowed = self.headers["Authorization"] == "Bearer secret"
        self.send_response(401 if not allowed else 503 if reply.get("state") == "down" else 200)
        self.end_headers()
        self.wfile.write(json.dumps(reply if allowed else {"error": "who are you?"}).encode())

    do_GET = do_POST = answer


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setenv("KF_PIPELINES_TOKEN", "secret")
    with HTTPServer(("127.0.0.1", 0), Kubeflow) as server:
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_it_uploads_a_version_starts_a_run_and_exits_by_its_result(host):
    host.states = ["down", "SUCCEEDED", "FAILED"]
    options = [
        "-t",
        "m5C",
        "-p",
        "deploy=true",
        "-p",
        "revision=123",
        "--namespace",
        "lab",
        "--wait",
    ]
    assert cli(*SUBMIT, host.url, *options).stdout == f"{host.url}/#/runs/details/r\n"
    sent = {route: (query, body) for route, query, body in host.seen}
    run = json.loads(sent["POST runs"][1])
    assert run["pipeline_version_reference"] == {"pipeline_id": "p", "pipeline_version_id": "v"}
    assert run["runtime_config"]["parameters"] == {
        "repository": "file:///r",
        "revision": "123",
        "targets": ["m5C"],
        "deploy": True,
    }
    assert b"modsite-training" in sent["POST pipelines/upload_version"][1]
    assert sent["POST pipelines/upload"][0]["namespace"] == ["lab"]
    assert json.loads(sent["POST experiments"][1])["namespace"] == "lab"

    assert cli(*SUBMIT, host.url, "--wait", check=False).returncode == 1
    assert [route for route, *_ in host.seen].count("POST pipelines/upload") == 1


def test_faults_are_one_line(host):
    assert "refused with 401" in refusal(*SUBMIT, host.url, "--token", "wrong")
    assert "no parameter 'revison'" in refusal(*SUBMIT, host.url, "-p", "revison=main")
    assert "use a Secret" in refusal(*SUBMIT, host.url, "-p", "tracking_uri=http://a:b@mlflow")
    host.shutdown()
    host.server_close()
    assert "cannot be reached" in refusal(*SUBMIT, host.url)
