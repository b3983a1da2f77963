import numpy as np
import pytest
from support import write_fasta

from modsite.errors import ModsiteError
from modsite.sequence.alphabet import decode
from modsite.sequence.bed import read_sites
from modsite.sequence.reference import read_reference

GTF = """#!comment
chrI\tx\texon\t3\t6\t.\t-\t.\tgene_id "g"; transcript_id "t";
chrI\tx\texon\t11\t14\t.\t-\t.\tgene_id "g"; transcript_id "t";
chrI\tx\texon\t3\t5\t.\t-\t.\tgene_id "g"; transcript_id "short";
chrM\tx\texon\t1\t4\t.\t+\t.\tgene_id "m"; transcript_id "mt";
"""
GFF = """##gff-version 3
1\tx\tmRNA\t3\t14\t.\t-\t.\tID=transcript:t;Parent=gene:g
1\tx\texon\t11\t14\t.\t-\t.\tParent=transcript:t
1\tx\texon\t3\t6\t.\t-\t.\tParent=transcript:t
1\tx\tmRNA\t3\t5\t.\t-\t.\tID=short;Parent=g
1\tx\tCDS\t3\t5\t.\t-\t.\tParent=short
MT\tx\tmRNA\t1\t4\t.\t+\t.\tID=mt;Parent=m
MT\tx\texon\t1\t4\t.\t+\t.\tParent=mt
##FASTA
>1
"""


def load(folder, annotation=GTF):
    (folder / "genes").write_text(annotation)
    genome = write_fasta(folder / "genome.fa", {"I": "CCAAAGTTTTCCGAGG", "Mito": "ACGTACGT"})
    return read_reference(genome, folder / "genes")


def sites(folder, text):
    (folder / "x.bed").write_text(text)
    return [site[1:4] for site in read_sites(folder / "x.bed", load(folder))]


def test_gtf_and_gff3_give_the_same_transcripts(tmp_path):
    assert load(tmp_path, GFF).transcripts == load(tmp_path).transcripts


def test_a_two_exon_gene_on_the_minus_strand(tmp_path):
    reference = load(tmp_path)
    transcript = next(t for t in reference.transcripts if t.id == "t")
    assert decode(reference.spliced(transcript, 3)) == "NCC" + "UCGGCUUU" + "GGN"
    places = transcript.to_genome(np.arange(8)).tolist()
    assert places == [13, 12, 11, 10, 5, 4, 3, 2]
    assert [transcript.from_genome(place) for place in places] == list(range(8))
    assert decode(reference.window("I", 5, "-", 2)) == "GGCUU"
    assert [t.id for t, _ in reference.transcripts_at("I", 3, "-")] == ["t", "short"]


def test_bed_with_other_contig_names_headings_and_no_strand(tmp_path):
    text = "track name=x\n# note\nchr1\t3\t4\n\nchrI 4 5 a 0 -\r\nchrM\t1\t2\t.\t.\t.\n"
    assert sites(tmp_path, text) == [("I", 3, "-"), ("I", 4, "-"), ("Mito", 1, "+")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("II\t3\t4\ta\t0\t+", "line 1: the genome has no contig 'II'"),
        ("I\t4\t4\ta\t0\t+", "line 1: start equals end, as with 1-based"),
        ("I\t4\t9\ta\t0\t+", "not a single base"),
        ("I\t99\t100\ta\t0\t+", "outside I"),
        ("I\t15\t16", "has no strand"),
        ("# nothing", "holds no sites"),
    ],
)
def test_bad_bed_names_the_line_and_cause(tmp_path, line, message):
    with pytest.raises(ModsiteError, match=message):
        sites(tmp_path, line + "\n")
