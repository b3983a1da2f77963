"""Takes what DVC's data stages made at a git revision, for an engine with no checkout."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import quote

from dvc.api import DVCFileSystem
from dvc.repo import Repo

from modsite.config import Target
from modsite.errors import ModsiteError, without_secrets
from modsite.files import atomic
from modsite.params import read_targets, read_yaml
from modsite.sequence.modifications import choose

_REMOTE_SETTINGS = ("url", "endpointurl", "region")
"""Keys that were committed by mistake must not travel on into a run's parameters."""


class Pinned(NamedTuple):
    target: Target
    data: str
    """JSON: the remote, and the hash of the validated data on it. Equal data give equal text."""
    commit: str


def pin(repository: str, revision: str, name: str) -> Pinned:
    where = f"{repository} at {revision}"
    os.environ.setdefault("GIT_TERMINAL_PROMPT", "0")
    with _one_line(where), TemporaryDirectory() as scratch:
        files = DVCFileSystem(_with_login(repository), rev=revision)
        # First, as `exists` would hide the reason why a repository cannot be read.
        config, commit = files.repo.config, files.repo.get_rev()
        for file in ("params.yaml", "dvc.lock"):
            if not files.exists(file):
                raise ModsiteError(f"{where} has no {file}; run `dvc repro`, and commit it")
            files.get_file(file, f"{scratch}/{file}")
        targets = read_targets(Path(scratch, "params.yaml"))
        stages = read_yaml(Path(scratch, "dvc.lock"))["stages"]
    (name,) = choose([name], targets, where)
    _check_locked(stages, targets[name], where)
    remote = config["remote"].get(config["core"].get("remote"))
    if not remote:
        raise ModsiteError(f"{where} has no default DVC remote; see `dvc remote add --default`")
    outs = stages[f"validate@{name}"]["outs"]
    data = {
        "remote": {key: remote[key] for key in _REMOTE_SETTINGS if key in remote},
        "md5": next(out["md5"] for out in outs if out["path"] == f"outputs/validate/{name}"),
    }
    return Pinned(targets[name], json.dumps(data), commit)


def _with_login(repository: str) -> str:
    """A private repository's login comes from the environment, and so stays out of parameters."""
    scheme, _, rest = repository.partition("://")
    login = [os.environ.get(name, "") for name in ("GIT_USERNAME", "GIT_PASSWORD")]
    if scheme not in ("http", "https") or not all(login):
        return repository
    return f"{scheme}://{':'.join(quote(part, safe='') for part in login)}@{rest}"


def _check_locked(stages: dict[str, Any], target: Target, where: str) -> None:
    if f"validate@{target.name}" not in stages:
        raise ModsiteError(
            f"{where}: dvc.lock has no data for {target.name}; run "
            f"`dvc repro validate@{target.name}` and `dvc push`, and commit dvc.lock"
        )


def take_data(data: str, out: Path) -> None:
    """Pull by hash alone, so that a commit that changes no data changes nothing here."""
    pinned = json.loads(data)
    where = f"the DVC remote {pinned['remote']['url']} (has `dvc push` been run?)"
    with _one_line(where), TemporaryDirectory() as scratch, atomic(out) as draft:
        Repo.init(scratch, no_scm=True).close()
        pointer = Path(scratch, "data.dvc")
        pointer.write_text(
            json.dumps({"outs": [{"path": "data", "hash": "md5", "md5": pinned["md5"]}]})
        )
        config = {
            "core": {"remote": "data"},
            "remote": {"data": pinned["remote"] | {"verify": True}},
        }
        with Repo(scratch, config=config) as repo:
            repo.pull([str(pointer)])
        shutil.move(Path(scratch, "data"), draft)


@contextmanager
def _one_line(where: str) -> Iterator[None]:
    """DVC lets through the exceptions of each git and storage library under it."""
    try:
        yield
    except ModsiteError as error:
        raise ModsiteError(without_secrets(str(error))) from None
    except Exception as error:
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModsiteError(without_secrets(f"cannot read {where}: {cause}")) from error
