import pandas as pd
import pytest
from support import SITES, Steps, make_target, random_text, write_fasta

import modsite


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda bed: bed.assign(start=bed.start + 1, end=bed.end + 1), "1-based"),
        (lambda bed: bed.assign(strand=bed.strand.map({"+": "-", "-": "+"})), "wrong strand"),
    ],
)
def test_predict_refuses_misplaced_sites(simulated, tmp_path, change, cause):
    names = ["chrom", "start", "end", "name", "score", "strand"]
    bed = change(pd.read_csv(simulated / "sites.bed", sep="\t", names=names))
    bed.to_csv(tmp_path / "x.bed", sep="\t", header=False, index=False)
    with pytest.raises(modsite.ModsiteError, match=f"x.bed, from line 1: .*{cause}"):
        modsite.predict(sites=tmp_path / "x.bed", genome=simulated / "genome.fa", target="psi")


def test_isoforms_and_overlapping_genes_are_each_scanned_and_predict_takes_the_longest(tmp_path):
    text = random_text(1000)
    genome = write_fasta(tmp_path / "g.fa", {"I": text[:150] + "C" + text[151:]})
    exons = [("a", 1, 101, 300), ("a", 2, 101, 200), ("a", 2, 401, 800), ("b", 1, 141, 260)]
    (tmp_path / "a.gtf").write_text(
        "".join(
            f'chr1\tx\texon\t{first}\t{last}\t.\t+\t.\tgene_id "{g}"; transcript_id "{g}.{n}";\n'
            for g, n, first, last in exons
        )
    )
    (tmp_path / "s.bed").write_text("chrI\t150\t151\n")
    reference = {"genome": genome, "annotation": tmp_path / "a.gtf"}
    found = modsite.scan(**reference, targets="m5C", all=True).query("genome_position == 151")
    assert found.set_index("sequence_id").position.to_dict() == {"a.1": 51, "a.2": 51, "b.1": 11}
    (site,) = modsite.predict(sites=tmp_path / "s.bed", **reference, target="m5C").itertuples()
    assert (site.sequence_id, site.score) == ("a.2", found.score.iloc[1])


def test_a_site_is_no_negative_in_another_isoform(files):
    lines = (files / "genes.gtf").read_text()
    (files / "genes.gtf").write_text(lines + lines.replace('.1";', '.2";'))
    rows = Steps(make_target(data=SITES), files, files / "out").validate().preprocess().rows
    assert rows.label.sum() == 400 and not rows.duplicated(["unit", "position"]).any()
