"""Run in KServe's environment: its SDK must know every field of the JSON on standard input."""

import json
import re
import sys

import kserve
from kubernetes import client


def check(value, kind, path):
    if inner := re.fullmatch(r"[Ll]ist\[(.*)\]", kind):
        assert isinstance(value, list), path
        return [check(each, inner[1], path) for each in value]
    if inner := re.fullmatch(r"[Dd]ict.str, (.*).", kind):
        return {key: check(each, inner[1], f"{path}.{key}") for key, each in value.items()}
    model = getattr(kserve, kind, None) or getattr(client, kind, None)
    if model is None:
        assert kind in ("object", type(value).__name__), f"{path} is not {kind}"
        return value
    names = {field: name for name, field in model.attribute_map.items()}
    assert value.keys() <= names.keys(), f"{path} has no {value.keys() - names.keys()}"
    kinds = model.openapi_types
    return model(**{names[k]: check(v, kinds[names[k]], f"{path}.{k}") for k, v in value.items()})


check(json.load(sys.stdin), "V1beta1InferenceService", "service")
