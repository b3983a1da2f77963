"""`modsite run` under kills and a full disk, and the demo under strace."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
from support import GOOD, WINDOWS, background, cli, settings, wait_for

import modsite
from modsite.registry.store import Store, tracking_uri
from modsite.registry.versions import Registry

pytestmark = pytest.mark.stack
MODSITE = [sys.executable, "-m", "modsite"]
STEPS = "fetch ingest validate preprocess tune train evaluate gate register explain compare report"


def workspace(simulated, folder):
    shutil.copytree(simulated, folder, dirs_exist_ok=True)
    cli("init", folder)
    search = {"trials": 2, "space": {"sitenet": GOOD | {"reach": [6, 3]}}}
    target = settings(data=WINDOWS, tune=search)
    (folder / "params.yaml").write_text(json.dumps({"targets": {"sim": target}}))
    return folder


def outcome(folder):
    """What must not depend on how a run went."""
    store = Store(tracking_uri(folder), create=False)
    runs = store.client.search_runs([store.experiment()])
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        assert modsite.load_models("registry")[0].check() < 1e-6
    return {
        "versions": [version.tags["digest"] for version in Registry(store).versions("sim")],
        "running": [run for run in runs if run.info.status == "RUNNING"],
        "files": sorted(
            str(each.relative_to(folder))
            for each in folder.glob("outputs/**/*")
            if "datadocs" not in each.parts
        ),
        "drafts": list(folder.rglob(".partial*")),
    }


def alive(folder):
    attributes = psutil.process_iter(["environ", "status", "cmdline"])
    own = (p.info for p in attributes if (p.info["environ"] or {}).get("RUN_IN") == str(folder))
    return [each["cmdline"] for each in own if each["status"] != psutil.STATUS_ZOMBIE]


@pytest.fixture(scope="module")
def unbroken(simulated, tmp_path_factory):
    folder = workspace(simulated, tmp_path_factory.mktemp("unbroken"))
    cli("run", cwd=folder)
    return outcome(folder)


def interrupt(folder, when, stop):
    log, variables = folder.with_name("log"), os.environ | {"RUN_IN": str(folder)}
    # A shell's background jobs are born deaf to Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with background([*MODSITE, "run"], log, cwd=folder, env=variables, preexec_fn=heed) as process:
        wait_for(lambda: when(log.read_text()) or process.poll() is not None, 240)
        assert process.poll() is None and alive(folder), log.read_text()
        stop(process.pid)
        assert process.wait(30)
        wait_for(lambda: not alive(folder), 90)
    return log.read_text()


def test_a_run_killed_in_every_step_ends_as_an_unbroken_one(simulated, tmp_path, unbroken):
    folder = workspace(simulated, tmp_path / "work")
    for step in STEPS.split():

        def at_work(log, step=step):
            """As it writes its output or, for those that write to MLflow, as they do that."""
            if f"'{step}@sim'" not in log:
                return False
            folders = {
                "gate": "mlruns/artifacts/*",
                "register": "mlruns/**/model",
                "tune": "outputs/journals/*",
            }
            deadline = time.monotonic() + 60
            while not any(folder.glob(folders.get(step, f"outputs/{step}/*"))):
                assert time.monotonic() < deadline
            return True

        interrupt(folder, at_work, lambda pid: os.killpg(pid, signal.SIGKILL))
    cli("run", cwd=folder)
    assert outcome(folder) == unbroken


def test_ctrl_c_and_a_kill_of_the_command_alone_leave_no_process(simulated, tmp_path, unbroken):
    folder = workspace(simulated, tmp_path / "work")
    for stop in (
        lambda pid: os.killpg(pid, signal.SIGINT),
        lambda pid: os.kill(pid, signal.SIGKILL),
    ):
        log = interrupt(folder, lambda log: any("raylet" in str(c) for c in alive(folder)), stop)
        assert "Traceback" not in log
    cli("run", cwd=folder)
    assert outcome(folder) == unbroken


def test_a_full_disk_is_named_and_the_run_ends_well_once_there_is_room(
    simulated, tmp_path, unbroken
):
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=3m", "tmpfs", tmp_path], check=True)
    folder, failures = workspace(simulated, tmp_path / "work"), 0
    while (done := cli("run", cwd=folder, check=False)).returncode:
        assert re.search("(?i)no space left|disk is full|disk I/O", done.stderr), done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        failures += 1
        size = f"remount,size={3000 + 600 * failures}k"
        subprocess.run(["mount", "-o", size, tmp_path], check=True)
    assert failures > 2 and outcome(folder) == unbroken


def test_the_demo_tries_no_outside_address(tmp_path):
    calls = "trace=connect,sendto,sendmsg,sendmmsg"
    command = ["strace", "--seccomp-bpf", "-f", "-s0", "-e", calls, "-o", tmp_path / "trace"]
    own = ("AWS_", "RAY_", "MLFLOW_", "DVC_", "GX_", "DO_NOT_TRACK", "ITERATIVE_")
    plain = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    subprocess.run([*command, *MODSITE, "demo"], cwd=tmp_path, env=plain, check=True)
    tried = re.findall(
        r'inet_(?:addr|pton)\((?:AF_INET6, )?"(.*?)"', (tmp_path / "trace").read_text()
    )
    assert tried and set(tried) <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
