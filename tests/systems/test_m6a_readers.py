"""m6A reader binding, on a simulated reader that binds sites with a G-rich word beside them."""

import numpy as np
import pandas as pd
import pytest
from support import (
    ROOT,
    Steps,
    cli,
    make_target,
    random_text,
    real_data,
    refusal,
    write_fasta,
)

import modsite
from modsite.config import DataFile
from modsite.data.readers import read_examples
from modsite.models.predictor import window_logits
from modsite.params import read_targets
from modsite.sequence.alphabet import decode, encode, reverse_complement
from modsite.training.trainer import Recipe, Trainer
from modsite.workspace import TEMPLATES

GENES, SPAN, WORD = 300, 400, "GGCGGCGG"
DATA = {
    "kind": "window",
    "motif": "DRACH",
    "window": 61,
    "genome": "genome.fa",
    "annotation": "genes.gtf",
    "peaks": "peaks.bed",
    "files": [{"path": "m6a.bed"}],
}


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """Odd genes are on the minus strand. Each has a site 7 nt before an intron; a third bind."""
    folder, genes, sites, peaks, exons = tmp_path_factory.mktemp("clip"), [], [], [], []
    for n in range(GENES):
        text, bound, start = random_text(SPAN, n), n % 3 == 0, n * SPAN
        gene = encode(
            text[:175] + (WORD if bound else text[175:183]) + text[183:191] + "GGACU" + text[196:]
        )
        genes.append(decode(reverse_complement(gene) if n % 2 else gene))
        at, strand = start + (SPAN - 194 if n % 2 else 193), "+-"[n % 2]
        sites.append(f"chr1\t{at}\t{at + 1}\tm6A\t0\t{strand}\n")
        # An unbound site has a peak that just misses it, and one on the other strand.
        peaks.append(f"1\t{at - 20}\t{at + bound}\tpeak\t0\t{strand}\n")
        peaks.append(f"1\t{at}\t{at + 9}\tpeak\t0\t{'-+'[n % 2]}\n")
        for first, last in [(50, 150), (200, 350)] if n % 2 else [(50, 200), (250, 350)]:
            span = f"{start + first + 1}\t{start + last}"
            exons.append(f'1\tsimulated\texon\t{span}\t.\t{strand}\t.\tgene_id "g{n}";\n')
    write_fasta(folder / "genome.fa", {"1": "".join(genes)})
    for name, lines in {"m6a.bed": sites, "peaks.bed": peaks, "genes.gtf": exons}.items():
        (folder / name).write_text("".join(lines))
    return folder


@pytest.mark.parametrize("form", ["mature", "full"])
def test_sites_are_labelled_by_peaks_and_balanced(clip, form, tmp_path):
    steps = Steps(make_target(data=DATA | {"form": form}), clip, tmp_path).validate()
    examples = pd.read_parquet(steps["validate"] / "examples.parquet")
    assert examples.label.value_counts().tolist() == [100, 100]
    for gene, label, sequence in examples[["gene", "label", "sequence"]].to_numpy():
        text = random_text(SPAN, number := int(gene[1:]))
        assert label == (number % 3 == 0) == (sequence[12:20] == WORD)
        assert sequence[37:] == (text[250:274] if form == "mature" else text[200:224])


def test_a_network_stops_early_is_registered_and_keeps_its_introns(clip, tmp_path, uri):
    recipe = {
        "dense": 32,
        "units": 8,
        "learning_rate": 0.005,
        "batch_size": 16,
        "l2": 1e-4,
        "epochs": 25,
    }
    given = {"data": DATA | {"form": "full"}, "architecture": "cnn_lstm", "recipe": recipe}
    steps = Steps(make_target(**given, preprocess={"folds": 2}), clip, tmp_path).all()
    assert steps.submit(uri)["outcome"] == "promoted" and steps.metrics["cv"]["auroc"] > 0.8
    reference = {
        "genome": clip / "genome.fa",
        "annotation": clip / "genes.gtf",
        "models": "registry",
    }
    placed = modsite.predict(sites=clip / "m6a.bed", **reference).score[0]
    text = random_text(SPAN, 0)
    unspliced = text[163:175] + WORD + text[183:191] + "GGACU" + text[196:224]
    assert modsite.predict({"a": unspliced}, models="registry").score[0] == pytest.approx(placed)
    with pytest.raises(modsite.ModsiteError, match="keep their introns"):
        modsite.scan(**reference)
    cli(
        "explain",
        write_fasta(tmp_path / "a.fa", {"a": unspliced}),
        "--models",
        "registry",
        "-o",
        tmp_path / "a",
    )
    table = pd.read_csv(tmp_path / "a/relevance.tsv", sep="\t")
    assert 13 <= table.position[table.relevance.idxmax()] <= 20


