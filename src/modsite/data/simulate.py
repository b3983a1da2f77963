"""A simulated genome with planted motifs, for the demo and the tests. None of it is real data."""

from pathlib import Path

import numpy as np

from modsite.sequence.alphabet import Codes, decode, encode, reverse_complement
from modsite.sequence.annotation import Transcript
from modsite.sequence.reference import Reference

SITE_MOTIF = "CUGUAGC"
WINDOW_MOTIF = "UGGACUU"
_MUTATION_RATE = 0.08
_WITHOUT_MOTIF = 0.1
_CHROMOSOMES = 8


def simulate(folder: Path, genes: int = 400, windows: int = 1200, seed: int = 0) -> None:
    """Write `genome.fa`, `genes.gtf` and `sites.bed`, and `positives.fa` and `negatives.fa`.

    Half of the genes get two sites each, at the middle U of SITE_MOTIF. The positive windows have
    WINDOW_MOTIF at their centre. Motifs are mutated, and a tenth of the positives lack theirs.
    """
    rng = np.random.default_rng(seed)
    folder.mkdir(parents=True, exist_ok=True)
    reference = _genome(rng, genes)
    sites = [line for t in reference.transcripts[::2] for line in _plant(rng, reference, t)]
    contigs = {name: decode(codes).replace("U", "T") for name, codes in reference.genome.items()}
    _write_fasta(folder / "genome.fa", contigs)
    (folder / "sites.bed").write_text("".join(sites))
    (folder / "genes.gtf").write_text(
        "".join(
            f"{t.chrom}\tsimulated\texon\t{start + 1}\t{end}\t.\t{t.strand}\t.\t"
            f'gene_id "{t.gene}"; transcript_id "{t.id}";\n'
            for t in reference.transcripts
            for start, end in t.exons
        )
    )
    for name, count in (("positive", windows // 3), ("negative", windows - windows // 3)):
        drawn = {f"{name}{i}": decode(_window(rng, name == "positive")) for i in range(count)}
        _write_fasta(folder / f"{name}s.fa", drawn)


def _random(rng: np.random.Generator, length: int) -> Codes:
    return rng.choice(4, length, p=[0.3, 0.2, 0.2, 0.3]).astype(np.uint8)


def _variant(rng: np.random.Generator, motif: str) -> Codes:
    changed = rng.random(len(motif)) < (1 if rng.random() < _WITHOUT_MOTIF else _MUTATION_RATE)
    changed[len(motif) // 2] = False
    return np.where(changed, _random(rng, len(motif)), encode(motif))


def _genome(rng: np.random.Generator, genes: int) -> Reference:
    """Genes on both strands, a quarter of them with an intron, too far apart to overlap."""
    transcripts, ends = [], dict.fromkeys((f"sim{n + 1}" for n in range(_CHROMOSOMES)), 0)
    for number in range(genes):
        chrom = f"sim{number * _CHROMOSOMES // genes + 1}"
        start = ends[chrom] + int(rng.integers(700, 1200))
        end = ends[chrom] = start + int(rng.integers(600, 1400))
        cut = start + int(rng.integers(100, 300))
        exons = ((start, cut), (cut + 90, end)) if rng.random() < 0.25 else ((start, end),)
        name, strand = f"simgene{number + 1}", "+-"[int(rng.integers(2))]
        transcripts.append(Transcript(f"{name}.1", name, "mRNA", chrom, strand, exons))
    return Reference({chrom: _random(rng, end + 500) for chrom, end in ends.items()}, transcripts)


def _plant(rng: np.random.Generator, reference: Reference, transcript: Transcript) -> list[str]:
    lines, reach = [], len(SITE_MOTIF) // 2
    for centre in 10 * rng.choice(np.arange(1, len(transcript) // 10), 2, replace=False):
        places = transcript.to_genome(np.arange(centre - reach, centre + reach + 1))
        motif = _variant(rng, SITE_MOTIF)
        on_plus = motif if transcript.strand == "+" else reverse_complement(motif)[::-1]
        reference.genome[transcript.chrom][places] = on_plus
        at = places[reach]
        lines.append(f"{transcript.chrom}\t{at}\t{at + 1}\tsimulated\t0\t{transcript.strand}\n")
    return lines


def _window(rng: np.random.Generator, positive: bool) -> Codes:
    codes = _random(rng, 101)
    if positive:
        codes[47:54] = _variant(rng, WINDOW_MOTIF)
    codes[50] = 0
    return codes


def _write_fasta(path: Path, sequences: dict[str, str]) -> None:
    path.write_text("".join(f">{name} simulated\n{text}\n" for name, text in sequences.items()))
