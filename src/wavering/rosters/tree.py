"""Finds the records in a builder's JSON or YAML: lists of warriors, whose keys each builder spells its own way."""

import re
from collections.abc import Iterator
from typing import Any

from wavering.kit.game import Document
from wavering.model.faults import BadInput, Fault, quoted
from wavering.model.roster import LONGEST_NAME, MOST_FIGHTERS, Role
from wavering.model.words import slug
from wavering.rosters import fields, which_warband
from wavering.rosters.doubts import NOT_APPLIED
from wavering.rosters.draft import Draft, section_role

GROUPS = (
    *("warriors", "units", "fighters", "members", "heros", "heroes", "henchmen", "henchmengroups", "hiredswords"),
    "customwarriors",
)
# MordheimManager's and MeatHammer's records of a campaign, which say nothing of how a warrior fights today.
_BOOKKEEPING = {
    *("nickname", "statmaximums", "startingxp", "advances", "spelllists", "equipmentlog", "hirefee", "countstowardmax"),
    *("basestats", "advancementcount", "race", "skillaccess", "spellaccess", "iscustom", "countasmember"),
    "ispromotedhenchman",
}
_MOST_KEYS = 100
_ITEM_NAMES = ("name", "rule", "rulename", "weapon", "equipmentname", "armour", "item", "skill")
_IN_BRACKETS = re.compile(r"\[[^\[\]]*\]|\{ ?\d+ ?gc ?\}", re.IGNORECASE)  # experience and cost
_EXPERIENCE = re.compile(r"\[ ?(\d+) ?xp ?\]", re.IGNORECASE)
_LABEL = re.compile(r"(.*?)\( ?(?:(\d+) ?x? )?((?:[^()]|\([^()]*\))*)\)")  # "The Brotherhood (2 Brethren)"


def lists_warriors(data: Any) -> bool:
    return any(key in GROUPS for key in _keyed(data))


def one_warband(data: Any, wanted: str | None) -> Any:
    """The warband that is meant, if the data is a backup of several."""
    if lists_warriors(data) or not isinstance(held := _keyed(data).get("warbands"), list):
        return data
    warbands = [(_text(_keyed(warband).get("name")), warband) for warband in held if lists_warriors(warband)]
    return which_warband.chosen("a backup", warbands, wanted) if warbands else data


def names_game(data: Any) -> bool:
    return bool(_text(_keyed(data).get("game")))


def read(document: Document) -> Draft:
    top, draft = _keyed(document.data), Draft()
    draft.notes += document.notes
    groups = {key: value for key, value in top.items() if key in GROUPS}
    if not groups:
        raise BadInput(Fault("", "It has no list of fighters.", "Export one warband from its builder."))
    _describe(top, draft)
    for key, value in top.items():
        items = value if isinstance(value, list) else [] if value is None else [value]
        if key in groups:
            _read_group(key, items, draft)
        elif key == "warbandrules" and (rules := "; ".join(_texts(items))):
            draft.notes.append(f"The warband's own rules are {NOT_APPLIED}: {quoted(rules)}.")
        elif any(isinstance(item, dict) and {"stats", "ld"} & _keyed(item).keys() for item in items):
            draft.notes.append(f"The warriors under {quoted(key)} are not read.")
    return draft


def _keyed(data: Any) -> dict[str, Any]:
    return {slug(str(key)).replace("-", ""): value for key, value in data.items()} if isinstance(data, dict) else {}


def _describe(top: dict[str, Any], draft: Draft) -> None:
    name, _, faction = _unpack(_text(top.get("warband")))
    draft.describe("warband", _text(top.get("name")) or name)
    draft.describe("faction", _text(top.get("faction") or top.get("warbandtype") or top.get("warbandid")) or faction)
    draft.describe("game", _text(top.get("game")))
    draft.describe("id", _text(top.get("id")))