def test_eight_to_one_to_one_and_the_best_epoch_is_kept(clip, tmp_path):
    target = make_target(data=DATA, preprocess={"split": "8:1:1"})
    dataset = Steps(target, clip, tmp_path).validate().preprocess()
    assert dataset.rows.split.value_counts().to_dict() == {"train": 180, "heldout": 20}
    recipe = {"dense": 64, "patience": 3, "learning_rate": 0.01, "l2": 0, "batch_size": 16}
    network, losses = Trainer(dataset, Recipe.complete("cnn", recipe), 0).train()
    best = int(np.argmin([each["stopping_loss"] for each in losses]))
    assert len(losses) == best + 4 < 100
    shorter, _ = Trainer(dataset, Recipe.complete("cnn", recipe | {"epochs": best + 1}), 0).train()
    windows = list(dataset.windows(dataset.rows))
    np.testing.assert_array_equal(window_logits(network, windows), window_logits(shorter, windows))


def test_add_takes_peaks_and_shifted_sites_are_named(clip, tmp_path):
    cli("init", tmp_path)
    given = [
        "--genome",
        clip / "genome.fa",
        "--annotation",
        clip / "genes.gtf",
        "--peaks",
        clip / "peaks.bed",
    ]
    sites = pd.read_csv(clip / "m6a.bed", sep="\t", header=None)
    sites[[1, 2]] += 1
    sites.to_csv(tmp_path / "shifted.bed", sep="\t", header=False, index=False)
    cli(
        "add",
        "YTHDF2",
        "--sites",
        "shifted.bed",
        *given,
        "--window",
        501,
        "--form",
        "full",
        cwd=tmp_path,
    )
    target = read_targets(tmp_path / "params.yaml")["YTHDF2"]
    assert (target.data.motif, target.data.window, target.data.form) == ("DRACH", 501, "full")
    with pytest.raises(modsite.ModsiteError, match="not at a DRACH; are they 1-based"):
        Steps(target, tmp_path, tmp_path / "out").validate()
    assert "--peaks needs --sites" in refusal(
        "add", "x", "--examples", "a.fa", *given, cwd=tmp_path
    )


def test_the_published_layout(tmp_path):
    lines = ['"","num","train_All","testing_All"', '"1",1,"AAA","CCC"', '"2",2,"AAC","CCG"']
    (tmp_path / "x.csv").write_text("\n".join([*lines, '"3",3,"AAG",NA', '"4",4,"AAT",NA']))
    read = [each[2:] for each in read_examples(tmp_path / "x.csv", DataFile(path="x.csv"))]
    training = [(1, "AAA", None), (1, "AAC", None), (0, "AAG", None), (0, "AAT", None)]
    assert read == [*training, (1, "CCC", "test"), (0, "CCG", "test")]


@real_data
def test_eif3a_on_the_published_split_is_judged_whole_and_never_promoted(tmp_path, uri):
    targets = read_targets(TEMPLATES / "readers.yaml")
    recipe = {"reach": 3, "context": False, "words": True, "batch_size": 64, "l2_hidden": 0.004}
    data = targets["eif3a_full_251_published"].data.model_dump(exclude_defaults=True)
    steps = Steps(make_target(data=data, recipe=recipe), ROOT, tmp_path).all()
    assert (steps.metrics["positives"], steps.metrics["negatives"]) == (151, 151)
    assert steps.metrics["judged"]["auroc"]["value"] > 0.942
    assert "never becomes champion" in steps.submit(uri, "please")["reason"]
    grouped = Steps(targets["eif3a_full_251"], ROOT, tmp_path / "grouped").validate().preprocess()
    assert len(grouped.part("train")) < 1210 and len(grouped.part("heldout")) == 302
