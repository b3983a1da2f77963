"""`add`: a new target in params.yaml."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from modsite.cli.options import Annotation, Genome, Intensities
from modsite.cli.starting import require_workspace
from modsite.errors import ModsiteError
from modsite.workspace import TEMPLATES

File = Path | None


def add(
    name: str,
    more_reads: Annotated[
        list[Path] | None, Argument(metavar="[READS]...", help="The rest of `--reads X_*.seq`.")
    ] = None,
    positives: Annotated[File, Option(help="Windows centred on sites: FASTA or table.")] = None,
    negatives: Annotated[File, Option(help="Windows centred on other bases.")] = None,
    examples: Annotated[File, Option(help="Both in one file, with labels.")] = None,
    sites: Annotated[File, Option(help="Modified positions: BED or bedRMod.")] = None,
    test: Annotated[File, Option(help="Labelled windows, or sites, to hold out.")] = None,
    genome: Genome = None,
    annotation: Annotation = None,
    modification: Annotated[
        str | None, Option(help="Which of those in a bedRMod file. Default: NAME.")
    ] = None,
    motif: Annotated[
        str | None, Option(help="Candidate bases, such as U or DRACH. Default: from the data.")
    ] = None,
    peaks: Annotated[File, Option(help="CLIP peaks, as BED: sites in them are bound.")] = None,
    form: Annotated[
        Literal["mature", "full"] | None, Option(help="Whether windows keep their introns (full).")
    ] = None,
    window: Annotated[
        int | None, Option(help="With a genome, the nt to read. Default: 601, or 251 with --peaks.")
    ] = None,
    reads: Annotated[
        list[Path] | None, Option(help="Bound reads: .seq, FASTA or FASTQ; repeat for more.")
    ] = None,
    library: Annotated[File, Option("--input", help="The input library.")] = None,
    concentration: Annotated[
        float | None, Option(help="Which, in nM. Default: the second highest in the files' names.")
    ] = None,
    shuffle: Annotated[
        Literal["mononucleotide", "dinucleotide"] | None,
        Option(help="Negatives by shuffling. Default: the input library, else mononucleotide."),
    ] = None,
    sample: Annotated[int | None, Option(help="Reads to take. Default: a million.")] = None,
    reverse_complement: Annotated[
        bool, Option("--reverse-complement", help="The reads are stored as reverse complements.")
    ] = False,
    probes: Annotated[File, Option(help="Probes to measure a model of reads on.")] = None,
    intensities: Intensities = None,
) -> None:
    """Add a target: modified sites, labelled windows, or reads."""
    from modsite.files import say

    labelled = positives or negatives or examples or sites
    lacks_negatives = positives and not (negatives or genome)
    if bool(reads) == bool(labelled) or lacks_negatives or (more_reads and not reads):
        raise ModsiteError(
            "give --positives and --negatives, or --examples, or --sites with --genome and "
            "--annotation, or --reads"
        )
    for option, needed, fault in [
        (genome, annotation, "--genome needs --annotation"),
        (annotation, genome, "--annotation needs --genome"),
        (window, genome, "--window needs --genome"),
        (peaks, sites, "--peaks needs --sites"),
        (library, reads, "--input needs --reads"),
        (intensities, probes, "--intensities needs --probes"),
        (modification, sites, "--modification needs --sites"),
    ]:
        if option and not needed:
            raise ModsiteError(fault)
    given = [(positives, "positive"), (negatives, "negative"), (examples, None), (sites, None)]
    for path in dict.fromkeys([*(reads or []), *(more_reads or []), *filter(None, [library])]):
        is_input = path == library or "input" in re.split(r"[\W_]", path.name.lower())
        given.append((path, "negative" if is_input else "positive"))
    files = [{"path": p, "label": label, "modification": modification} for p, label in given if p]
    files += [{"path": test, "role": "test", "modification": modification}] if test else []
    data = {
        "kind": "reads" if reads else "site" if genome and not peaks else "window",
        "motif": motif and motif.upper(),
        "window": window,
        "form": form,
        "genome": genome,
        "annotation": annotation,
        "peaks": peaks,
        "files": files,
        "reads": {
            "concentration": concentration,
            "shuffle": shuffle,
            "sample": sample,
            "reverse_complement": reverse_complement or None,
        },
        "probes": {"sequences": probes, "intensities": intensities},
    }
    say(f"Added {name} ({add_target(require_workspace(), name, data)}).")
    say(f"Train it with `modsite run -t {name}`.")


def add_target(workspace: Path, name: str, data: dict[str, Any], **settings: Any) -> str:
    """Nothing is written unless the files can be read and the result is valid. Says what it found.

    Paths in `data` are from the current folder, and what is None in it is left out.
    """
    from filelock import FileLock
    from ruamel.yaml import YAML

    from modsite.config import Data
    from modsite.data.guess import guess
    from modsite.files import atomic, open_text
    from modsite.params import check_name, read_targets, read_yaml, resolve_targets, validated

    def stored(path: Path) -> str:
        whole, top = path.absolute().parent.resolve() / path.name, workspace.resolve()
        return str(whole.relative_to(top) if whole.is_relative_to(top) else whole)

    params = workspace / "params.yaml"
    check_name(name, list(read_targets(params)))
    unchecked = {"motif": "A"} if data["kind"] == "site" else {}
    found = guess(name, validated(Data, unchecked | _plain(data, str), name))
    data = {"kind": data["kind"]} | found | _plain(data, stored)
    presets = read_yaml(TEMPLATES / "presets.yaml")
    preset = "peaks" if "peaks" in data else "trna" if data.get("rna") == "tRNA" else data["kind"]

    editor = YAML()
    editor.indent(sequence=4, offset=2)
    editor.width = 4096
    with FileLock(workspace / ".dvc" / "tmp" / "params.lock"), open_text(params) as text:
        document = editor.load(text.read())
        document["targets"][name] = {"data": data, **presets.get(preset, {}), **settings}
        document["targets"].fa.set_block_style()
        with atomic(params) as draft:
            editor.dump(document, draft)
            target = resolve_targets(read_yaml(draft), str(params))[name]
    told = [f"{key} {data[key]}" for key in ("kind", "motif", "window", "rna") if key in data]
    if target.data.kind == "reads":
        told += [f"{file.label}s {file.path}" for file in target.data.used_files]
        told += [f"negatives by {target.data.shuffle} shuffles"] if target.data.shuffle else []
    return ", ".join(told)


def _plain(value: Any, spell: Callable[[Path], str]) -> Any:
    if isinstance(value, dict):
        plain = {key: _plain(each, spell) for key, each in value.items()}
        return {key: each for key, each in plain.items() if each not in (None, {})}
    if isinstance(value, list):
        return [_plain(each, spell) for each in value]
    return spell(value) if isinstance(value, Path) else value
