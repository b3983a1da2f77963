"""Reading `params.yaml` and `sources.yaml`: profiles and targets are merged, then checked."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from modsite.config import Source, Strict, Target
from modsite.errors import ModsiteError
from modsite.files import open_text
from modsite.sequence.modifications import name_key


class _Shared(BaseModel):
    model_config = Strict.model_config

    seed: int = 0
    preprocess: dict[str, Any] = {}
    tune: dict[str, Any] = {}
    explain: dict[str, Any] = {}
    compare: dict[str, Any] = {}
    gate: dict[str, Any] = {}


class _Params(_Shared):
    profile: str = "cpu"
    profiles: dict[str, _Shared] = {"cpu": _Shared()}
    targets: dict[str, dict[str, Any]]


def check_name(name: str, others: list[str]) -> None:
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_-]{0,39}", name):
        raise ModsiteError(
            f"the target name {name!r} must be a letter, then up to 39 letters, digits, - or _"
        )
    for other in others:
        if name_key(other) == name_key(name):
            raise ModsiteError(f"the target name {name!r} is taken, by {other!r}")


def read_targets(path: Path) -> dict[str, Target]:
    return resolve_targets(read_yaml(path), str(path))


def usual_targets(path: Path) -> list[str]:
    """Those that a run takes when none is named."""
    document = read_yaml(path)
    targets, profile = resolve_targets(document, str(path)), document.get("profile", "cpu")
    return [name for name, each in targets.items() if each.only_in_profile in (None, profile)]


def resolve_targets(document: Any, file: str) -> dict[str, Target]:
    params = validated(_Params, document, file)
    if params.profile not in params.profiles:
        raise ModsiteError(f"{file}: profile: {params.profile!r} is not among the profiles")
    shared = _merge(
        params.model_dump(include=set(_Shared.model_fields)),
        params.profiles[params.profile].model_dump(exclude_unset=True),
    )
    targets: dict[str, Target] = {}
    for name, own in params.targets.items():
        check_name(name, list(targets))
        merged = {**_merge(shared, own), "name": name}
        targets[name] = validated(Target, merged, f"{file}, target {name}")
    return targets


def read_sources(path: Path) -> dict[str, Source]:
    listed = read_yaml(path) if path.exists() else {}
    return {name: validated(Source, each, f"{path}, {name}") for name, each in listed.items()}


def read_yaml(path: Path) -> Any:
    try:
        with open_text(path) as text:
            return YAML(typ="safe", pure=True).load(text.read())
    except YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        raise ModsiteError(f"{path}, line {mark.line + 1 if mark else '?'}: {problem}") from None


def _merge(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merge(merged[key], value) if both else value
    return merged


_Model = TypeVar("_Model", bound=BaseModel)


def validated(model: type[_Model], value: Any, where: str) -> _Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing; the misspelling is the cause.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        plainer = {"extra_forbidden": "unknown key", "model_type": "should hold keys and values"}
        cause = plainer.get(fault["type"], fault["msg"])
        key = ".".join(map(str, fault["loc"]))
        parts = [where, key, cause.removeprefix("Value error, ")]
        raise ModsiteError(": ".join(filter(None, parts))) from None
