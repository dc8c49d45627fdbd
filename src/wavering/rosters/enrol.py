"""From the draft of any roster to its models."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache

from wavering.kit.game import Game
from wavering.model.faults import quoted
from wavering.model.game_data import GameData
from wavering.model.roster import LONGEST_NAME, Entry, Role, Roster, as_id, check_size, stem
from wavering.model.words import slug
from wavering.reading.form import Form
from wavering.rosters import changes, group_gear, kinds
from wavering.rosters.draft import Draft
from wavering.rosters.finishing import finished, without_morale
from wavering.rosters.phrases import ROLE_WORDS, Grants, hint
from wavering.rosters.rows import CURRENT, Row, row_of

_PRECEDENCE = (Role.LEADER, Role.MONSTER, Role.ANIMAL, Role.HIRED, Role.HERO, Role.HENCHMAN)


def enrol(draft: Draft, game: Game) -> Roster:
    lists, notes, about = game.lists, draft.notes, Form(draft.about, "", draft.form.faults)
    rows = [row for record in draft.records if (row := row_of(record, game, draft))]
    settings = {key: n for key, stat in lists.settings.items() if (n := about.number(key, stat)) is not None}
    name, stated, source_id, title = (
        " ".join(about.text(key, len(draft.about.get(key, ""))).split())[:LONGEST_NAME].strip()
        for key in ("warband", "faction", "id", "title")
    )
    about.finish()
    check_size(sum(row.count for row in rows))
    if title:
        notes.append(f"The title {quoted(title)} is {'not read' if name else 'taken as the name of the warband'}.")
    faction = _faction(stated or name or title, draft.called, bool(stated), rows, lists, notes)
    ours = draft.about.get("edition", "").lower() == CURRENT
    seen: dict[tuple[str, str], str | None] = {}
    grants = [Grants(lists, seen) for _ in rows]
    for row, given in zip(rows, grants, strict=True):
        _read(row, row.kind or ("" if ours else row.name), given, faction, notes)
    fielded = [(row, given) for row, given in zip(rows, grants, strict=True) if not given.gone]
    if not ours:
        notes += game.update_numbers([(row.place, row.profile, row.stats) for row, _ in fielded], faction)
    ids = Counter(row.source_id for row in rows)
    led = any(Role.LEADER in (row.role, *given.roles) for row, given in fielded)
    entries: list[Entry] = []
    away: list[bool] = []
    for row, given in fielded:
        entry = _entry(row, given, game, faction, led)
        entry = changes.applied(entry, [*given.traits, *given.skills, *given.gear], row.stats, game)
        entry, animals = (entry, []) if ours else _unleashed(entry, lists, notes)
        # One builder gives many warriors the same id, which then tells nobody apart.
        own = row.source_id if ids[row.source_id] == 1 else ""
        our_id = as_id(row.our_id.partition("/")[2])
        entries += [
            replace(entry, source_id=f"{own}#{n + 1}" if own and n else own, id="" if n else our_id)
            for n in range(row.count)
        ]
        entries += animals * row.count
        check_size(len(entries))
        away += [row.absent or given.absent] * (len(entries) - len(away))
    notes += _gaps(entries, game)
    away = away if ours else _with_the_unkept(entries, away, lists, notes)
    roster = finished(game, name or title, faction, entries, notes)
    absent = tuple(entry.name for entry, gone in zip(roster.fighters, away, strict=True) if gone)
    our_id = next(filter(None, (as_id(row.our_id.partition("/")[0]) for row in rows)), "")
    return replace(roster, settings={**roster.settings, **settings}, absent=absent, source_id=source_id, id=our_id)


def _read(row: Row, written: str, grants: Grants, faction: str | None, notes: list[str]) -> None:
    """What the row's words give him. Its profile is settled here, now that his warband's type is known."""
    lists = grants.lists
    grants.read_gear(group_gear.of_each(row.equipment, row.count, grants))
    bought = Counter(grants.traits)
    grants.read_rules(row.skills, row.glosses, faction)
    grants.traits = [*(bought | (Counter(grants.traits) - bought)).elements()]  # one under both is the same one
    grants.read_remarks(row.remarks)
    grants.read_hates(row.hates)
    hired = Role.HIRED in (row.role, row.section, *grants.roles)
    found = (kinds.listed(form, lists, faction, hired) for form in dict.fromkeys((written, stem(written))))
    row.profile = next(filter(None, found), None)
    if row.profile and not row.kind:
        row.profile = _named_as_type(row.profile, lists, faction, grants.notes)
    word = None if row.profile else lists.find(re.sub(r".*\(", "", row.kind), ROLE_WORDS)  # "Captain (Leader)"
    if word:
        grants.roles.append(ROLE_WORDS[word])
        row.name, row.kind = row.name or row.kind, ""
    elif not row.profile and row.kind:
        row.profile = kinds.misspelt(stem(row.kind), lists, faction)
        if row.profile:
            grants.notes.append(f"the type {quoted(row.kind)} is taken to mean {lists.profiles[row.profile].name}.")
        else:
            near = hint(row.kind, (listed.name for listed in lists.profiles.listed.values()))
            grants.notes.append(f"{quoted(row.kind)} is not a type in the lists{near}, so it brings nothing.")
            grants.read_kind(row.kind)
    if grants.gone:
        grants.notes = [f"the one at {row.place} is dead or gone, and is not fielded."]
    notes += [f"{row.name or row.kind}: {note}" for note in grants.notes]


def _named_as_type(profile: str, lists: GameData, faction: str | None, notes: list[str]) -> str | None:
    """A Reiklander may be called Wight, so a name gives only a type that his warband could field."""
    if kinds.may_field(profile, lists, faction):
        return profile
    kind = lists.profiles.listed[profile].name
    if faction is None:
        notes.append(f"the name is taken as the type {kind}. If it is only a name, give a Type or the Warband Type.")
        return profile
    band = lists.factions[faction].name
    notes.append(f"this is taken as a name, as the list of {band} has no {kind}. If it is the type, put it under Type.")
    return None


def _entry(row: Row, grants: Grants, game: Game, faction: str | None, led: bool) -> Entry:
    """The row's model. Its type fills in what the row leaves out; its own numbers and rules win."""
    lists = game.lists
    base = lists.profile(row.profile, faction) if row.profile else Entry(row.kind)
    gear = (*grants.gear, *(item for item in base.gear if item not in grants.gear))
    # The first weapon is the one used, and builders list the free dagger ahead of those that were paid for.
    gear = tuple(sorted(gear, key=lambda item: item == "dagger"))
    traits = (trait for trait in grants.traits if trait not in base.skills)
    skills = (*base.skills, *(slug(skill) if slug(skill) in base.skills else skill for skill in grants.skills))
    usual = lists.altered(game.regear(base, gear), (*grants.traits, *grants.skills))
    return Entry(
        row.name or base.name,
        _role(row, grants, base.role, led),
        row.profile,
        {**usual, **{key: n for key, n in row.stats.items() if key in lists.stats}},
        _once_each([*_without(base.traits, grants.denied, lists), *traits], grants.traits, lists),
        tuple(dict.fromkeys((*base.hates, *grants.hates))),
        gear,
        tuple(dict.fromkeys(skills)),
        unlisted="" if row.profile else row.kind,
        own=tuple(key for key, n in row.stats.items() if n == usual.get(key)),
    )


