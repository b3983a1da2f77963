"""`modsite serve` against `mlflow models serve`, on the same model in the same run.

    python -m benchmarks.serving

The client shares the machine with the server. The registry is a scratch one, whose versions are
the shipped m5C model with its bias moved, so that each gives scores of its own.
"""

import json
import os
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import typer

from benchmarks import common
from modsite import load_models
from modsite.evaluation.gate import Verdict
from modsite.inference.predict import score_texts
from modsite.models.bundle import Bundle
from modsite.models.predictor import Predictor, make_example
from modsite.registry.pyfunc import log_pyfunc
from modsite.registry.store import Store
from modsite.registry.versions import Registry

_CLIENTS, _SECONDS, _CHANGES = 4, 8, 20
_INFER = "/v2/models/m5C/infer"
_WINDOWS = [(t := common.random_text(601, seed))[:300] + "C" + t[301:] for seed in range(8)]


def post(connection: HTTPConnection, path: str, body: str) -> bytes:
    connection.request("POST", path, body, {"Content-Type": "application/json"})
    reply = connection.getresponse()
    if reply.status != 200:
        raise RuntimeError(f"{path}: {reply.status} {reply.read()!r}")
    return reply.read()


def tensor(windows: list[str]) -> str:
    given = {"name": "sequence", "datatype": "BYTES", "shape": [len(windows)], "data": windows}
    return json.dumps({"inputs": [given]})


@contextmanager
def server(*command: str) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = subprocess.DEVNULL
    process = psutil.Popen([*command, "--port", str(port)], stdout=quiet, stderr=quiet)
    try:
        while process.poll() is None:
            with suppress(OSError), closing(HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("GET", "/")
                connection.getresponse()
                break
            time.sleep(0.2)
        yield port
    finally:
        for each in (*process.children(recursive=True), process):
            each.kill()


def load(port: int, path: str, body: str, meanwhile: Callable[[], None]) -> list[bytes]:
    """Every reply that the clients got while `meanwhile` ran. A failed request is an exception."""
    replies, going = list[bytes](), True

    def client() -> None:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            while going:
                replies.append(post(connection, path, body))

    with ThreadPoolExecutor(_CLIENTS) as pool:
        clients = [pool.submit(client) for _ in range(_CLIENTS)]
        try:
            meanwhile()
        finally:
            going = False
    for each in clients:
        each.result()
    return replies


def rate(port: int, path: str, body: str) -> float:
    load(port, path, body, lambda: time.sleep(1))
    return len(load(port, path, body, lambda: time.sleep(_SECONDS))) / _SECONDS


def promote(registry: Registry, folder: Path, expected: dict[str, Any]) -> str:
    (shipped,) = load_models(targets="m5C")
    network = shipped.network.train()
    network.get_parameter("bias").data[0] += len(expected) / 100
    example = make_example(network, shipped.motif, shipped.manifest.window)
    bundle = Bundle(replace(shipped.manifest, example=example), network)
    bundle.save(folder / "bundle")
    store, champion = registry.store, registry.aliased("m5C")
    run = store.client.create_run(store.experiment()).info.run_id
    known: dict[str, Any] = {"champion": champion and champion.number, "run_id": run}
    verdict = Verdict(target="m5C", digest=bundle.digest, outcome="passed", rules=[], **known)
    version = str(registry.promote(verdict, log_pyfunc(store, run, folder / "bundle"), {}).number)
    expected[version] = score_texts(Predictor(bundle), _WINDOWS).score.tolist()
    return version


def changes_under_load(
    port: int, registry: Registry, folder: Path, expected: dict[str, Any]
) -> str:
    def until_served(version: str) -> None:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            while json.loads(post(connection, _INFER, tensor([])))["model_version"] != version:
                time.sleep(0.05)

    def change() -> None:
        for _ in range(_CHANGES):
            until_served(promote(registry, folder, expected))
            until_served(str(registry.rollback("m5C").number))

    replies = [json.loads(each) for each in load(port, _INFER, tensor(_WINDOWS), change)]
    mixed = sum(each["outputs"][0]["data"] != expected[each["model_version"]] for each in replies)
    return (
        f"{_CHANGES} promotions and {_CHANGES} rollbacks: {len(replies):,} requests to "
        f"{len({each['model_version'] for each in replies})} versions, none failed, {mixed} with "
        "other scores than those of the version named"
    )


def main() -> None:
    with TemporaryDirectory() as scratch:
        uri = os.environ["MLFLOW_TRACKING_URI"] = f"sqlite:///{scratch}/mlflow.db"
        os.environ["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        registry, expected = Registry(Store(uri, create=True)), dict[str, Any]()
        promote(registry, Path(scratch), expected)
        model = ["-m", "models:/modsite-m5C@champion", "--env-manager", "local"]
        with server("mlflow", "models", "serve", *model) as port:
            records = json.dumps({"dataframe_records": [{"sequence": _WINDOWS[0]}]})
            theirs = rate(port, "/invocations", records)
        with server(*common.MODSITE, "serve", "--models", "registry") as port:
            ours = rate(port, _INFER, tensor(_WINDOWS[:1]))
        print(f"One window: {ours:,.0f} requests a second, {ours / theirs:.1f} times {theirs:,.0f}")
        with server(*common.MODSITE, "serve", "--models", "registry", "--poll", "0.2") as port:
            print(changes_under_load(port, registry, Path(scratch), expected))
    with server(*common.MODSITE, "serve") as port:
        connection = HTTPConnection("127.0.0.1", port)
        for name, path, bodies in [
            (
                "2 kb, ten models",
                "/scan",
                [f">a\n{common.random_text(2000, i)}" for i in range(200)],
            ),
            ("9.9 Mb, ten models", "/scan", [f">a\n{common.random_text(9_900_000)}"]),
            ("10,000 windows", _INFER, [tensor(_WINDOWS * 1250)] * 3),
        ]:
            seconds = []
            for body in bodies:
                start = time.perf_counter()
                post(connection, path, body)
                seconds.append(time.perf_counter() - start)
            print(f"{name}: {1000 * statistics.median(seconds):,.0f} ms at the median")


if __name__ == "__main__":
    typer.run(main)
