"""Running DVC and MLflow's server from the environment that modsite is installed in."""

import os
import runpy
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

_GRACE_SECONDS = 15
_STDIN, _STDERR = 0, 2


def run_tool(module: str, arguments: Sequence[str], folder: Path, **variables: str) -> int:
    """Its output goes to standard error. If modsite is stopped or killed, so is all it started."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    # DVC runs stages in $SHELL, whose start-up files may change PATH.
    environment: Mapping[str, str] = {**os.environ, "PATH": path, "SHELL": "/bin/sh", **variables}
    command = [sys.executable, "-P", "-m", __name__, module, *arguments]
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdin=subprocess.PIPE, stdout=_STDERR
    ) as process:
        try:
            return process.wait()
        except (KeyboardInterrupt, SystemExit):
            _stop_descendants(_GRACE_SECONDS)
            raise


def _stop_descendants(grace: float) -> None:
    import psutil

    started = psutil.Process().children(recursive=True)
    for each in started:
        with suppress(psutil.Error):
            each.terminate()
    for each in psutil.wait_procs(started, grace)[1]:
        with suppress(psutil.Error):
            each.kill()


def _end_with_parent() -> None:
    """Nothing is written to the pipe, so a read returns only when its other end has died."""
    os.read(_STDIN, 1)
    _stop_descendants(0)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
