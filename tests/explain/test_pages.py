import shutil

import pandas as pd
import pytest
from support import GOOD, WINDOWS, Steps, cli, make_target, random_text, refusal, write_fasta

import modsite
from modsite.steps.overview import overview


def test_explain_takes_what_predict_does_and_keeps_text_as_text(tmp_path, browser):
    site = random_text(350) + "UGUAG" + random_text(350, 1)
    records = [("<img/src=x>", site), ("=1+1", "NGUAN"), ("even", "ACGU"), ("=1+1", "U")]
    records += [(f"r{n}", random_text(9, n) + "UGUAG" + random_text(9, n + 99)) for n in range(30)]
    arguments = ["explain", write_fasta(tmp_path / "x.fa", records), "-t", "Ψ", "-o"]
    assert "33 of 34 records" in cli(*arguments, tmp_path / "out").stderr
    table = pd.read_csv(tmp_path / "out/mutagenesis.tsv", sep="\t").set_index(
        ["record", "position"]
    )
    assert table.sequence_id[2, 1] == "'=1+1" and table.loc[(2, 1)].notna().all()
    scored = modsite.predict({"a": site, "b": site[:351] + "C" + site[352:]}, target="psi").score
    assert table.C[1, 352] == pytest.approx(scored[1] - scored[0], rel=1e-3)
    assert "UGUAG" in (tmp_path / "out/motifs.meme").read_text()

    page = browser.new_page()
    page.goto((tmp_path / "out/index.html").as_uri())
    assert page.locator("h3").first.inner_text() == "<img/src=x> (record 1)"
    assert page.evaluate("[...document.images].every((each) => each.naturalWidth > 100)")
    assert all(text in page.inner_text("body") for text in ("t-SNE", "4 nt has no middle base"))

    assert "holds other files" in refusal(*arguments, tmp_path)
    write_fasta(tmp_path / "x.fa", {"a": "GAG"})
    assert "the centre is A, not U" in refusal(*arguments, tmp_path / "out")
    assert (tmp_path / "out/index.html").exists()


def test_the_report_holds_every_part_and_goes_to_mlflow(files, uri, registry, browser):
    for name in ("positives.fa", "negatives.fa"):
        lines = (files / name).read_text().splitlines(keepends=True)
        (files / name).write_text("".join(lines[:200]))
    networks = {"cnn_lstm": {"epochs": 2, "dense": 8}, "svm": {}}
    asked = {"encodings": True, "embedding": True, "architectures": networks}
    target = make_target(data=WINDOWS, recipe=GOOD, compare=asked, preprocess={"folds": 2})
    steps = Steps(target, files, files / "out").all()
    run = steps.gate(uri).run_id
    overview([steps.report(uri)], files / "run.html", failed=["lost"])

    grid = pd.read_csv(steps["compare"] / "encodings.tsv", sep="\t").groupby("encoding").auroc.max()
    assert len(grid) == 7 and grid["Kmer"] > grid["NAC"] + 0.05
    client = registry.store.client
    assert {"svm/judged_auroc", "grid/cv_auroc of Kmer by SVM"} < client.get_run(
        run
    ).data.metrics.keys()
    logged = {each.path.removeprefix("report/") for each in client.list_artifacts(run, "report")}
    assert {"report.html", "motifs.meme", "bins.tsv", "encodings.tsv"} < logged

    shutil.rmtree(files / "out")
    page, asked_for = browser.new_page(), []
    page.on("request", lambda request: asked_for.append(request.url[:5]))
    page.goto((files / "run.html").as_uri())
    headings = " ".join(page.locator("h3").all_inner_texts())
    parts = "Targets Verdict Data Search Folds Curves baseline Motifs Mutagenesis t-SNE encodings"
    assert all(part in headings for part in parts.split()) and "its best positive" in headings
    assert page.evaluate("[...document.images].every((each) => each.naturalWidth > 100)")
    assert asked_for.count("file:") == 1 and set(asked_for) <= {"file:", "data:"}
    assert "failed" in page.locator("table").first.inner_text()
