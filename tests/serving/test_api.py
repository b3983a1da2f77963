import json
import select
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
import tritonclient.http as triton
from support import cli, random_text, refusal, server, wait_for

import modsite

INFER = "/v2/models/modsite-m5C/infer"


def tensor(*sequences, **changes):
    given = {"name": "sequence", "datatype": "BYTES", "shape": [len(sequences)], "data": sequences}
    return {"inputs": [given | changes]}


@pytest.mark.parametrize("binary", [True, False])
def test_tritons_client_gets_the_scores_of_predict(http, binary):
    windows = [random_text(300, i) + "C" + random_text(300, i + 9) for i in range(5)] + ["GAG"]
    client = triton.InferenceServerClient(f"127.0.0.1:{http.base_url.port}")
    assert client.is_server_ready() and client.is_model_ready("m5c")
    assert not client.is_model_ready("m5C", "another")
    given = triton.InferInput("sequence", [6], "BYTES")
    given.set_data_from_numpy(np.array(windows, dtype=object), binary_data=binary)
    result = client.infer("modsite-m5C", [given], request_id="7")
    expected = modsite.predict(dict(enumerate(windows)), target="m5C")
    for name in ("score", "p_value"):
        np.testing.assert_array_equal(result.as_numpy(name), expected[name])
    reply = result.get_response()
    assert f"{reply['model_name']}/{reply['model_version']}" == expected.model[0]
    assert client.get_model_metadata("m5C")["versions"] == [reply["model_version"]]


@pytest.mark.parametrize("length", [2000, 150_000])
def test_scan_returns_what_the_command_does(http, length):
    fasta = f">=1+1\n{random_text(length)}\n>b\nacgt\n"
    reply = http.post("/scan?target=psi&target=m2,2G&all=true", content=fasta)
    assert reply.text == cli("scan", "-", "-t", "psi", "-t", "m22G", "--all", input=fasta).stdout
    assert reply.headers["Modsite-Models"].startswith("modsite-psi/")


@pytest.mark.parametrize(
    ("path", "given", "status", "cause"),
    [
        (INFER, {"content": b"{"}, 400, "Invalid JSON"),
        (INFER, {"json": tensor("ACG", "AXA")}, 400, "sequence 2: 'X' is not a nucleotide"),
        (INFER, {"json": tensor("ACG", shape=[2])}, 400, "do not fill the shape"),
        (INFER, {"json": tensor("ACG", datatype="FP32")}, 400, "datatype"),
        ("/v2/models/m7G/infer", {"json": tensor("ACG")}, 404, "no target 'm7G'"),
        ("/scan", {"content": b""}, 400, "holds no sequences"),
        ("/scan", {"content": b"\xff\xfe\x00"}, 400, "not FASTA"),
        ("/scan", {"content": f">a\n{'A' * 900_000}\n>p\nMKLE\n"}, 400, "record 2 ('p')"),
        ("/scan", {"content": ">a\n" * 100_001}, 413, "100,000 records"),
        ("/scan?max_p=2", {"content": b">a\nA"}, 400, "max_p"),
        (
            "/scan",
            {"content": b">a\nA", "headers": {"Host": "elsewhere.invalid"}},
            403,
            "localhost",
        ),
        (
            "/scan",
            {"content": b">a\nA", "headers": {"Origin": "http://a.invalid"}},
            403,
            "localhost",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests_get_their_cause(http, path, given, status, cause):
    reply = http.post(path, **given)
    assert (reply.status_code, cause in reply.json()["error"]) == (status, True), reply.text


def start_upload(http, size):
    connection = socket.create_connection(("127.0.0.1", http.base_url.port), timeout=10)
    connection.sendall(
        b"POST /scan HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n>" % size
    )
    return connection


def test_an_oversized_body_is_refused_before_it_is_sent(http):
    with start_upload(http, 10_000_001) as connection:
        assert b" 413 " in connection.recv(100)
    undeclared = (b">a\n" + b"A" * 999_999 for _ in range(11))
    assert http.post("/scan", content=undeclared).status_code == 413


def test_large_requests_cannot_crowd_out_small_ones(http):
    large = ">a\n" + "N" * 100_000
    with ExitStack() as uploads:
        held = [uploads.enter_context(start_upload(http, 1_000_000)) for _ in range(5)]
        (refused,), _, _ = select.select(held, [], [], 10)
        assert b" 429 " in refused.recv(100)
        assert http.post("/scan", content=large).status_code == 429
        assert http.post(INFER, json=tensor("ACG")).status_code == 200
    wait_for(lambda: http.post("/scan", content=large).status_code == 200, 10)


def test_requests_are_answered_while_a_long_scan_runs(http):
    with http.stream("POST", "/scan", content=">a\n" + random_text(3_000_000)) as scan:
        lines = scan.iter_lines()
        assert next(lines).startswith("sequence_id")
        assert http.get("/v2/health/live").json() == {"live": True}
        assert http.post(INFER, json=tensor("ACG")).status_code == 200
        assert next(lines).startswith("a\t")


def test_logs_are_json_without_sequences_and_metrics_count(http, served_in):
    secret = random_text(41, 77)
    http.post("/scan", content=f">{secret}\n{secret}!")
    http.post(INFER, json=tensor(secret))
    assert 'modsite_requests_total{route="/scan",status="400"}' in http.get("/metrics").text
    log = (served_in / "log").read_text()
    assert secret[:12] not in log and all(json.loads(line)["event"] for line in log.splitlines())


def test_schemathesis_finds_no_fault(http, tmp_path):
    (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.name" = "m5C"\n')
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{http.base_url}/openapi.json",
    ]
    command += ["--checks", f"{checks},response_schema_conformance", "--seed", "0", "-n", "30"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:]


def test_another_address_needs_a_token_and_a_token_is_checked(tmp_path):
    assert "set MODSITE_TOKEN" in refusal("serve", "--host", "0.0.0.0")
    with server(tmp_path, "-t", "m5C", MODSITE_TOKEN="t" * 20) as http:
        assert http.get("/v2/health/ready").status_code == http.get("/").status_code == 200
        for token, status in [("t" * 19, 401), ("t" * 20, 200)]:
            headers = {"Authorization": f"Bearer {token}"}
            assert http.post(INFER, json=tensor("ACG"), headers=headers).status_code == status
        assert http.get("/metrics").status_code == http.get("/models").status_code == 401
