"""Shows that a bundle loads, and scores as it did in training, in a process of its own."""

import subprocess
import sys
from pathlib import Path

from modsite.errors import ModsiteError


def load_fault(bundle: Path) -> str | None:
    command = [sys.executable, "-P", "-m", __name__, str(bundle)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        return None
    return (result.stderr.strip() or f"loading ended with {result.returncode}").splitlines()[-1]


if __name__ == "__main__":
    from modsite.models.predictor import Predictor

    try:
        Predictor.load(Path(sys.argv[1])).check()
    except ModsiteError as error:
        sys.exit(str(error))
