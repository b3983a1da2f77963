"""The gate: a pure function from figures to a verdict."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from modsite.config import Gate
from modsite.metrics.intervals import Estimate


class Rule(BaseModel, frozen=True, ser_json_inf_nan="constants"):
    name: str
    passed: bool
    detail: str
    figures: dict[str, float] = {}


class Verdict(BaseModel, frozen=True, ser_json_inf_nan="constants"):
    target: str
    digest: str
    """Of the bundle that was judged."""
    outcome: Literal["passed", "rejected", "unchanged"]
    rules: list[Rule]
    champion: int | None = None
    """The version that it was compared with."""
    override: str | None = None
    """The reason given, if a rule was waived."""
    run_id: str = ""

    @property
    def reason(self) -> str:
        return "; ".join(rule.detail for rule in self.rules if not rule.passed)


@dataclass(frozen=True)
class Rival:
    """The champion, as far as the gate needs it."""

    version: int
    cv_auroc: float
    older_data: bool
    """Whether the candidate has data that neither it nor any version before it had."""
    gain: Estimate | None
    """The candidate's AUROC less its own, on held-out rows that neither trained on."""
    no_rows: str = "there are no held-out rows that neither model trained on"


def judge(
    target: str,
    digest: str,
    metrics: Mapping[str, Any],
    policy: Gate,
    rival: Rival | None,
    load_fault: str | None,
    override: str | None = None,
) -> Verdict:
    """`override` waives one thing: the want of rows on which to compare with the champion."""
    rules = [
        _finite(metrics),
        *(_floor(name, floor, metrics) for name, floor in policy.floors.items()),
        _baseline(metrics, policy.baseline_slack),
    ]
    if metrics["benchmark"] == "published":
        detail = "a model of a published split is for comparison, and never becomes champion"
        rules.append(Rule(name="benchmark", passed=False, detail=detail))
    waived = None
    if rival:
        rules.append(_progress(metrics["cv"]["auroc"], rival, policy.margin))
        if rival.gain:
            rules.append(_not_worse("champion", f"version {rival.version}", rival.gain))
        else:
            waived = (override or "").strip() or None
            way_out = f"overridden: {waived}" if waived else "only --override REASON promotes"
            detail = f"{rival.no_rows}; {way_out}"
            rules.append(Rule(name="champion", passed=bool(waived), detail=detail))
    detail = load_fault or "it loads in a clean process and reproduces its scores"
    rules.append(Rule(name="loads", passed=load_fault is None, detail=detail))
    return Verdict(
        target=target,
        digest=digest,
        outcome="passed" if all(rule.passed for rule in rules) else "rejected",
        rules=rules,
        champion=rival.version if rival else None,
        override=waived,
    )


def _finite(metrics: Mapping[str, Any]) -> Rule:
    values = {name: estimate["value"] for name, estimate in metrics["judged"].items()}
    values |= {f"cv_{name}": value for name, value in metrics["cv"].items()}
    bad = [name for name, value in values.items() if not math.isfinite(value)]
    detail = f"not finite: {', '.join(bad)}" if bad else "every metric is finite"
    return Rule(name="finite", passed=not bad, detail=detail, figures=values)


def _floor(name: str, floor: float, metrics: Mapping[str, Any]) -> Rule:
    metric = name.removesuffix("_low")
    value = metrics["judged"][metric]["value" if metric == name else "low"]
    passed = value >= floor
    detail = f"{name} {value:.3f} {'meets' if passed else 'is under'} its floor of {floor:g}"
    figures = {"value": value, "floor": floor}
    return Rule(name=f"floor {name}", passed=passed, detail=detail, figures=figures)


def _baseline(metrics: Mapping[str, Any], slack: float) -> Rule:
    """On the probes if there are any, since ranking them is what a model of reads is for."""
    whom = "the k-mer baseline"
    if "probes" in metrics:
        gain = Estimate(**metrics["probes"]["over_baseline"])
        return _not_worse("baseline", whom, gain, "average precision on the probes")
    whom += f" less {slack:g}" if slack else ""
    return _not_worse("baseline", whom, Estimate(**metrics["over_baseline"]), slack=slack)


def _not_worse(
    name: str, whom: str, gain: Estimate, metric: str = "AUROC", slack: float = 0.0
) -> Rule:
    passed = gain.high + slack >= 0
    detail = f"{'not ' if passed else ''}clearly worse than {whom}: {metric} differs by {gain}"
    return Rule(name=name, passed=passed, detail=detail, figures=gain._asdict())


def _progress(cv_auroc: float, rival: Rival, margin: float) -> Rule:
    better = cv_auroc > rival.cv_auroc + margin
    detail = (
        f"cross-validated AUROC {cv_auroc:.4f} {'beats' if better else 'does not beat'} version "
        f"{rival.version}'s {rival.cv_auroc:.4f}{f' by over {margin:g}' if margin else ''}, on "
        f"{'newer' if rival.older_data else 'no newer'} data"
    )
    figures = {"candidate": cv_auroc, "champion": rival.cv_auroc, "margin": margin}
    return Rule(name="progress", passed=better or rival.older_data, detail=detail, figures=figures)
