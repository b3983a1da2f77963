"""A trained model as a folder: `bundle.json` and `weights.safetensors`. Nothing in it is code."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import safetensors.torch

from modsite.errors import ModsiteError
from modsite.files import atomic_folder, read_json
from modsite.metrics.calibration import Calibration
from modsite.models.architectures import build
from modsite.models.network import Network

FORMAT = 1
MANIFEST, WEIGHTS = "bundle.json", "weights.safetensors"


@dataclass(frozen=True)
class Manifest:
    target: str
    kind: str
    rna: str
    motif: str
    window: int
    architecture: str
    hyperparameters: dict[str, Any]
    code_version: str
    calibration: Calibration | None = None
    """Imported weights have none: they give no p-value, and call at a score of 0.5."""
    form: str = "mature"
    """`full` if its windows keep their introns."""
    data_hash: str = ""
    credit: str = ""
    seen: dict[str, int] = field(default_factory=dict)
    """Training sites by kind of RNA."""
    metrics: dict[str, Any] = field(default_factory=dict)
    example: dict[str, float] = field(default_factory=dict)
    """Random windows, and the logit that each had when the model was trained."""
    training_groups: list[list[str]] = field(default_factory=list)
    """The genes (or, without a genome, hashes of the windows) of each group that it trained on."""


@dataclass(frozen=True)
class Bundle:
    manifest: Manifest
    network: Network

    def _weights(self) -> bytes:
        state = self.network.state_dict()
        return safetensors.torch.save({name: t.cpu().contiguous() for name, t in state.items()})

    @property
    def digest(self) -> str:
        """Equal for two bundles that learned the same thing from the same data."""
        described = asdict(self.manifest)
        learned = [described[key] for key in ("target", "motif", "calibration", "data_hash")]
        return hashlib.sha256(json.dumps(learned).encode() + self._weights()).hexdigest()

    def save(self, folder: Path) -> None:
        weights, described = self._weights(), asdict(self.manifest)
        stored = {"format": FORMAT, "checksum": _checksum(described, weights), **described}
        lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in stored.items())
        with atomic_folder(folder) as draft:
            (draft / WEIGHTS).write_bytes(weights)
            (draft / MANIFEST).write_text("{\n" + ",\n".join(lines) + "\n}\n")

    @classmethod
    def load(cls, folder: Path) -> "Bundle":
        try:
            stored, weights = read_json(folder / MANIFEST), (folder / WEIGHTS).read_bytes()
            if (version := stored.pop("format")) > FORMAT:
                raise ModsiteError(
                    f"{folder}: the bundle has format {version} and this modsite reads up to "
                    f"{FORMAT}; upgrade modsite"
                )
            if stored.pop("checksum") != _checksum(stored, weights):
                raise ValueError("its checksum does not match")
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise ModsiteError(f"{folder}: the bundle is damaged or incomplete: {error}") from None
        if stored["calibration"]:
            stored["calibration"] = Calibration(**stored["calibration"])
        manifest = Manifest(**stored)
        network = build(manifest.architecture, manifest.window, manifest.hyperparameters)
        network.load_state_dict(safetensors.torch.load(weights))
        return cls(manifest, network.eval())


def _checksum(described: dict[str, Any], weights: bytes) -> str:
    return hashlib.sha256(json.dumps(described, sort_keys=True).encode() + weights).hexdigest()
