"""The Wyrdcry warband builder's export."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from wavering.kit.game import Document, Game, RosterFormat
from wavering.model.faults import quoted, suggest
from wavering.model.game_data import Stat
from wavering.model.roster import Entry, Role, Roster
from wavering.model.words import listing
from wavering.reading.form import Form
from wavering.rosters.doubts import NOT_APPLIED
from wavering.rosters.finishing import finished, without_morale

_RENOWN = Stat("renown", 0, 999)
_PROSE = 20_000
_WARBAND_KEYS = "id edition name factionId favour gold fighters stash factionNotes customWeapons customAbilities"
_FIGHTER_KEYS = (
    "instanceId fighterId customName equipment pendingEquipment isPending statOverrides notes specialRules "
    "costOverride xp renown"
)
_TRAITS_IN_PROSE = {"fear": re.compile(r"terrifying|terrible scars|horrific appearance|fearsome", re.IGNORECASE)}


# What only one edition's builder can write.
_FIELDS_OF_ONE = {"talents", "isleader"}
_IDS_OF_ONE = {
    *("weeping-blade", "morning-star", "mace", "ogre-weapon", "throwing-dagger", "prayer-beads", "hunting-arrows"),
    *("ithilmar-axe", "ithilmar-spear", "ithilmar-sword", "beastmen", "elf-rangers"),
    *("blessed-water", "crimson-shade", "dark-venom", "elven-cloak", "grimoire", "healing-draught", "holy-relic"),
    *("lantern", "lucky-charm", "mad-cap-mushrooms", "master-wrought-weapon", "mordheim-map", "rope-and-hook"),
    *("smoke-bomb", "superior-blackpowder", "wyrdstone-pendulum"),
    *("chieftain", "bestigor", "shaman", "gor", "ungor", "chaos-hound", "warden", "veilwright", "ranger"),
}
_IDS_BEFORE_ONE = {"weeping-blades", "ogre-great-weapon", "morgan-priest", "priest-of-martina"}


@dataclass(frozen=True)
class Dialect:
    """How an edition's builder differs."""

    hero_renown: int = 4
    stat_keys: Mapping[str, str] = field(default_factory=dict)  # the builder's, where they are not ours
    fighter_keys: str = ""  # beyond the usual ones
    finish: Callable[[Form, Entry, list[str]], Entry] = lambda _, entry, __: entry


def edition_shown(document: Document) -> str | None:
    """export.edition: "1.0" or "0.5", if a field or an id settles it. A player may also add the key `edition`."""
    top = Form(document.data)
    rows = [Form(row) for row in top.items("fighters") if isinstance(row, dict)]
    keys = ("factionid", "stash", "fighterid", "equipment", "pendingequipment")
    ids = {item for form in (top, *rows) for key in keys for item in form.items(key) if isinstance(item, str)}
    if (stated := str(top.data.get("edition"))) in ("0.5", "1.0"):
        return stated
    if ids & _IDS_OF_ONE or any(_FIELDS_OF_ONE & row.data.keys() for row in rows):
        return "1.0"
    return "0.5" if ids & _IDS_BEFORE_ONE else None


def is_export(document: Document) -> bool:
    is_json = isinstance(document.data, dict) and document.text.lstrip().startswith("{")
    return is_json and "fighters" in {key.strip().lower() for key in document.data}


def read(dialect: Dialect, document: Document, game: Game) -> Roster:
    form = Form(document.data)
    rows = form.forms("fighters", "fighter", "customName")
    notes: list[str] = []
    faction = game.lists.find(stated := form.text("factionid"), game.lists.factions)
    homebrew = bool(stated and not faction)
    read = [(row, entry) for row in rows if (entry := _fighter(dialect, row, game, homebrew, notes))]
    if pending := [entry.name for row, entry in read if row.flag("ispending")]:
        who = listing(dict.fromkeys(pending)) if len(pending) < len(read) else "everyone"
        notes.append(f"Pending (not yet paid for) in the builder, and fielded all the same: {who}.")
    if risen := [entry.name for _, entry in read if _promoted(entry, game)]:
        has, hero = ("have", "are Heroes") if risen[1:] else ("has", "is a Hero")
        notes.append(f"{listing(risen)} {has} {dialect.hero_renown} renown or more, and so {hero}.")
    notes += _free_text(form, read, game)
    notes += _unread([form], _WARBAND_KEYS) + _unread(rows, f"{_FIGHTER_KEYS} {dialect.fighter_keys}")
    if homebrew:
        notes.append(f"The faction {quoted(stated)} is not in the lists. {suggest(stated, game.lists.factions)}")
    notes += without_morale([entry for _, entry in read], game)
    name, source_id = form.text("name"), _id(form, "id")
    form.finish()
    return replace(finished(game, name, faction, [entry for _, entry in read], notes), source_id=source_id)


