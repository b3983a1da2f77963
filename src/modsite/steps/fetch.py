"""Gathers a target's files: the pinned ones from their source or a mirror, the rest by copying."""

import shutil
from pathlib import Path

from modsite.config import Settings
from modsite.data import sources
from modsite.errors import ModsiteError
from modsite.files import atomic_folder
from modsite.params import read_sources


def fetch(target: Settings, workspace: Path, out: Path) -> None:
    pinned = read_sources(workspace / "sources.yaml")
    with atomic_folder(out) as draft:
        for path in target.data.paths:
            destination = draft / sources.stored_name(path)
            destination.parent.mkdir(parents=True, exist_ok=True)
            if path in pinned:
                sources.fetch(path, pinned[path], destination)
            elif (workspace / path).is_file():
                shutil.copyfile(workspace / path, destination)
            else:
                raise ModsiteError(f"{path}: no such file, and no such name in sources.yaml")
