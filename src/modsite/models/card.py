"""A model card, written from what a bundle holds, so that the two cannot disagree."""

from pathlib import Path
from typing import Any

from modsite.files import atomic
from modsite.metrics.calibration import GUARD_SHARE
from modsite.metrics.intervals import Estimate
from modsite.metrics.scores import LABELS
from modsite.models.bundle import Bundle, Manifest

CARD = "README.md"
_PREVALENCE = 1e-3
_WEAK = 0.25


def paragraphs(manifest: Manifest) -> dict[str, str]:
    """Plain text under each heading."""
    where = f"at each {manifest.motif}, in a window of {manifest.window} nt"
    if manifest.kind == "reads":
        where = f"over a whole sequence, with a p-value for those of up to {manifest.window} nt"
    elif manifest.form == "full":
        where += " that keeps its introns"
    article = "An" if manifest.architecture in ("affinity", "svm") else "A"
    network = f"{article} {manifest.architecture} network"
    sections = {
        "Model": f"{network} that scores {manifest.target} {where}.",
        "Data": manifest.credit or "No credit was given for its data.",
    }
    if not (manifest.metrics and manifest.calibration):
        return sections | {"Limits": "It has not been evaluated or calibrated by modsite."}
    null = manifest.calibration.null
    guard = " A call must also outscore all but 1 in 10,000 candidates of mRNA."
    return sections | {
        "What it has seen": _seen(manifest),
        "Calls": f"A p-value is the share of a null set that scores at least as high. The null is "
        f"{null} ({manifest.calibration.ranks[-1]:,}), and the default cut is "
        f"{manifest.calibration.max_p:g}.{guard if manifest.calibration.guard is not None else ''}",
        "What to expect": _precision(manifest),
        "Figures": _basis(manifest.metrics),
    }


def figure_rows(manifest: Manifest) -> list[tuple[str, str, str]]:
    """Each figure's name, the model's value and the baseline's."""

    def shown(part: str, name: str) -> str:
        found = manifest.metrics[part].get(name)
        return str(Estimate(**found)) if found else ""

    names = LABELS if manifest.metrics else {}
    return [(LABELS[name], shown("judged", name), shown("baseline", name)) for name in names]


def _seen(manifest: Manifest) -> str:
    if manifest.kind != "site":
        return f"It trained on {sum(manifest.seen.values()):,} positives, of unknown kinds of RNA."
    counts = ", ".join(f"{count:,} in {rna}" for rna, count in manifest.seen.items())
    unseen = " or ".join(rna for rna in ("mRNA", "tRNA", "rRNA") if rna not in manifest.seen)
    text = f"Its training sites: {counts}."
    if unseen:
        text += f" It has seen no site in {unseen}, so its scores there are untested."
    return text + " Its false-call rate was set on one organism, and may differ in another."


def _precision(manifest: Manifest) -> str:
    assert manifest.calibration is not None
    metrics, false = manifest.metrics, manifest.calibration.chance()
    found = metrics["called"]["positives"]
    if manifest.rna == "tRNA":
        others = metrics["called"]["negatives"]
        true, wrong = found * metrics["positives"], others * metrics["negatives"]
        return (
            f"In bare tRNAs of unseen families it calls {found:.0%} of the known sites and "
            f"{others:.1%} of the other candidates, so {true / max(true + wrong, 1):.0%} of its "
            f"calls are known sites. Were one candidate in a thousand modified, "
            f"{_share_right(found, others):.0%} of calls in tRNAs would be right. On mRNA it calls "
            f"about 1 candidate in {1 / GUARD_SHARE:,.0f} or fewer; take those as chance."
        )
    where = ""
    if len(metrics["by_rna"]) > 1 and "mRNA" in metrics["by_rna"]:
        found, where = metrics["by_rna"]["mRNA"]["called"], " in mRNA"
    right = _share_right(found, false)
    advice = " Use it to rank candidates for an experiment, not as evidence of a site."
    return (
        f"At the default cut it calls {found:.0%} of the known sites{where} and {false:.1%} of the "
        f"null set. If one candidate in a thousand is modified, about {right:.1%} of its calls are "
        f"right.{advice if right < _WEAK else ''}"
    )


def _share_right(found: float, false: float) -> float:
    true = found * _PREVALENCE
    return true / (true + false * (1 - _PREVALENCE)) if true else 0.0


def _basis(metrics: dict[str, Any]) -> str:
    text = (
        f"{metrics['judged_on'].capitalize()}: {metrics['positives']:,} positives in "
        f"{metrics['groups']:,} independent groups, against {metrics['negatives']:,} negatives. "
        f"Intervals are 95%, by bootstrap over groups. Sn, Sp, ACC and MCC are at {metrics['cut']}."
    )
    if metrics["judged_on"] != "held out":
        text += (
            " There were too few groups to hold any out. The same folds chose the hyperparameters,"
            " so these figures are somewhat optimistic."
        )
    if metrics.get("benchmark") == "published":
        text += " The split is the published one, with no groups; copies on both sides flatter it."
    if "probes" in metrics:
        text += f" {describe_probes(metrics['probes'])}"
    if len(metrics["by_rna"]) > 1:
        kinds = (
            f"{r} {each['auroc']:.3f} ({each['positives']})"
            for r, each in metrics["by_rna"].items()
        )
        text += f" AUROC (and positives) by kind of RNA: {', '.join(kinds)}."
    return text


def describe_probes(figures: dict[str, Any]) -> str:
    def shown(own: dict[str, Any]) -> str:
        r = "" if own["pearson_r"] is None else f", Pearson's r {own['pearson_r']:.3f}"
        return f"average precision {own['average_precision']:.4f}{r}"

    baseline = f" (baseline: {shown(figures['baseline'])})" if "baseline" in figures else ""
    return (
        f"On the top {figures['top']:,} of {figures['count']:,} probes: {shown(figures)}{baseline}."
    )


def save_with_card(bundle: Bundle, folder: Path) -> None:
    lines = [f"# modsite-{bundle.manifest.target}/{bundle.digest[:12]}"]
    for heading, text in paragraphs(bundle.manifest).items():
        lines += ["", f"## {heading}", "", text]
    if rows := figure_rows(bundle.manifest):
        lines += ["", "| | model | k-mer baseline |", "|---|---|---|"]
        lines += [f"| {' | '.join(row)} |" for row in rows]
    with atomic(folder) as draft:
        bundle.save(draft)
        (draft / CARD).write_text("\n".join(lines) + "\n", encoding="utf-8")
