import pandas as pd
import pytest
from support import MIRROR, ROOT, Steps, real_data

from modsite.files import read_json
from modsite.params import read_targets

pytestmark = real_data
BENCHMARK = MIRROR.parent / "benchmark" / "within_transcript.tsv"


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    targets, done = read_targets(ROOT / "params.yaml"), {}

    def prepare(name):
        if name not in done:
            steps = Steps(targets[name], ROOT, tmp_path_factory.mktemp(name)).validate()
            done[name] = read_json(steps["validate"] / "checks.json"), steps.preprocess()
        return done[name]

    return prepare


@pytest.mark.parametrize(
    ("target", "fault", "figure"),
    [
        ("psi", "leakage", 0.18),
        ("m5U", "leakage", 0.94),
        ("m5U", "redundancy", 47),
        ("psi", "negatives from elsewhere", 0.33),
    ],
)
def test_the_audit_finds_the_published_sets_faults(prepared, target, fault, figure):
    found = [each["figure"] for each in prepared(target)[0]["findings"] if each["fault"] == fault]
    assert found[0] == pytest.approx(figure, abs=0.01 if fault == "leakage" else 0.06)


@pytest.mark.skipif(not BENCHMARK.exists(), reason="needs within_transcript.tsv beside the mirror")
@pytest.mark.parametrize("target", ["psi", "m6A"])
def test_no_benchmark_gene_trains_or_calibrates(prepared, target):
    genes = set(pd.read_csv(BENCHMARK, sep="\t").query("modification == @target").gene)
    rows = prepared(target)[1].rows
    assert len(genes & set(rows.unit)) > 100
    assert not genes & set(rows.unit[rows.split != "heldout"])


def test_trnas_are_split_by_family_and_train_against_mrna(prepared):
    dataset = prepared("m5U")[1]
    trnas = dataset.rows.query("rna == 'tRNA'")
    assert dataset.part("heldout").empty
    assert (trnas.groupby(trnas.unit.str[:7]).fold.nunique() == 1).all()
    assert set(dataset.part("train").query("role == 'background'").rna) == {"mRNA"}