def _read_group(group: str, items: list[Any], draft: Draft) -> None:
    if len(items) > MOST_FIGHTERS:
        draft.form.fault(group, f"There are {len(items)}, over the limit of {MOST_FIGHTERS}.", "Leave some out.")
        return
    role = section_role(group)
    keyed = [_keyed(item) for item in items]
    # One layout does not mark its Heroes, but only they can learn skills.
    unmarked = not role and not any(item.keys() & {"hero", "ishero", "role"} for item in keyed)
    if unmarked and any(item.get("skilllists") for item in keyed):
        draft.notes.append("The file does not say who the Heroes are: they are taken to be those with skill lists.")
    for number, (written, item) in enumerate(zip(items, keyed, strict=True), 1):
        warrior = _warrior(item)
        place = f"{group} {quoted(warrior['name']) if warrior.get('name') else number}"
        before = len(draft.records)
        if len(warrior) <= _MOST_KEYS:
            row = zip(warrior, draft.columns(place, list(warrior)), warrior.values(), strict=True)
            cells = (cell for cell in row if not fields.is_for_remarks(cell[0]))  # a builder has fields for its rules
            draft.add(place, cells, Role.HERO if unmarked and item.get("skilllists") else role, _glosses(item))
        if len(draft.records) == before:
            draft.form.fault(place, f"{quoted(written)} is not a warrior.", "Give it a name and its numbers.")


def _warrior(item: dict[str, Any]) -> dict[str, str]:
    """A warrior's keys and their text, without the builders' quirks."""
    item = {key: value for key, value in item.items() if key != "warband" and key not in _BOOKKEEPING}
    if item.get("typename"):
        item.pop("type", None)  # its id
    if isinstance(injuries := item.get("injuries"), list):
        # These builders keep every injury for good, and say elsewhere whether he is still laid up.
        item["injuries"] = [injury for injury in injuries if not _keyed(injury).get("missnextgame")]
    if isinstance(item.get("stats"), dict):
        item |= _keyed(item.pop("stats"))
    if "ethnicity" in item and isinstance(item.get("equipment"), str):
        # In this layout these two name the lists that he may choose from.
        item["equipment"] = item["skills"] = None
    warrior = {key: "; ".join(_texts(value)) for key, value in item.items()}
    label = "group" if "group" in item else "hero"
    if "name" not in item and isinstance(item.get(label), str):
        if experience := _EXPERIENCE.search(warrior[label]):
            warrior["xp"] = experience[1]
        parts = zip(("name", "count", "type"), _unpack(warrior.pop(label)), strict=True)
        warrior = {key: text for key, text in parts if text or key == "name"} | warrior
    if warrior.get("hero") == "2":
        warrior |= {"hero": "no", "hired": "yes"}
    return warrior


def _unpack(label: str) -> tuple[str, str, str]:
    """The name, the count and the type in "The Brotherhood (2 Brethren) [0XP]"."""
    label = " ".join(_IN_BRACKETS.sub("", label).split())
    match = _LABEL.fullmatch(label) if len(label) <= 3 * LONGEST_NAME else None
    return (match[1].strip(), match[2] or "", match[3].strip()) if match else (label, "", "")


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    return "" if value is None or isinstance(value, dict | list) else str(value).strip()


def _name(item: dict[str, Any]) -> str:
    return next((_text(item[key]) for key in _ITEM_NAMES if key in item), "")


def _texts(value: Any) -> Iterator[str]:
    """A value as cell text. Of a rule or a weapon only the name counts, never its description."""
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        item = _keyed(value)
        copies = _text(item.get("quantity"))
        name = _name(item) or ", ".join(f"{key}: {_text(text)}" for key, text in value.items())
        yield f"{name} x{copies}" if copies not in ("", "1") else name
    elif text := _text(value):
        yield text


def _glosses(item: dict[str, Any]) -> dict[str, str]:
    lists = (value for key, value in item.items() if fields.field(key) == "skills" and isinstance(value, list))
    rules = (_keyed(rule) for value in lists for rule in value if isinstance(rule, dict))
    return {_name(rule): _text(rule.get("text") or rule.get("effect")) for rule in rules}