def _once_each(traits: Sequence[str], written: Sequence[str], lists: GameData) -> tuple[str, ...]:
    """Only a mutation can be had twice."""
    times = Counter(trait for trait in written if lists.gear.get(trait, {}).get("kind") == "mutation")
    return tuple(trait for trait in dict.fromkeys(traits) for _ in range(times[trait] or 1))


def _role(row: Row, grants: Grants, usual: Role, led: bool) -> Role:
    """A sheet lists its Captain among the Heroes, so his type makes him the leader, unless another is said to be."""
    stated = [*grants.roles, *([row.role] if row.role else [])]
    if Role.HIRED in (*stated, row.section) and Role.LEADER not in stated:  # builders call him a Hero as well
        return min((Role.HIRED, *stated), key=_PRECEDENCE.index)
    if usual is Role.LEADER and led:
        usual = Role.HERO
    if row.role is Role.HERO and usual in (Role.LEADER, Role.HIRED):
        stated.append(usual)
    return min(stated if row.role else (*stated, usual, row.section or usual), key=_PRECEDENCE.index)


def _without(traits: Sequence[str], denied: Collection[str], lists: GameData) -> Iterator[str]:
    """A type's traits, less those that the roster denies him. One that brings such a trait gives way to its parts."""
    for trait in traits:
        if not {*lists.implied([trait])} & {*denied}:
            yield trait
        elif trait not in denied:
            yield from _without(lists.implies[trait], denied, lists)


