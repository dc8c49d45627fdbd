"""Events as JSON. This is the stored format: a change here needs a migration."""

import json
from fractions import Fraction
from typing import Any

from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from wavering.companion.events import Event
from wavering.core.facts import Change, Finding

FORMAT = 1

_converter = make_converter(omit_if_default=True, forbid_extra_keys=True, detailed_validation=False)
_converter.register_unstructure_hook(Fraction, str)
_converter.register_structure_hook(Fraction, lambda text, _: Fraction(*map(int, text.split("/"))))
_converter.register_structure_hook(
    Finding, lambda row, _: Finding(tuple(row["path"]), tuple(v) if isinstance(v := row["value"], list) else v)
)
configure_tagged_union(Change, _converter, tag_name="change")


def to_data(event: Event) -> Any:
    return _converter.unstructure(event)


def from_data(data: Any) -> Event:
    return _converter.structure(data, Event)


def dumps(event: Event) -> str:
    return json.dumps(to_data(event), separators=(",", ":"))


def loads(text: str) -> Event:
    return from_data(json.loads(text))
