"""Checks and their results as JSON, for frozen cases and for crossing between processes."""

import base64
import dataclasses
import importlib
import json
import re
from typing import Any, get_args

import numpy as np

from autograde.checks.captured_output import CUT, LONGEST_PRINT
from autograde.checks.plain_values import MOST_NUMBERS, plain
from autograde.checks.results import Ending, Outcome

NUMERIC_DTYPE = re.compile(r"[<|][biufc]\d{1,2}")
LONGEST_TEXT = 2000


def dumps(value: Any) -> bytes:
    return _ENCODER.encode(_encode(value)).encode()


def loads(data: bytes) -> Any:
    """Read what the course itself wrote."""
    return json.loads(data, object_hook=_decode)


def loads_outcome(data: bytes) -> Outcome:
    """Read what a learner's process wrote. Raises ValueError unless it is a well-formed Outcome."""
    try:
        fields = _PLAIN_DECODER.decode(data.decode())["fields"]
        texts = {name: fields[name][:LONGEST_TEXT] for name in _OUTCOME_TEXTS}
        texts["printed"] = fields["printed"][: LONGEST_PRINT + len(CUT)]
        outcome = Outcome(fields["ending"], plain(fields["value"]), cost=fields["cost"], **texts)
    except (KeyError, TypeError, RecursionError, OverflowError) as error:
        raise ValueError("not an outcome") from error
    if (
        outcome.ending not in get_args(Ending)
        or type(outcome.cost) is not int
        or not all(type(text) is str for text in texts.values())
    ):
        raise ValueError("not an outcome")
    return outcome


_OUTCOME_TEXTS = [field.name for field in dataclasses.fields(Outcome) if field.type is str]


def _encode(value: Any) -> Any:
    if value is None or type(value) in (float, int, str):
        return value
    if isinstance(value, np.ndarray):
        array = value.astype(value.dtype.newbyteorder("<"), copy=False)
        return {"array": [array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()]}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, list):
        if _is_stack(value):
            return {"list of arrays": _encode(np.array(value))}
        return [_encode(part) for part in value]
    if isinstance(value, tuple):
        return {"tuple": [_encode(part) for part in value]}
    if isinstance(value, dict):
        return {"dict": [[key, _encode(part)] for key, part in value.items()]}
    if dataclasses.is_dataclass(value):
        kind = type(value)
        fields = {f.name: _encode(getattr(value, f.name)) for f in dataclasses.fields(value)}
        return {"class": f"{kind.__module__}:{kind.__name__}", "fields": fields}
    return value


def _is_stack(values: list[Any]) -> bool:
    """Results for many seeds are far quicker to pass as one array."""
    forms = {(each.shape, each.dtype) if type(each) is np.ndarray else None for each in values}
    return len(values) > 1 and len(forms) == 1 and None not in forms and values[0].ndim > 0


def _decode_plain(node: dict[str, Any]) -> Any:
    if "list of arrays" in node:
        if len(node["list of arrays"]) > MOST_NUMBERS:
            raise ValueError("too many rows")
        return list(node["list of arrays"])
    if "array" in node:
        dtype, shape, content = node["array"]
        if not NUMERIC_DTYPE.fullmatch(dtype):
            raise ValueError(f"not a numeric array: {dtype}")
        return np.frombuffer(base64.b64decode(content), dtype).reshape(shape)
    if "tuple" in node:
        return tuple(node["tuple"])
    if "dict" in node:
        return dict(node["dict"])
    return node


def _decode(node: dict[str, Any]) -> Any:
    if "class" in node:
        module, name = node["class"].split(":")
        return getattr(importlib.import_module(module), name)(**node["fields"])
    return _decode_plain(node)


# Making these afresh would cost as much as using them on most outcomes.
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_PLAIN_DECODER = json.JSONDecoder(object_hook=_decode_plain)
