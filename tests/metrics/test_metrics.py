import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from modsite.metrics.calibration import Calibration
from modsite.metrics.intervals import metric_intervals, paired_gain
from modsite.metrics.scores import Ranking

seeds = st.integers(0, 10_000)


@given(seeds)
def test_metrics_equal_scikit_learns_with_ties_and_weights(seed):
    rng = np.random.default_rng(seed)
    labels = np.r_[0, 1, rng.integers(2, size=150)]
    scores = (rng.normal(size=152) + labels).round(1)
    weighted = {"sample_weight": rng.integers(1, 4, size=152).astype(float)}
    called = scores >= 0.5
    fpr, tpr, _ = metrics.roc_curve(labels, scores, drop_intermediate=False, **weighted)
    assert Ranking(labels, scores).metrics(0.5, weighted["sample_weight"]) == pytest.approx(
        {
            "auroc": metrics.roc_auc_score(labels, scores, **weighted),
            "auprc": metrics.average_precision_score(labels, scores, **weighted),
            "sn_at_1pct": tpr[fpr <= 0.01].max(),
            "sn_at_5pct": tpr[fpr <= 0.05].max(),
            "sn": metrics.recall_score(labels, called, **weighted),
            "sp": metrics.recall_score(labels, called, pos_label=0, **weighted),
            "acc": metrics.accuracy_score(labels, called, **weighted),
            "mcc": metrics.matthews_corrcoef(labels, called, **weighted),
        }
    )


def test_copies_within_a_group_do_not_narrow_an_interval():
    rng = np.random.default_rng(0)
    labels = rng.integers(2, size=60)
    scores, groups = rng.normal(size=60) + labels, np.arange(60)
    once = metric_intervals(labels, scores, groups)["auroc"]
    copied = metric_intervals(labels.repeat(9), scores.repeat(9), groups.repeat(9))["auroc"]
    assert copied == pytest.approx(once) and once.low < once.value < once.high


def test_a_paired_bootstrap_sees_a_small_consistent_loss():
    rng = np.random.default_rng(0)
    labels = rng.integers(2, size=300)
    scores = rng.normal(size=300) + labels
    assert paired_gain(labels, scores - 0.1 * labels, scores, np.arange(300)).high < 0


@given(seeds, st.sampled_from([0.001, 0.01, 0.05, 0.5]))
def test_p_values_are_shares_of_the_null_and_agree_with_calls(seed, max_p):
    rng = np.random.default_rng(seed)
    null, logits = rng.normal(size=5000), rng.normal(1, size=200)
    calibration = Calibration.fit("noise", null, 0.01)
    exact = np.maximum((null >= logits[:, None]).sum(axis=1), 1) / len(null)
    p_values = calibration.p_values(logits)
    assert (p_values >= exact).all() and (p_values <= exact * 1.011).all()
    assert (calibration.called(logits, max_p) == (p_values <= max_p)).all()
    assert calibration.chance(max_p) == pytest.approx(max_p, rel=0.02)


def test_the_guard_keeps_a_trna_model_quiet_on_mrna():
    rng = np.random.default_rng(0)
    background = rng.normal(2, size=200_000)
    calibration = Calibration.fit("noise", rng.normal(size=500), 0.05, background)
    assert calibration.called(background).mean() == pytest.approx(1e-4, rel=0.1)


def test_a_cut_below_the_least_p_value_calls_nothing():
    calibration = Calibration.fit("", np.arange(1000.0), 0.01)
    assert calibration.called([1e9], 0.001)[0] and not calibration.called([1e9], 0.0009)[0]
    assert calibration.chance(0.0009) == 0