def _unleashed(entry: Entry, lists: GameData, notes: list[str]) -> tuple[Entry, list[Entry]]:
    """rout.count: the warrior, and the animals that were bought as his gear and are models of their own."""
    bought = [item for item in entry.gear if lists.gear.get(item, {}).get("kind") == "animal"]
    animals = [lists.profile(lists.gear[item]["profile"]) for item in bought]
    notes += [f"{entry.name}: the {animal.name} among the gear is a model of its own." for animal in animals]
    return replace(entry, gear=tuple(item for item in entry.gear if item not in bought)), animals


def _with_the_unkept(entries: list[Entry], away: list[bool], lists: GameData, notes: list[str]) -> list[bool]:
    """beasts.kept: who is absent, with the beasts whose keeper is."""
    present = {entry.profile for entry, gone in zip(entries, away, strict=True) if not gone}
    unkept = {beast: keeper for beast, keeper in lists.kept_by.items() if beast in present and keeper not in present}
    for beast, keeper in unkept.items():
        beast, keeper = (lists.profiles.listed[key].name for key in (beast, keeper))
        notes.append(f"Each {beast} is absent, as none is fielded without a {keeper}.")
    return [gone or entry.profile in unkept for entry, gone in zip(entries, away, strict=True)]


def _gaps(entries: list[Entry], game: Game) -> list[str]:
    """What morale needs, and the roster does not give."""
    gaps = without_morale(entries, game)
    if entries[1:] and not any(entry.profile or entry.role is Role.HERO for entry in entries):
        gaps.append("Nobody is marked as a Hero. To mark them, add a Role column, or write Hero among their rules.")
    return gaps


def _faction(text: str, called: str, stated: bool, rows: list[Row], lists: GameData, notes: list[str]) -> str | None:
    """By its stated type; or else by its warriors, whose province its name may give."""
    is_type = cache(lists.find_type)
    types = [row.kind or stem(row.name) for row in rows if row.kind or row.profile or is_type(stem(row.name))]
    # One name among many may only happen to be a type, and a Lord with his Guards need be no Tomb Lord.
    telling = (types[1:] or len(types) == len(rows)) and any(kinds.listed(name, lists) for name in dict.fromkeys(types))
    fielding = kinds.faction_fielding(types, lists) if telling or any(row.kind for row in rows) else None
    named = kinds.faction_in(text, lists) if stated else None if fielding else kinds.named_faction(text, lists)
    if named and fielding and kinds.is_mistaken(text, named, types, lists):
        named = None
    faction = named or fielding or kinds.faction_hinted(f"{text} {called}", types, lists)
    if not stated and faction and (hinted := kinds.faction_in(f"{text} {called}", lists)) in lists.kindred(faction):
        faction = hinted
    if faction is None:
        if lists.factions and (stated or any(row.kind for row in rows)):
            notes.append("The warband's type is not one in the lists, so no rules of a whole warband apply.")
        return None
    chosen = lists.factions[faction]
    if not named:
        notes.append(f"The warband's type is taken to be {chosen.name}, from its warriors.")
    kin = [other.name for other in lists.kindred(faction).values()]
    if chosen.profiles and kin[0] == chosen.name and kin[1:]:
        notes.append(f"No province is given. These warband types have rules of their own: {', '.join(kin[1:])}.")
    return faction
