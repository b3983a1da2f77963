"""Protein binding from reads, on a simulated protein that binds GCAUG."""

import gzip
import shutil
import tracemalloc
from collections import Counter
from itertools import pairwise, permutations

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given, strategies
from sklearn.metrics import average_precision_score
from support import MIRROR, Steps, cli, make_target, random_text, real_data, refusal, server

import modsite
from modsite.data import shuffle
from modsite.data.libraries import read_probes
from modsite.errors import ModsiteError
from modsite.models.architectures import build
from modsite.models.bundle import Bundle
from modsite.models.predictor import window_logits
from modsite.params import read_targets
from modsite.sequence.alphabet import decode, encode, reverse_complement
from modsite.sequence.reads import even_sample, read_reads
from modsite.steps.explain import explain
from modsite.training.trainer import Recipe, Trainer
from modsite.workspace import TEMPLATES

PROBES = {"sequences": "probes.txt", "intensities": "intensities.txt", "top": 100}
DATA = {"kind": "reads", "window": 21, "files": [{"path": "bound.seq"}], "probes": PROBES}
BOUND = [(t := random_text(20, n))[: n % 16] + "GCAUG" + t[n % 16 + 5 :] for n in range(2000)]


def run(folder, out, data=DATA):
    return Steps(make_target(data=data, architecture="affinity", recipe={}), folder, out).all()


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    (folder / "bound.seq").write_text("".join(f"{read}\t1\n" for read in BOUND))
    probes = [random_text(30 + n % 12, 5000 + n) for n in range(3000)]
    (folder / "probes.txt").write_text("\n".join(probes))
    noise = np.random.default_rng(0).normal(0, 0.2, len(probes))
    np.savetxt(folder / "intensities.txt", noise + [probe.count("GCAUG") for probe in probes])
    return folder


@pytest.fixture(scope="module")
def learned(library, tmp_path_factory):
    return run(library, tmp_path_factory.mktemp("learned"))


@pytest.mark.parametrize(
    "text",
    [
        "ACGT\t3\nGGNA\t1\n",
        "\ufeffsequence,count\r\nACGT,3\r\n\r\nGGNA,1",
        "# library\nacgt\nggna\n",
        ">a\nAC\nGT\n>b\nGGNA\n",
        "@a 1\nACGT\n+\n@III\n@b\nGGNA\n+b\n>III\n\n",
    ],
)
def test_each_format_gives_the_same_reads(text, tmp_path):
    (tmp_path / "x.gz").write_bytes(gzip.compress(text.encode()))
    assert [decode(read.encode()) for read in read_reads(tmp_path / "x.gz")] == ["ACGU", "GGNA"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@a\nACGT\n+\nII", "record 1: not four lines"),
        ("\n", "no sequences"),
        ("A\tACGT", "follows"),
    ],
)
def test_bad_reads_are_named(text, cause, tmp_path):
    (tmp_path / "x").write_text(text)
    with pytest.raises(ModsiteError, match=cause):
        list(read_reads(tmp_path / "x"))


