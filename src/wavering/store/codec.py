"""Events and kept warbands as JSON. This is the stored format: a change here needs a migration."""

import json
from fractions import Fraction
from typing import Any, TypeVar

from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from wavering.companion.events import Event
from wavering.companion.shelf import Kept
from wavering.core.facts import Change, Finding

FORMAT = 1
Stored = TypeVar("Stored", Event, Kept)

_converter = make_converter(omit_if_default=True, forbid_extra_keys=True, detailed_validation=False)
_converter.register_unstructure_hook(Fraction, str)
_converter.register_structure_hook(Fraction, lambda text, _: Fraction(*map(int, text.split("/"))))
_converter.register_structure_hook(
    Finding, lambda row, _: Finding(tuple(row["path"]), tuple(v) if isinstance(v := row["value"], list) else v)
)
configure_tagged_union(Change, _converter, tag_name="change")


def dumps(stored: Event | Kept) -> str:
    return json.dumps(_converter.unstructure(stored), separators=(",", ":"))


def from_data(data: Any, kind: type[Stored]) -> Stored:
    return _converter.structure(data, kind)


def loads(text: str, kind: type[Stored]) -> Stored:
    return from_data(json.loads(text), kind)
