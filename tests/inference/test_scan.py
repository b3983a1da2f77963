import tracemalloc
from collections import deque

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import random_text

import modsite
from modsite.inference.rows import Rows
from modsite.inference.scan import Scan
from modsite.models.features import Context
from modsite.sequence.fasta import Record, read_fasta

COMPLEMENT = dict(zip("ACGT", "UGCA", strict=True))


@pytest.fixture(scope="module")
def models():
    return modsite.load_models()


def scan(models, texts, chunk, piece=10_000):
    pieces = [
        Record("x.fa", number, f"s{number}", text[start : start + piece])
        for number, text in enumerate(texts)
        for start in range(0, len(text) + 1, piece)
    ]
    run = Scan(models, every=True, chunk=chunk)
    return pa.concat_tables(run.run(run.segments(pieces), Rows.table)).to_pandas()


@settings(max_examples=10)
@given(st.lists(st.integers(0, 900), max_size=3), st.integers(200, 3000), st.integers(1, 500))
def test_scan_equals_predict_whatever_the_chunking(models, lengths, chunk, piece):
    texts = [random_text(n, n).replace("AAA", "ANA") for n in lengths] + ["GGACU"]
    rows = scan(models, texts, chunk, piece)
    assert rows.equals(scan(models, texts, 1 << 16))
    for target, own in rows.groupby("target"):
        padded = ["N" * 300 + text + "N" * 300 for text in texts]
        places = zip(own.sequence_id, own.position, strict=True)
        windows = [padded[int(name[1:])][at - 1 : at + 600] for name, at in places]
        predicted = modsite.predict(dict(enumerate(windows)), target=target, models=models)
        for column in ("base", "score", "p_value", "called"):
            assert predicted[column].tolist() == own[column].tolist()


def test_only_candidates_are_scored_in_any_spelling_of_the_target(models):
    rows = modsite.scan(
        {"s": "ggactNGAACAgacg"}, targets=["M6a", "Ψ", "pse"], models=models, all=True
    )
    assert rows[["position", "base", "target"]].to_numpy().tolist() == [
        [3, "A", "m6A"],
        [5, "U", "psi"],
        [9, "A", "m6A"],
    ]


@pytest.mark.parametrize("text", ["", "N" * 2000])
def test_nothing_to_score_gives_an_empty_table(models, text):
    rows = modsite.scan({"s": text}, models=models, all=True)
    assert rows.empty and list(rows)[:3] == ["sequence_id", "position", "base"]


def test_genome_coordinates_hold_the_base_and_predict_agrees(trained, simulated, tmp_path):
    reference = {"genome": simulated / "genome.fa", "annotation": simulated / "genes.gtf"}
    rows = modsite.scan(**reference, models=trained.bundle, all=True)
    genome = {record.id: record.text for record in read_fasta(reference["genome"])}
    for row in rows.itertuples():
        base = genome[row.chrom][row.genome_position - 1]
        assert (
            (base.replace("T", "U") if row.strand == "+" else COMPLEMENT[base]) == row.base == "U"
        )

    spans = rows.groupby("sequence_id")[["position", "genome_position"]].agg(
        lambda x: x.max() - x.min()
    )
    spliced = rows[rows.sequence_id.map(spans.genome_position > spans.position)][:5000]
    assert set(spliced.strand) == {"+", "-"}
    bed = spliced.assign(start=spliced.genome_position - 1)
    bed[["chrom", "start", "genome_position", "target", "position", "strand"]].to_csv(
        tmp_path / "x.bed", sep="\t", header=False, index=False
    )
    predicted = modsite.predict(sites=tmp_path / "x.bed", **reference, models=trained.bundle)
    pd.testing.assert_frame_equal(
        predicted, spliced.reset_index(drop=True), check_dtype=False, check_exact=True
    )


def test_ten_times_the_input_is_ten_times_the_work_in_no_more_memory(models, tmp_path, monkeypatch):
    work = []

    class Counting(Context):
        def __init__(self, sites, along):
            work.append(len(sites.track))
            super().__init__(sites, along)

    monkeypatch.setattr("modsite.inference.scan.Context", Counting)

    def cost(length):
        (tmp_path / "x.fa").write_text(f">long\n{random_text(length)}\n")
        run = Scan(modsite.load_models(models, "m5C"))
        work.clear()
        tracemalloc.start()
        pieces = modsite.api.scan_source(tmp_path / "x.fa", None, None)
        deque(run.run(run.segments(pieces), Rows.table, workers=1), maxlen=0)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert run.bases == length
        return sum(work), peak

    (small, small_peak), (large, large_peak) = cost(600_000), cost(6_000_000)
    assert large == pytest.approx(10 * small, rel=0.02) and large_peak < 1.1 * small_peak
