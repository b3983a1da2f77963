"""How many of a scan's calls chance alone would give."""

from typing import NamedTuple

from modsite.inference.scan import Scan
from modsite.metrics.calibration import GUARD_SHARE


class Tally(NamedTuple):
    target: str
    model: str
    candidates: int
    calls: int
    by_chance: float | None
    """Calls expected if no candidate were modified and the input were like the null set."""
    note: str


def tallies(scan: Scan) -> list[Tally]:
    found = []
    for predictor in scan.predictors:
        count, calibration = scan.candidates[predictor.target], predictor.manifest.calibration
        expected, note = None, "not calibrated"
        if calibration:
            expected, note = count * calibration.chance(scan.max_p), ""
            if calibration.chance(scan.max_p) == 0:
                note = (
                    f"nothing can be called: its least p-value is {1 / calibration.ranks[-1]:.2g}"
                )
            elif calibration.guard is not None:
                note = f"on mRNA; {expected:,.1f} if all is tRNA"
                expected = min(expected, count * GUARD_SHARE)
        calls = scan.calls[predictor.target]
        found.append(Tally(predictor.target, predictor.name, count, calls, expected, note))
    return found
