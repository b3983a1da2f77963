"""`modsite scan` from the shell, start-up included, against YModPred's network in the same run.

python -m benchmarks.scan_speed [--models DIR]
"""

import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typer
from tabulate import tabulate

from benchmarks import common
from modsite import load_models
from modsite.models.predictor import window_logits
from modsite.models.released import released_bundle
from modsite.sequence.alphabet import decode, matches
from modsite.sequence.reference import read_reference


def network_rate() -> float:
    """Windows a second on all cores, warm, with no start-up or input to pay for."""
    network = released_bundle(common.released_weights("psi"), "psi").network
    windows = list(np.random.default_rng(0).integers(4, size=(1024, 601), dtype=np.uint8))
    window_logits(network, windows[:64])
    start = time.perf_counter()
    window_logits(network, windows)
    return len(windows) / (time.perf_counter() - start)


def main(models: str | None = None, repeats: int = 3) -> None:
    reference = read_reference(common.genome(), common.annotation())
    transcripts = {t.id: reference.spliced(t) for t in reference.transcripts}
    one = next(codes for codes in transcripts.values() if 2000 <= len(codes) < 2050)
    motifs = [predictor.motif for predictor in load_models(models)]
    sites = sum(matches(codes, motif).sum() for codes in transcripts.values() for motif in motifs)
    scan = [*common.MODSITE, "scan", *(["--models", models] if models else [])]
    with TemporaryDirectory() as scratch:
        whole, short = Path(scratch, "transcripts.fa"), Path(scratch, "one.fa")
        whole.write_text("".join(f">{name}\n{decode(c)}\n" for name, c in transcripts.items()))
        short.write_text(f">one\n{decode(one)}\n")
        cases: dict[str, list[str | Path]] = {
            "genome and GTF": ["--genome", common.genome(), "--annotation", common.annotation()],
            "transcripts as FASTA": [whole],
            "the same with --all": [whole, "--all"],
            "one 2-kb transcript": [short],
        }
        rates, costs = [], {name: list[common.Cost]() for name in cases}
        for _ in range(repeats):
            rates.append(network_rate())
            for name, arguments in cases.items():
                costs[name].append(common.measure(*scan, *arguments))
    rate, lines = statistics.median(rates), []
    for name, each in costs.items():
        seconds, memory = np.median(each, axis=0)
        ratio = "" if cases[name] == [short] else f"{sites / seconds / rate:,.0f}"
        lines.append([name, f"{seconds:.1f}", f"{memory:.2f}", ratio])
    print(f"{sites:,} site scores; YModPred's network: {rate:.0f} a second; medians of {repeats}")
    print(tabulate(lines, ["input", "seconds", "GB", "times YModPred's rate"], "github"))


if __name__ == "__main__":
    typer.run(main)
