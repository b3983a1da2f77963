"""The one way from a bundle to scores, for every interface."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from modsite.errors import ModsiteError
from modsite.metrics.scores import Floats
from modsite.models.bundle import Bundle
from modsite.models.features import Context
from modsite.models.network import Network, best_device
from modsite.sequence.alphabet import IUPAC, Codes, centre_matches, decode, encode
from modsite.sequence.windows import centres_of

_WINDOWS_AT_A_TIME = 2048
_EXAMPLE_TOLERANCE = 1e-3


class Predictor:
    def __init__(self, bundle: Bundle, version: str | None = None) -> None:
        self.bundle, self.manifest = bundle, bundle.manifest
        self.target, self.motif = bundle.manifest.target, bundle.manifest.motif
        self.version = version or bundle.digest[:12]
        self.name = f"modsite-{self.target}/{self.version}"
        self.network = bundle.network.to(best_device()).eval()
        self.flank = max(self.network.flank, len(self.motif) // 2)

    @classmethod
    def load(cls, folder: Path, version: str | None = None) -> "Predictor":
        return cls(Bundle.load(folder), version)

    def logits(self, context: Context) -> Floats:
        return _logits(self.network, context)

    def centre_logits(self, sequences: Sequence[Codes]) -> tuple[Floats, list[str]]:
        """For the middle base of each sequence a logit, or else NaN and a note that says why."""
        logits, notes = np.full(len(sequences), np.nan), [self.why_not(s) for s in sequences]
        rows = [row for row, note in enumerate(notes) if not note]
        logits[rows] = window_logits(self.network, [sequences[row] for row in rows])
        return logits, notes

    def why_not(self, codes: Codes) -> str:
        """Why the middle of a sequence cannot be scored, or nothing."""
        if centre_matches(codes, self.motif):
            return ""
        if len(codes) % 2 == 0:
            return f"{len(codes)} nt has no middle base" if len(codes) else "the record is empty"
        middle, reach = len(codes) // 2, len(self.motif) // 2
        found = decode(codes[max(middle - reach, 0) : middle + reach + 1])
        return f"the centre is {found}, not {self.motif}"

    def p_values(self, logits: Floats) -> Floats:
        if self.manifest.calibration is None:
            return np.full(len(logits), np.nan)
        return np.where(np.isnan(logits), np.nan, self.manifest.calibration.p_values(logits))

    def threshold(self, max_p: float | None = None) -> float:
        """The logit that a call must exceed."""
        if max_p is not None and not 0 < max_p <= 1:
            raise ModsiteError(f"the largest p-value must be above 0 and at most 1, not {max_p:g}")
        if self.manifest.calibration:
            return self.manifest.calibration.threshold(max_p)
        if max_p is not None:
            raise ModsiteError(f"{self.name} has no calibration, so no p-values to cut at")
        return 0.0

    def check(self) -> float:
        """Score the stored example, and return the largest error in a logit."""
        example = self.manifest.example
        logits = window_logits(self.network, [encode(window) for window in example])
        error = float(np.abs(logits - list(example.values())).max())
        if not error <= _EXAMPLE_TOLERANCE:
            raise ModsiteError(f"{self.name} does not reproduce its stored scores: off by {error}")
        return error


def _logits(network: Network, context: Context) -> Floats:
    return network.logits(torch.from_numpy(network.encode(context))).double().numpy()


def window_logits(network: Network, sequences: Sequence[Codes]) -> Floats:
    batches = (
        centres_of(sequences[start : start + _WINDOWS_AT_A_TIME], network.flank)
        for start in range(0, len(sequences), _WINDOWS_AT_A_TIME)
    )
    return np.concatenate([[], *(_logits(network, Context(sites)) for sites in batches)])


def scores(logits: Floats) -> Floats:
    """From 0 to 1. Training is class-balanced, so this is no probability of being modified."""
    return np.asarray(1 / (1 + np.exp(-np.maximum(logits, -80))))


def make_example(network: Network, motif: str, window: int) -> dict[str, float]:
    """Random windows, so that a bundle gives away none of its training sequences."""
    windows = np.random.default_rng(0).integers(4, size=(4, window), dtype=np.uint8)
    centre = encode("".join(IUPAC[letter][0] for letter in motif))
    windows[:, (window - len(motif)) // 2 :][:, : len(motif)] = centre
    logits = window_logits(network.eval(), list(windows))
    return {decode(codes): float(logit) for codes, logit in zip(windows, logits, strict=True)}
