"""Resolves `params.yaml` into one file for each target and step, holding all that it rests on.

A DVC stage depends on its own file, so it runs again when its settings, its source files or its
code change, and not when another target's do.
"""

from pathlib import Path
from typing import Any

from modsite.config import Source, Target
from modsite.files import atomic_folder, sha256, write_json
from modsite.params import read_sources, read_targets
from modsite.steps.code import step_hash

_SETTINGS = {
    "fetch": set(),
    "ingest": {"data"},
    "validate": {"data"},
    "preprocess": {"data", "preprocess", "seed"},
    "tune": {"tune", "seed"},
    "train": {"seed"},
    "evaluate": set(),
    "explain": {"explain", "seed"},
    "compare": {"compare", "seed"},
    "report": set(),
}


def plan(workspace: Path, out: Path) -> None:
    targets = read_targets(workspace / "params.yaml")
    sources = read_sources(workspace / "sources.yaml")
    with atomic_folder(out) as draft:
        for name, target in targets.items():
            (draft / name).mkdir()
            write_json(draft / name / "target.json", target.model_dump())
            for step in _SETTINGS:
                inputs = rests_on(step, target)
                if step == "fetch":
                    inputs["files"] = {p: _hash(p, sources, workspace) for p in target.data.paths}
                write_json(draft / name / f"{step}.json", inputs)


def rests_on(step: str, target: Target) -> dict[str, Any]:
    """All that decides a step's output, beside its input folders."""
    return {"code": step_hash(step), **target.model_dump(include=_SETTINGS[step])}


def settings_for(step: str, target: Target) -> str:
    """As JSON, without what the step does not read: a key for a cache that has no files."""
    return target.model_dump_json(include={"name", "data", *_SETTINGS[step]})


def _hash(path: str, sources: dict[str, Source], workspace: Path) -> str:
    if path in sources:
        return sources[path].sha256
    # A missing file fails its own target's fetch, and leaves the others to run.
    return sha256(workspace / path) if (workspace / path).is_file() else "missing"
