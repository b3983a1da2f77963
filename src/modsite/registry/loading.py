"""Predictors from the registry."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from modsite.errors import ModsiteError
from modsite.models.predictor import Predictor
from modsite.registry.versions import CHAMPION, Registry, Version
from modsite.sequence.modifications import choose


def select(registry: Registry, source: str, targets: Sequence[str]) -> list[Version]:
    """`source` is `registry`, for the champions, or `models:/NAME@ALIAS` or `models:/NAME/N`."""
    if source == "registry":
        crowned = {t: each[CHAMPION] for t, each in registry.aliases().items() if CHAMPION in each}
        return [registry.version(t, crowned[t]) for t in choose(targets, crowned, "the registry")]
    address = re.fullmatch(r"models:/([^/@]+)(?:@(\w+)|/(\d+))", source)
    if not address:
        raise ModsiteError(
            f"{source}: not like models:/modsite-m5C@champion or models:/modsite-m5C/2"
        )
    name, alias, number = address.groups()
    (target,) = choose(targets, [registry.resolve(name)], source)
    version = registry.aliased(target, alias) if alias else registry.version(target, int(number))
    if version is None:
        raise ModsiteError(f"{source}: {target} has no alias {alias!r}")
    return [version]


def load(registry: Registry, version: Version) -> Predictor:
    with TemporaryDirectory() as scratch:
        folder = registry.download_bundle(version, Path(scratch))
        try:
            return Predictor.load(folder, str(version.number))
        except ModsiteError as error:
            where = f"{version.name} version {version.number}"
            raise ModsiteError(str(error).replace(str(folder), where)) from None
