"""Events and versions as JSON. This is the stored format: a change here needs a migration."""

import json
from fractions import Fraction
from typing import Any, TypeVar

from cattrs.errors import CattrsError
from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from wavering.kit.data import BadData
from wavering.model import facts
from wavering.model.facts import Change, Finding

FORMAT = 2
T = TypeVar("T")

# What reading a garbled event can raise.
GARBLED = (ArithmeticError, AttributeError, BadData, LookupError, RecursionError, TypeError, ValueError, CattrsError)

TAGS: dict[type, str] = {
    facts.Gains: "mark",
    facts.Loses: "unmark",
    facts.Becomes: "status",
    facts.Damaged: "damage",
    facts.WarbandGains: "warband-mark",
    facts.WarbandLoses: "warband-unmark",
    facts.Allied: "alliance",
    facts.Held: "held",
    facts.Scored: "score",
    facts.Wins: "winner",
    facts.TurnPasses: "turn",
}


_converter = make_converter(omit_if_default=True, forbid_extra_keys=True, detailed_validation=False)
_converter.register_unstructure_hook(Fraction, str)
_converter.register_structure_hook(Fraction, lambda text, _: Fraction(*map(int, text.split("/"))))
_converter.register_structure_hook(
    Finding, lambda row, _: Finding(tuple(row["path"]), tuple(v) if isinstance(v := row["value"], list) else v)
)
configure_tagged_union(Change, _converter, tag_name="change", tag_generator=TAGS.__getitem__)


def dumps(stored: object) -> str:
    return as_text(as_data(stored))


def as_data(stored: object) -> Any:
    return _converter.unstructure(stored)


def as_text(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode(errors="backslashreplace").decode()


def from_data(data: Any, kind: type[T]) -> T:
    return _converter.structure(data, kind)


def parsed(text: str) -> Any:
    data = json.loads(text)
    if "\\ud" in text:
        json.dumps(data, ensure_ascii=False).encode()  # half a character could never be shown
    return data


def loads(text: str, kind: type[T]) -> T:
    return from_data(parsed(text), kind)
