"""A warband's file says when it was made, as its link does. One that has been edited since no longer can."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any

from wavering.companion.shelf.warband import Stamp
from wavering.model.roster import Roster
from wavering.reading import files
from wavering.rosters import own
from wavering.rosters.chat import without_chat
from wavering.rosters.export import to_toml
from wavering.store import codec


def stamped(roster: Roster, stamp: Stamp) -> str:
    return to_toml(roster, made=codec.as_data(stamp) | {"check": _digest(own.as_data(roster))})


def stamp_in(content: bytes) -> Stamp | None:
    """That of one of our own TOML files."""
    data = dict(files.parse_toml(without_chat(files.decode(content))))
    with suppress(*codec.GARBLED):
        data.pop(own.ENDS_WITH, None)
        made = dict(data.pop(own.MADE))
        if made.pop("check") == _digest(data):
            return codec.from_data(made, Stamp)
    return None


def _digest(data: Mapping[str, Any]) -> str:
    """Of what it says, however a chat app or an editor has laid it out."""
    said = {key: value for key, value in data.items() if value != []}
    return sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()[:12]
