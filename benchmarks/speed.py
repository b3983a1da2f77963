"""Every command and the Python interface, on a usual input and on ten times as much.

    python -m benchmarks.speed [--no-training]

All inputs are simulated. Times are of the whole process, start-up included, but for the Python
interface. `benchmarks.serving` has the endpoints, and `benchmarks.rbp` the reads.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from ruamel.yaml import YAML

import modsite
from benchmarks import common
from modsite.data.simulate import simulate
from modsite.explain.mutagenesis import mutagenesis
from modsite.sequence.alphabet import encode

Case = tuple[str, Callable[[int], common.Cost]]


def fasta(path: Path, records: int, length: int) -> Path:
    with path.open("w") as file:
        for number in range(records):
            text = common.random_text(length, number)
            file.write(f">r{number}\n{text[: length // 2]}C{text[length // 2 + 1 :]}\n")
    return path


def command(folder: Path, *words: str | Path) -> common.Cost:
    return common.measure(*common.MODSITE, *words, folder=folder)


def in_process(work: Callable[[], object]) -> common.Cost:
    start = time.perf_counter()
    work()
    return common.Cost(time.perf_counter() - start, float("nan"))


def scoring_cases(folder: Path) -> list[Case]:
    file, models = folder / "input.fa", modsite.load_models()

    def on_fasta(records: int, length: int, *words: str) -> common.Cost:
        return command(folder, *words, fasta(file, records, length))

    def sites(times: int) -> common.Cost:
        simulate(folder, genes=10_000 * times, windows=0)
        reference = ["--genome", "genome.fa", "--annotation", "genes.gtf"]
        return command(folder, "predict", "-t", "psi", "--sites", "sites.bed", *reference)

    def python(call: Callable[..., object], records: int, length: int, **more: str) -> common.Cost:
        fasta(file, records, length)
        return in_process(lambda: call(file, models=models, **more))

    return [
        ("scan, 10 Mb in 2-kb records", lambda n: on_fasta(5000 * n, 2000, "scan")),
        ("scan, one 5-Mb record", lambda n: on_fasta(1, 5_000_000 * n, "scan")),
        ("scan, 10,000 records of 30 nt", lambda n: on_fasta(10_000 * n, 30, "scan")),
        ("predict, 10,000 windows", lambda n: on_fasta(10_000 * n, 601, "predict", "-t", "m5C")),
        ("predict, 10,000 sites in as many genes", sites),
        ("explain, 10 windows", lambda n: on_fasta(10 * n, 601, "explain", "-t", "m5C", "-o", "x")),
        ("Python scan, 100 kb", lambda n: python(modsite.scan, 50 * n, 2000)),
        (
            "Python predict, 1,000 windows",
            lambda n: python(modsite.predict, 1000 * n, 601, target="m5C"),
        ),
    ]


def train(folder: Path, kind: str, count: int) -> common.Cost:
    """`add` and `run`, with the default recipe in place of the search."""
    simulate(folder, genes=count if kind == "sites" else 8, windows=0 if kind == "sites" else count)
    command(folder, "init", ".")
    params = YAML().load(folder / "params.yaml")
    params["tune"]["space"] = {"sitenet": {}}
    YAML().dump(params, folder / "params.yaml")
    files = ["--positives", "positives.fa", "--negatives", "negatives.fa"]
    if kind == "sites":
        files = ["--sites", "sites.bed", "--genome", "genome.fa", "--annotation", "genes.gtf"]
    added, ran = command(folder, "add", "a", *files), command(folder, "run")
    return common.Cost(added.seconds + ran.seconds, max(added.gigabytes, ran.gigabytes))


def quick_cases(folder: Path) -> Iterator[tuple[str, common.Cost]]:
    train(folder, "windows", 1200)
    one = str(fasta(folder / "one.fa", 1, 601))
    for words in (
        ["--help"],
        ["--version"],
        ["init", "new"],
        ["scan", one],
        ["predict", "-t", "m5C", one],
        ["explain", "-t", "m5C", "-o", "x", one],
        ["run"],
        ["models", "list"],
        ["models", "export", "exported"],
        ["deploy", "--dry-run"],
        ["demo"],
    ):
        yield " ".join(words).replace(one, "ONE.fa"), command(folder, *words)
    for predictor in modsite.load_models(targets=["m5C", "m6A"]):
        window = encode(common.random_text(601))
        work = partial(mutagenesis, predictor.network, window)
        yield (
            f"Python mutagenesis, one {predictor.target} site",
            min(in_process(work) for _ in range(3)),
        )


def main(training: bool = True) -> None:
    def shown(cost: common.Cost) -> str:
        return f"{cost.seconds:.2f} s" + f", {cost.gigabytes:.2f} GB" * (cost.gigabytes > 0)

    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print("| | as given | ten times as much | ratio |\n|---|---|---|---|")
        for name, cost in quick_cases(folder / "quick"):
            print(f"| {name} | {shown(cost)} | | |", flush=True)
        cases = scoring_cases(folder)
        if training:
            cases += [
                (
                    "add and run, 10,000 windows",
                    lambda n: train(folder / f"w{n}", "windows", 10_000 * n),
                ),
                (
                    "add and run, 10,000 sites",
                    lambda n: train(folder / f"s{n}", "sites", 10_000 * n),
                ),
            ]
        for name, case in cases:
            usual, large = case(1), case(10)
            ratio = large.seconds / usual.seconds
            print(f"| {name} | {shown(usual)} | {shown(large)} | {ratio:.1f} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