def _promoted(entry: Entry, game: Game) -> bool:
    return entry.role is Role.HERO and (not entry.profile or game.lists.profile(entry.profile).role is Role.HENCHMAN)


def _id(form: Form, key: str) -> str:
    """An odd id is no reason to refuse a roster."""
    return Form({key: str(form.data.get(key, ""))}).text(key)


def _unread(forms: list[Form], known: str) -> list[str]:
    """The builder keeps keys that it does not know, so they are no fault."""
    read = known.lower().split()
    unknown = dict.fromkeys(key for form in forms for key in form.data if key not in read)
    return [f"These keys are not read: {listing(map(quoted, unknown))}."] if unknown else []


def _fighter(dialect: Dialect, row: Form, game: Game, homebrew: bool, notes: list[str]) -> Entry | None:
    """roster.export: the figures that the builder shows. A homebrew type has only those that the file gives."""
    lists, kind, given = game.lists, row.text("fighterid"), row.text("customname")
    key = lists.find(kind, lists.profiles)
    if key is None and not (homebrew and kind):
        row.fault("fighterId", f"Unknown fighter type {quoted(kind)}.", suggest(kind, lists.profiles))
        return None
    unlisted = kind.replace("-", " ").title()
    entry, overrides = lists.profile(key) if key else Entry(unlisted, unlisted=unlisted), row.form("statoverrides")
    keys = {stat: dialect.stat_keys.get(stat, stat) for stat in lists.stats}
    overrides.only(keys.values())
    # An override replaces the profile's number; armour then adds to it, as in the builder.
    stats = {stat: n for stat, kind in lists.stats.items() if (n := overrides.number(keys[stat], kind)) is not None}
    entry = replace(entry, name=given or entry.name, stats={**entry.stats, **stats}, source_id=_id(row, "instanceid"))
    gear = (*entry.gear, *(lists.find(item, lists.known_gear) or item for item in row.texts("equipment")))
    promoted = entry.role is Role.HENCHMAN and (row.number("renown", _RENOWN) or 0) >= dialect.hero_renown
    if unpaid := [lists.called(item) for item in row.texts("pendingequipment")]:
        notes.append(f"{entry.name}: {listing(unpaid)} is not yet paid for, and is left off, as in the builder.")
    entry = replace(entry, gear=gear, stats=game.regear(entry, gear), role=Role.HERO if promoted else entry.role)
    return dialect.finish(row, entry, notes)


def _free_text(form: Form, read: list[tuple[Form, Entry]], game: Game) -> Iterator[str]:
    """Free text changes nothing unasked, but may hold a trait that the player would want."""
    abilities = [
        (row.text("fighter", _PROSE), row.text("ability", _PROSE)) for row in form.forms("customabilities", "ability")
    ]
    granted = {
        trait: {name.strip() for owners, text in abilities if sign.search(text) for name in owners.split(",")}
        for trait, sign in _TRAITS_IN_PROSE.items()
    }
    for row, entry in read:
        own = "; ".join(filter(None, (row.text("notes", _PROSE), *row.texts("specialrules", _PROSE))))
        spotted = [
            trait
            for trait, sign in _TRAITS_IN_PROSE.items()
            if (sign.search(own) or entry.name in granted[trait]) and trait not in game.lists.traits_of(entry)
        ]
        for trait in spotted:
            fix = f'To apply it, add the trait "{trait}" ({game.lists.called(trait)}).'
            yield f"{entry.name} may cause {trait}, going by the notes. {fix}"
        if own and not any(_TRAITS_IN_PROSE[trait].fullmatch(own) for trait in spotted):
            yield f"{entry.name}: the note {quoted(own)} is {NOT_APPLIED}."
    if titles := [text.split(":")[0][:60] for _, text in abilities if text]:
        yield f"Custom abilities are {NOT_APPLIED}: {listing(titles)}."
    if weapons := [row.text("name") for row in form.forms("customweapons", "custom weapon")]:
        yield f"Custom weapons belong to no fighter, and are not used: {listing(weapons)}."
    if stash := form.texts("stash"):
        yield f"Nobody carries what is in the stash: {listing(map(game.lists.called, stash))}."
    if form.text("factionnotes", _PROSE):
        yield "The warband's notes are not read."


BUILDER = RosterFormat(lambda file: is_export(file) and edition_shown(file) != "1.0", partial(read, Dialect()))
