"""Running DVC and MLflow's server from the environment that modsite is installed in."""

import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

_GRACE_SECONDS = 15
_STDERR = 2


def run_tool(module: str, arguments: Sequence[str], folder: Path, **variables: str) -> int:
    """Its output goes to standard error. If modsite is stopped, so is all that it started."""
    import psutil

    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    # DVC runs stages in $SHELL, whose start-up files may change PATH.
    environment: Mapping[str, str] = {**os.environ, "PATH": path, "SHELL": "/bin/sh", **variables}
    command = [sys.executable, "-P", "-m", module, *arguments]
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=_STDERR)
    try:
        return process.wait()
    except (KeyboardInterrupt, SystemExit):
        started = psutil.Process().children(recursive=True)
        for each in started:
            with suppress(psutil.Error):
                each.send_signal(signal.SIGTERM)
        for each in psutil.wait_procs(started, _GRACE_SECONDS)[1]:
            with suppress(psutil.Error):
                each.kill()
        raise
