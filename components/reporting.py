"""From an evaluated model to explanations and a report."""

from kfp.dsl import HTML, Artifact, Dataset, Input, Model, Output

from components.base import component


@component()
def analyse(
    step: str,
    settings: str,
    code: str,
    dataset: Input[Dataset],
    evaluated: Input[Model],
    findings: Output[Artifact],
) -> None:
    """`step` is explain or compare."""
    from pathlib import Path

    from modsite.config import Settings
    from modsite.steps.compare import compare
    from modsite.steps.explain import explain

    folders = Path(dataset.path), Path(evaluated.path), Path(findings.path)
    {"explain": explain, "compare": compare}[step](Settings.model_validate_json(settings), *folders)


@component()
def report(
    tracking_uri: str,
    dataset: Input[Dataset],
    tuned: Input[Artifact],
    evaluated: Input[Model],
    explained: Input[Artifact],
    compared: Input[Artifact],
    verdict: Input[Artifact],
    section: Output[Artifact],
) -> None:
    from pathlib import Path

    from modsite.steps.report import report

    folders = (dataset, tuned, evaluated, explained, compared, verdict, section)
    report(*(Path(each.path) for each in folders), tracking_uri=tracking_uri)  # type: ignore[misc, arg-type]


@component()
def overview(sections: Input[list[Artifact]], page: Output[HTML]) -> None:
    from pathlib import Path

    from modsite.steps.overview import overview

    overview([Path(section.path) for section in sections], Path(page.path))
