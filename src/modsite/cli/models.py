"""`modsite models`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from modsite.cli.options import Targets
from modsite.errors import ModsiteError
from modsite.workspace import find_workspace

if TYPE_CHECKING:
    from modsite.registry.versions import Registry

app = Typer(no_args_is_help=True, help="List, roll back, export and import models.")


@contextmanager
def open_registry() -> Iterator["Registry"]:
    from modsite.registry.store import open_store, tracking_uri
    from modsite.registry.versions import Registry

    with open_store(tracking_uri(find_workspace())) as store:
        yield Registry(store)


@app.command("list")
def list_versions() -> None:
    """Show every registered version."""
    from tabulate import tabulate

    with open_registry() as registry:
        lines = [
            [
                target,
                version.number,
                " ".join(alias for alias, number in aliases.items() if number == version.number),
                version.tags.get("architecture"),
                *(float(version.tags.get(key, "nan")) for key in ("cv_auroc", "judged_auroc")),
                version.tags.get("judged_on"),
                version.tags.get("data_hash", "")[:8],
                _verdict(version.verdict.override) if version.verdict else "none",
            ]
            for target, aliases in registry.aliases().items()
            for version in registry.versions(target)
        ]
    headers = ["target", "version", "alias", "architecture", "CV AUROC", "AUROC", "judged on"]
    print(
        tabulate(
            lines,
            [*headers, "data", "verdict"],
            floatfmt=".3f",
            disable_numparse=[7] if lines else False,
        )
    )


def _verdict(override: str | None) -> str:
    return f"passed, by override {override!r}" if override else "passed"


@app.command()
def rollback(
    name: str,
    to: Annotated[int | None, Option(metavar="VERSION", help="This version instead.")] = None,
) -> None:
    """Make the version that the champion replaced champion again."""
    with open_registry() as registry:
        version = registry.rollback(registry.resolve(name), to)
    print(f"{version.name}: version {version.number} is champion")


@app.command()
def export(folder: Annotated[Path, Argument(metavar="DIR")], target: Targets = None) -> None:
    """Write each champion to DIR/NAME, with its model card, for use with --models DIR."""
    from modsite.files import say
    from modsite.models.card import save_with_card
    from modsite.registry import loading

    with open_registry() as registry:
        for version in loading.select(registry, "registry", target or []):
            _check_free(folder / version.target)
            save_with_card(loading.load(registry, version).bundle, folder / version.target)
            say(f"{version.name} version {version.number}: {folder / version.target}")


@app.command("import-ymodpred")
def import_ymodpred(
    weights: Annotated[Path, Argument(help="One of the paper's released .pkl files.")],
    target: Annotated[str, Option("--target", "-t", metavar="NAME")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR")],
) -> None:
    """Turn YModPred's released weights into a bundle. It is uncalibrated, and calls at 0.5."""
    from modsite.files import say
    from modsite.models.released import released_bundle

    _check_free(output)
    released_bundle(weights, target).save(output)
    say(f"Wrote {output}; use it with --models {output}")


def _check_free(folder: Path) -> None:
    """Saving a bundle replaces its folder."""
    from modsite.models.bundle import MANIFEST, WEIGHTS
    from modsite.models.card import CARD

    held = {each.name for each in folder.iterdir()} if folder.exists() else set()
    if held and (MANIFEST not in held or held - {MANIFEST, WEIGHTS, CARD}):
        raise ModsiteError(
            f"{folder} holds other files than a bundle's; name a new or empty folder"
        )
