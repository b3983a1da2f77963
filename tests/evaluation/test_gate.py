import copy
import math

import pytest

from modsite.config import Gate
from modsite.evaluation.gate import Rival, Verdict, judge
from modsite.metrics.intervals import Estimate

METRICS = {
    "benchmark": "grouped",
    "judged": {"auroc": {"value": 0.8, "low": 0.7, "high": 0.9}},
    "cv": {"auroc": 0.8},
    "over_baseline": {"value": -0.01, "low": -0.05, "high": 0.03},
}
LEVEL, WORSE = Estimate(0, -0.02, 0.02), Estimate(-0.05, -0.08, -0.01)


def failed(metrics=METRICS, floors=None, rival=None, fault=None, override=None, margin=0.0):
    policy = Gate(floors=floors or {"auroc": 0.6}, margin=margin)
    verdict = judge("t", "digest", metrics, policy, rival, fault, override)
    assert Verdict.model_validate_json(verdict.model_dump_json()).outcome == verdict.outcome
    names = [rule.name for rule in verdict.rules if not rule.passed]
    assert verdict.outcome == ("rejected" if names else "passed")
    return names


@pytest.mark.parametrize(
    ("given", "rules"),
    [
        ({}, []),
        ({"floors": {"auroc": 0.75, "auroc_low": 0.75}}, ["floor auroc_low"]),
        ({"metrics": {**METRICS, "over_baseline": WORSE._asdict()}}, ["baseline"]),
        ({"fault": "it crashed"}, ["loads"]),
        ({"rival": Rival(1, 0.79, False, LEVEL)}, []),
        ({"rival": Rival(1, 0.79, False, LEVEL), "margin": 0.02}, ["progress"]),
        ({"rival": Rival(1, 0.8, False, LEVEL)}, ["progress"]),
        ({"rival": Rival(1, 0.9, True, LEVEL)}, []),
        ({"rival": Rival(1, 0.7, True, WORSE), "override": "please"}, ["champion"]),
        ({"rival": Rival(1, 0.7, True, None)}, ["champion"]),
        ({"rival": Rival(1, 0.7, True, None), "override": " "}, ["champion"]),
        ({"rival": Rival(1, 0.7, True, None), "override": "new tRNA labels"}, []),
    ],
)
def test_each_rule(given, rules):
    assert failed(**given) == rules


def test_nan_passes_nothing():
    metrics = copy.deepcopy(METRICS)
    metrics["judged"]["auroc"]["value"] = metrics["over_baseline"]["high"] = math.nan
    assert failed(metrics) == ["finite", "floor auroc", "baseline"]


def test_slack_on_the_baseline_is_for_reads_and_not_for_probes():
    def outcome(slack, **metrics):
        policy = Gate(floors={"auroc": 0.5}, baseline_slack=slack)
        return judge("t", "digest", METRICS | metrics, policy, None, None).outcome

    worse = {"over_baseline": WORSE._asdict()}
    assert [outcome(0.005, **worse), outcome(0.2, **worse)] == ["rejected", "passed"]
    assert outcome(0.2, probes=worse) == "rejected"
    assert outcome(0, **worse, probes={"over_baseline": LEVEL._asdict()}) == "passed"
