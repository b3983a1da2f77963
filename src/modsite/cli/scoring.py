"""`scan` and `predict`."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from modsite.cli.options import Annotation, Genome, Intensities, Models, OneTarget, Targets
from modsite.errors import ModsiteError

if TYPE_CHECKING:
    from modsite.inference.scan import Scan

Sequences = Annotated[
    str | None, Argument(metavar="[SEQS.fa]", help="FASTA, gzipped or not; - is standard input.")
]
Output = Annotated[
    Path | None,
    Option("--output", "-o", help="TSV, or BED6 if it ends in .bed. Default: standard output."),
]
Top = Annotated[
    int | None, Option(min=1, metavar="N", help="Keep each target's N best rows, ranked.")
]
MaxP = Annotated[
    float | None,
    Option(metavar="P", help="Call at this p-value. Default: 0.01 for mRNA targets, else 0.05."),
]


def scan(
    sequences: Sequences = None,
    genome: Genome = None,
    annotation: Annotation = None,
    target: Targets = None,
    every: Annotated[bool, Option("--all", help="Write every candidate, called or not.")] = False,
    top: Top = None,
    max_p: MaxP = None,
    models: Models = None,
    output: Output = None,
) -> None:
    """Score every candidate base of transcripts or a genome."""
    from tqdm import tqdm

    from modsite import api
    from modsite.inference import rows
    from modsite.inference.scan import Scan, scannable

    header, render = _format(output, [sequences, genome, annotation], genome is not None)
    run = Scan(scannable(api.load_models(models, target or []), bool(target)), max_p, every)
    segments = run.segments(api.scan_source(sequences, genome, annotation))
    with tqdm(unit="nt", unit_scale=True, delay=2, leave=False, disable=None) as bar:

        def results(finish: Callable[[Any], Any]) -> Iterable[Any]:
            for each in run.run(segments, lambda found: finish(found.as_cells().table())):
                bar.update(run.bases - bar.n)
                yield each

        ranked = top and map(render, rows.best(results(lambda table: table), top))
        _write(output, header, ranked or results(render))
    _summarize(run)


def predict(
    sequences: Sequences = None,
    sites: Annotated[Path | None, Option(help="Single bases, as BED; needs --genome.")] = None,
    genome: Genome = None,
    annotation: Annotation = None,
    target: OneTarget = None,
    top: Top = None,
    max_p: MaxP = None,
    models: Models = None,
    output: Output = None,
) -> None:
    """Score given sites, or whole probes.

    A site is the middle base of a FASTA record, or a line of a BED file.
    """
    from modsite import api
    from modsite.files import say
    from modsite.inference.rows import bed, best

    header, render = _format(output, [sequences, sites, genome, annotation], genome is not None)
    predictor = api.one_model(models, target)
    if predictor.whole and render is bed:
        raise ModsiteError(f"{predictor.name} scores whole sequences, so it has no sites for BED")
    counts = {"records": 0, "scored": 0, "called": 0}

    def tables() -> Iterable[Any]:
        for rows in api.predict_rows(predictor, sequences, sites, genome, annotation, max_p):
            table = rows.as_cells().table()
            counts["records"] += len(table)
            counts["scored"] += len(table) - table["score"].null_count
            counts["called"] += int(rows.called.sum())
            yield table

    _write(output, header, map(render, best(tables(), top) if top else tables()))
    say(f"{predictor.name}: {', '.join(f'{count:,} {name}' for name, count in counts.items())}")


def evaluate(
    probes: Annotated[Path, Argument(help="One a line, FASTA or FASTQ.")],
    intensities: Intensities = None,
    top: Annotated[int, Option(min=1, help="How many of the strongest are positives.")] = 1000,
    target: OneTarget = None,
    models: Models = None,
) -> None:
    """Measure how well a model of reads ranks probes."""
    from modsite import api
    from modsite.data.libraries import read_probes
    from modsite.evaluation.probes import probe_figures
    from modsite.models.card import describe_probes

    predictor = api.one_model(models, target)
    if not predictor.whole:
        raise ModsiteError(f"{predictor.name} scores sites; only a model of reads ranks probes")
    print(describe_probes(probe_figures(read_probes(probes, intensities, top), predictor.network)))


def _format(
    output: Path | None, inputs: list[str | Path | None], genome: bool
) -> tuple[bytes, Callable[[Any], bytes]]:
    from modsite.inference import rows

    given = [Path(each) for each in inputs if each and Path(each).is_file()]
    if output and output.exists() and any(output.samefile(each) for each in given):
        raise ModsiteError(f"{output} is an input, and the results would replace it")
    if output and output.name.lower().removesuffix(".gz").endswith(".bed"):
        return b"", rows.bed
    return rows.header(genome), rows.tsv


def _write(output: Path | None, header: bytes, texts: Iterable[bytes]) -> None:
    """The header waits for the first rows, so that bad input leaves no output at all."""
    from modsite.files import open_output

    with open_output(output) as file:
        for text in texts:
            file.write(header + text)
            header = b""
        file.write(header)


def _summarize(run: "Scan") -> None:
    from tabulate import tabulate

    from modsite.inference.chance import tallies

    lines = [(t.target, t.candidates, t.calls, t.by_chance, t.note) for t in tallies(run)]
    headers = ["target", "candidates", "calls", "by chance", ""]
    table = tabulate(lines, headers, intfmt=",", floatfmt=",.1f")
    print(f"Scanned {run.bases:,} nt.\n{table}", file=sys.stderr)
