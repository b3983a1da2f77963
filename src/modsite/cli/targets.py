"""`init` and `add`: a workspace, and its targets."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from modsite.cli.options import Annotation, Genome
from modsite.cli.tools import run_tool
from modsite.errors import ModsiteError
from modsite.workspace import TEMPLATES, find_workspace

if TYPE_CHECKING:
    from modsite.config import DataFile


def init(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Make a workspace: params.yaml, dvc.yaml and mlruns/."""
    from modsite.files import say

    make_workspace(folder)
    say(f"Made a workspace in {folder}. There, `modsite add` a target and `modsite run`.")


def make_workspace(folder: Path) -> None:
    for name in ("params.yaml", "dvc.yaml"):
        if (folder / name).exists():
            raise ModsiteError(f"{folder / name} exists already, and is left as it is")
    (folder / "mlruns").mkdir(parents=True, exist_ok=True)
    ensure_dvc(folder)
    with (folder / ".gitignore").open("a") as ignored:
        ignored.write("\n/outputs/\n/mlruns/\n")
    for name in ("dvc.yaml", "params.yaml"):
        shutil.copyfile(TEMPLATES / name, folder / name)


def ensure_dvc(folder: Path) -> None:
    """A DVC project that works here: with git at the top of a repository, else without."""
    from configparser import ConfigParser

    (folder / ".dvc").mkdir(exist_ok=True)
    if not (folder / ".dvc" / "config").exists():
        shutil.copyfile(TEMPLATES / "dvc.config", folder / ".dvc" / "config")
        (folder / ".dvc" / ".gitignore").write_text("/config.local\n/tmp\n/cache\n")
    local, settings = folder / ".dvc" / "config.local", ConfigParser(interpolation=None)
    settings.read(local)
    no_scm = not (folder / ".git").exists()
    if settings.getboolean("core", "no_scm", fallback=False) != no_scm:
        run_tool("dvc", ["config", "--local", "core.no_scm", str(no_scm).lower()], folder)


def add(
    name: str,
    positives: Annotated[
        Path | None, Option(help="Windows centred on sites: FASTA or table.")
    ] = None,
    negatives: Annotated[Path | None, Option(help="Windows centred on other bases.")] = None,
    examples: Annotated[Path | None, Option(help="Both in one file, with labels.")] = None,
    sites: Annotated[Path | None, Option(help="Modified positions: BED or bedRMod.")] = None,
    test: Annotated[Path | None, Option(help="Labelled windows, or sites, to hold out.")] = None,
    genome: Genome = None,
    annotation: Annotation = None,
    modification: Annotated[
        str | None, Option(help="Which of those in a bedRMod file. Default: NAME.")
    ] = None,
    motif: Annotated[
        str | None, Option(help="Candidate bases, such as U or DRACH. Default: from the data.")
    ] = None,
) -> None:
    """Add a target to params.yaml. With a genome, negatives come from the same transcripts."""
    from modsite.config import DataFile
    from modsite.files import say

    if not (positives or examples or sites) or (positives and not (negatives or genome)):
        raise ModsiteError(
            "give --positives and --negatives, or --examples, or --sites with --genome and "
            "--annotation"
        )
    if bool(genome) != bool(annotation):
        raise ModsiteError("--genome and --annotation go together")
    given: list[tuple[Path | None, Literal["positive", "negative"] | None]]
    given = [(positives, "positive"), (negatives, "negative"), (examples, None), (sites, None)]
    files = [
        DataFile(path=str(p), label=label, modification=modification) for p, label in given if p
    ]
    files += [DataFile(path=str(test), role="test", modification=modification)] if test else []
    data = add_target(require_workspace(), name, files, genome, annotation, motif)
    found = ", ".join(
        f"{key} {data[key]}" for key in ("kind", "motif", "window", "rna") if key in data
    )
    say(f"Added {name} ({found}). Train it with `modsite run -t {name}`.")


def require_workspace() -> Path:
    workspace = find_workspace()
    if not (workspace / "params.yaml").exists():
        raise ModsiteError("there is no params.yaml here or above; `modsite init DIR` makes one")
    return workspace


def add_target(
    workspace: Path,
    name: str,
    files: "list[DataFile]",
    genome: Path | None = None,
    annotation: Path | None = None,
    motif: str | None = None,
    **settings: Any,
) -> dict[str, Any]:
    """Nothing is written unless the files can be read and the result is valid."""
    from filelock import FileLock
    from ruamel.yaml import YAML

    from modsite.config import check_name, read_targets, read_yaml, resolve_targets
    from modsite.data.guess import guess
    from modsite.files import atomic, open_text
    from modsite.sequence.reference import read_reference

    def stored(path: str | Path) -> str:
        whole = Path(path).resolve()
        inside = whole.is_relative_to(workspace.resolve())
        return str(whole.relative_to(workspace.resolve()) if inside else whole)

    params = workspace / "params.yaml"
    check_name(name, list(read_targets(params)))
    reference = read_reference(genome, annotation) if genome else None
    data = {"kind": "site" if reference else "window", **guess(name, files, reference)}
    data |= {"motif": motif.upper()} if motif else {}
    if genome and annotation:
        data |= {"genome": stored(genome), "annotation": stored(annotation)}
    data["files"] = [f.model_dump(exclude_defaults=True) | {"path": stored(f.path)} for f in files]
    if data.get("rna") == "tRNA":
        settings = read_yaml(TEMPLATES / "trna.yaml") | settings

    editor = YAML()
    editor.indent(sequence=4, offset=2)
    editor.width = 4096
    with FileLock(workspace / ".dvc" / "tmp" / "params.lock"), open_text(params) as text:
        document = editor.load(text.read())
        document["targets"][name] = {"data": data, **settings}
        document["targets"].fa.set_block_style()
        with atomic(params) as draft:
            editor.dump(document, draft)
            resolve_targets(read_yaml(draft), str(params))
    return data