def test_the_sample_is_even_and_the_rest_is_not_held():
    tracemalloc.start()
    sample = even_sample(range(1_000_000), 5000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(set(sample)) == 5000 and peak < 10_000_000
    assert np.abs(np.bincount(np.array(sample) // 100_000) - 500).max() < 75


@given(strategies.lists(strategies.text("ACGUN", min_size=1, max_size=12), min_size=1))
def test_shuffles_keep_their_counts(reads):
    codes = np.stack([encode(read.ljust(12, "N")) for read in reads])
    lengths, rng = np.array([len(read) for read in reads]), np.random.default_rng(0)
    for mix, parts in ((shuffle.mononucleotide, list), (shuffle.dinucleotide, pairwise)):
        for read, row in zip(reads, mix(codes, lengths, rng), strict=True):
            assert Counter(parts(decode(row)[: len(read)])) == Counter(parts(read))


def test_dinucleotide_shuffles_are_equally_likely():
    read = "AACAGACA"
    orders = {"".join(each) for each in permutations(read)}
    possible = {each for each in orders if Counter(pairwise(each)) == Counter(pairwise(read))}
    codes, rng = np.tile(encode(read), (12_000, 1)), np.random.default_rng(0)
    drawn = Counter(map(decode, shuffle.dinucleotide(codes, np.full(12_000, 8), rng)))
    assert drawn.keys() == possible and max(drawn.values()) < 1.2 * min(drawn.values())


def test_add_picks_the_second_highest_concentration_and_the_input(tmp_path):
    cli("init", tmp_path)
    names = [f"P_{part}.seq" for part in ("1300nM", "320nM", "5nM", "80nM", "input")]
    for name in names:
        (tmp_path / name).write_text("ACGUACGUACGUACGUACGU\n")
    told = cli("add", "P", "--reads", *names, cwd=tmp_path).stderr
    assert "positives P_320nM.seq, negatives P_input.seq" in told
    options = ["--concentration", 5, "--shuffle", "dinucleotide", "--reverse-complement"]
    cli("add", "Q", "--reads", *names, *options, cwd=tmp_path)
    data = read_targets(tmp_path / "params.yaml")["Q"].data
    assert data.paths == ["P_5nM.seq"] and data.reads.reverse_complement and data.window == 21
    assert "at that concentration" in refusal(
        "add", "R", "--reads", *names, "--concentration", 7, cwd=tmp_path
    )


def test_neither_probes_nor_the_stored_strand_change_the_model(learned, library, tmp_path):
    folder = shutil.copytree(library, tmp_path / "files")
    (folder / "bound.seq").write_text(
        "\n".join(decode(reverse_complement(encode(r))) for r in BOUND)
    )
    np.savetxt(folder / "intensities.txt", np.arange(3000))
    other = run(folder, tmp_path, DATA | {"reads": {"reverse_complement": True}})
    assert Bundle.load(other.bundle).digest == Bundle.load(learned.bundle).digest
    precision = [each.metrics["probes"]["average_precision"] for each in (learned, other)]
    assert precision[0] > 0.8 > 0.1 > precision[1]


def test_predict_evaluate_and_the_server_agree(learned, library, uri, tmp_path):
    assert learned.submit(uri)["outcome"] == "promoted"
    rows = modsite.predict(library / "probes.txt", models="registry")
    assert rows.position.isna().all() and rows.p_value.isna().all() and "no p-value" in rows.note[0]
    strength = np.loadtxt(library / "intensities.txt")
    precision = average_precision_score(strength >= np.sort(strength)[-100], rows.score)
    measure = ["--top", 100, "--models", "registry"]
    told = cli(
        "evaluate", library / "probes.txt", "--intensities", library / "intensities.txt", *measure
    )
    assert (
        f"{precision:.4f}, Pearson's r {np.corrcoef(strength, rows.score)[0, 1]:.3f}" in told.stdout
    )
    probes = np.array((library / "probes.txt").read_text().split())
    (tmp_path / "P.sorted").write_text("\n".join(probes[np.argsort(-strength)]))
    assert f"precision {precision:.4f}." in cli("evaluate", tmp_path / "P.sorted", *measure).stdout
    assert "use `predict`" in refusal("scan", "-", "--models", "registry", input=">a\nACGU")

    with server(tmp_path, "--models", "registry") as http:
        tensor = {
            "name": "sequence",
            "datatype": "BYTES",
            "shape": [2],
            "data": [probes[0], BOUND[0]],
        }
        score, _, called, _ = http.post("/v2/models/sim/infer", json={"inputs": [tensor]}).json()[
            "outputs"
        ]
    assert score["data"][0] == pytest.approx(rows.score[0]) and called["data"] == [False, True]


def test_probes_and_intensities_must_pair_up(library, tmp_path):
    (tmp_path / "few.txt").write_text("intensity\n1.5\nNA\n")
    (tmp_path / "comma.txt").write_text("1,5\n")
    for intensities, cause in [
        ("few.txt", "2 intensities for 3,000"),
        ("comma.txt", "line 1"),
        (None, "sorted"),
    ]:
        with pytest.raises(ModsiteError, match=cause):
            read_probes(library / "probes.txt", intensities and tmp_path / intensities, 100)


@pytest.mark.parametrize("architecture", ["rbns_cnn", "zscore", "affinity"])
def test_each_architecture_learns_and_scores_any_length_alike_in_any_batch(learned, architecture):
    network, _ = Trainer(learned.preprocess(), Recipe.complete(architecture, {}), 0).train()
    texts = ["A", "AAAAGCAUGAAA", "AAAAGCUUGAAA", random_text(15), random_text(20_000)]
    together = window_logits(network, [encode(text) for text in texts])
    alone = [window_logits(network, [encode(f"NN{text}NNN")])[0] for text in texts]
    assert together == pytest.approx(alone, abs=1e-4) and together[1] > together[2]


def test_the_three_widths_are_three_convolutions():
    network, codes = build("rbns_cnn", 21, {}), torch.tensor(encode("ACGUNACGGUAC"))[None]
    bases = torch.cat([torch.eye(4), torch.full((1, 4), 0.25)])[codes.long()].mT
    pooled = [
        layer(torch.nn.functional.pad(bases, layer.kernel_size * 2, value=0.25)).relu().amax(dim=2)
        for layer in network.convolutions
    ]
    expected = network.output(network.dense(torch.cat(pooled, dim=1)).relu())[:, 0]
    torch.testing.assert_close(network(codes), expected)


@real_data
@pytest.mark.parametrize("protein", ["RBFOX2", "RBFOX3"])
def test_the_top_motif_of_rbfox_holds_gcaug(protein, tmp_path):
    steps = Steps(read_targets(TEMPLATES / "rbp.yaml")[protein], MIRROR, tmp_path).all()
    explain(steps.target, steps["preprocess"], steps["evaluate"], tmp_path / "out")
    assert "GCAUG" in pd.read_csv(tmp_path / "out/motifs.tsv", sep="\t").motif[0]
