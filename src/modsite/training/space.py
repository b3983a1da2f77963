"""A search space, as `params.yaml` gives it: its checks, its first trials, and draws from it."""

import json
import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from modsite.config import Choice, Range
from modsite.models.architectures import check_suits
from modsite.training.trainer import Recipe

if TYPE_CHECKING:
    import optuna

Space = dict[str, dict[str, Choice]]


def only_recipe(space: Space) -> Recipe | None:
    """The recipe, if the space leaves nothing to choose."""
    (architecture, options), *others = space.items()
    if others or any(isinstance(choice, list | Range) for choice in options.values()):
        return None
    return Recipe.complete(architecture, options)


def check(space: Space, kind: str) -> None:
    for architecture, options in space.items():
        Recipe.complete(architecture, {})
        check_suits(architecture, kind)
        for name, choice in options.items():
            ends = [choice.low, choice.high] if isinstance(choice, Range) else choice
            for value in ends if isinstance(ends, list) else [ends]:
                Recipe.complete(architecture, {name: value})


def _whole(architecture: str, name: str) -> bool:
    return isinstance(Recipe.complete(architecture, {}).hyperparameters[name], int)


def suggest(space: Space, trial: "optuna.Trial") -> dict[str, str]:
    architecture = trial.suggest_categorical("architecture", list(space))
    values: dict[str, Any] = {}
    for name, choice in space[architecture].items():
        key = f"{architecture}.{name}"
        if isinstance(choice, Range):
            draw: Any = trial.suggest_int if _whole(architecture, name) else trial.suggest_float
            values[name] = draw(key, choice.low, choice.high, log=choice.log)
        elif isinstance(choice, list):
            values[name] = trial.suggest_categorical(key, choice)
        else:
            values[name] = choice
    return {"recipe": json.dumps(asdict(Recipe.complete(architecture, values)))}


def first_trials(space: Space) -> list[dict[str, Any]]:
    points = []
    for architecture, options in space.items():
        point: dict[str, Any] = {"architecture": architecture}
        for name, choice in options.items():
            if isinstance(choice, Range):
                low, high = choice.low, choice.high
                middle = math.sqrt(low * high) if choice.log else (low + high) / 2
                whole = _whole(architecture, name)
                point[f"{architecture}.{name}"] = round(middle) if whole else middle
            elif isinstance(choice, list):
                point[f"{architecture}.{name}"] = choice[0]
        points.append(point)
    return points
