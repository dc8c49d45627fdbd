"""Rosters and their entries from the companion's forms, for a battle's sides and for the shelf alike."""

import re
from base64 import b64decode
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import count, islice

from wavering.companion.groups import (
    armed,
    group_of,
    last_group_of_type,
    more_like,
    name_for_another,
    resized,
    with_group,
)
from wavering.companion.record.ids import new_id
from wavering.companion.short_types import type_meant
from wavering.companion.unanswered import answer_in
from wavering.kit.game import Game
from wavering.model.effects import Effect
from wavering.model.faults import BadInput, Fault
from wavering.model.game_data import GameData, Stat
from wavering.model.roster import LONGEST_NAME, Entry, Role, Roster, stem, untagged
from wavering.model.words import listing, slug
from wavering.reading import files
from wavering.reading.form import Form
from wavering.rosters.open_notes import open_notes
from wavering.rosters.phrases import Grants
from wavering.rosters.retyping import retyped, type_of
from wavering.rosters.unknowns import notes_but_on
from wavering.situations.club_rules import may_be_rules

_COUNT = Stat("how many", 1, 30)
_SIZE = replace(_COUNT, least=0)
_TIMES = Stat("how many", 0, 2)


def unused(name: str, taken: Collection[str], pattern: str = "{} {}") -> str:
    base, _, last = name.rpartition(" ")
    if not (pattern == "{} {}" and base and last.isdecimal()):  # after "Watch 2" comes "Watch 3"
        base, last = name, "1"
    numbered = (pattern.format(base, number) for number in count(int(last) + 1))
    return name if name not in taken else next(each for each in numbered if each not in taken)


def nameless(entry: Entry, lists: GameData) -> bool:
    """Whether his name is only that of his type or his group, and so could be another's."""
    return entry.name != stem(entry.name) or entry.name in lists.common_nouns


def named_apart(entries: Iterable[Entry], joining: Roster | None = None) -> list[Entry]:
    """Each with a name of his own. A dead henchman's number is not given out again."""
    listed = list(entries)
    taken = {e.name for e in joining.fighters} if joining else set()
    taken |= {e.name for e in joining.dead if e.name != stem(e.name)} if joining else set()
    spoken_for, named = taken | {entry.name for entry in listed}, []
    for entry in listed:
        name = entry.name
        if name in taken:
            name = next(free for n in count(2) if (free := f"{stem(entry.name)} {n}") not in spoken_for)
        named.append(replace(entry, name=name))
        taken.add(name)
        spoken_for.add(name)
    return named


def known_as(roster: Roster, ids: Mapping[str, str]) -> Roster:
    """With other ids for these fighters."""
    fighters, dead = (
        tuple(replace(entry, id=ids.get(entry.id, entry.id)) for entry in entries)
        for entries in (roster.fighters, roster.dead)
    )
    return replace(roster, fighters=fighters, dead=dead)


def uploaded(base64: str) -> bytes:
    try:
        return b64decode(base64)
    except ValueError:
        raise BadInput(Fault("", "The file did not arrive whole.", "Try again.")) from None


def given_file(form: Form) -> bytes:
    """What was uploaded, pasted, or picked from the examples."""
    if example := form.one_of("example", files.examples()):
        content = files.read_bytes(files.examples()[example])
    elif "file" in form:
        content = uploaded(form.text("file", 2 * files.MOST_BYTES))
    else:
        content = str(form.data.get("pasted", "")).encode(errors="replace")  # unstripped: a first cell may be blank
    form.finish()
    return content


def given_roster(form: Form) -> bytes:
    """Our other files are easily picked by mistake, so each is told where it goes."""
    content = given_file(form)
    if re.match(rb'\s*\{\s*"wavering":\s*\d+,\s*"(warbands|battles)"', content):
        raise BadInput(Fault("", "That is a battle or backup, not a roster.", "Import it on the front page."))
    if re.search(rb'^game = "', content, re.MULTILINE) and may_be_rules(content):
        raise BadInput(Fault("", "That is a club's rules, not a roster.", "Add it under Club rules."))
    return content


def led_by(roster: Roster, leader: str) -> Roster:
    """With the fighter of this id as its one leader."""

    def ranked(entry: Entry) -> Entry:
        if entry.id == leader:
            return replace(entry, role=Role.LEADER)
        return replace(entry, role=Role.HERO) if entry.role is Role.LEADER else entry

    notes = tuple(note for note in roster.notes if "leader" not in note.lower())  # the question is answered
    return replace(roster, fighters=tuple(map(ranked, roster.fighters)), notes=notes)


def standing_notes(roster: Roster, game: Game) -> list[str]:
    """Its reader's notes, less the one about missing numbers once they have been given, and those about the dead."""
    stat = game.morale_stat
    given = all(stat.key in entry.stats for entry in roster.fighters)
    notes = (note for note in open_notes(roster) if not (given and note.startswith(f"No {stat.label} is given")))
    return [note for note in notes if _names(note, roster.fighters) or not _names(note, roster.dead)]


def without_note(form: Form, roster: Roster) -> tuple[Roster, str]:
    """Only the player can say that some notes have been seen to. The roster; and that in words."""
    read = slug(form.text("note", files.MOST_BYTES))
    notes = tuple(note for note in roster.notes if slug(note) != read)
    return replace(roster, notes=notes), f"A note on {roster.name} is put away"


def _names(note: str, entries: Iterable[Entry]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(entry.name)}(?!\w)", note) for entry in entries)


def renamed(rosters: Iterable[Roster], old: str, new: str) -> list[Roster]:
    """With a new name wherever one is written: among the hated and the absent, and at the head of a note."""

    def names(listed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in listed)

    def hating(entry: Entry) -> Entry:
        injuries = tuple(replace(injury, hates=names(injury.hates)) for injury in entry.injuries)
        return replace(entry, hates=names(entry.hates), injuries=injuries)

    def noted(note: str) -> str:
        return new + note.removeprefix(old) if note.startswith((f"{old}: ", f"{old} may ", f"{old} has ")) else note

    return [
        replace(r, fighters=tuple(map(hating, r.fighters)), absent=names(r.absent), notes=tuple(map(noted, r.notes)))
        for r in rosters
    ]


def in_faction(entry: Entry, lists: GameData, was: str | None, now: str | None) -> Entry:
    """The fighter as another province fields him. A number that the player has changed is his own, and stays."""
    if entry.profile is None or entry.profile not in lists.profiles:
        return entry
    old, new = lists.profile(entry.profile, was), lists.profile(entry.profile, now)
    stats = {key: new.stats.get(key, n) if old.stats.get(key) == n else n for key, n in entry.stats.items()}
    traits = [trait for trait in entry.traits if trait in new.traits or trait not in old.traits]
    return replace(entry, stats=stats, traits=(*traits, *(t for t in new.traits if t not in (*traits, *old.traits))))


def in_province(roster: Roster, lists: GameData, key: str) -> Roster:
    """The warband as one of another faction. A setting that the player has changed is his own too."""
    usual = {name: stat.default for name, stat in lists.settings.items()}
    usual |= lists.factions[roster.faction].settings if roster.faction else {}
    own = {name: value for name, value in roster.settings.items() if value != usual.get(name)}
    return replace(
        roster,
        faction=key,
        settings={**lists.factions[key].settings, **own},
        fighters=tuple(in_faction(entry, lists, roster.faction, key) for entry in roster.fighters),
        notes=tuple(note for note in roster.notes if "province" not in note),
    )


def edited(form: Form, game: Game, entry: Entry, effects: Iterable[Effect] = ()) -> Entry:
    lists = game.lists

    def phrases(key: str) -> list[str]:
        return [phrase for part in form.text(key, 1000).split(",") if (phrase := part.strip())]

    bought = Grants(lists)  # a mutation or a trait may be typed among the gear
    for phrase in phrases("gear"):
        held = next((item for item in entry.gear if phrase in (item, item.replace("-", " "))), None)
        if held or phrase in lists.gear:
            bought.gear.append(held or phrase)
        else:
            bought.read_gear(phrase)
    known = (*lists.known_traits, *entry.traits, *(effect.name for effect in effects))
    gear = tuple(bought.gear)
    typed = {key: n for key, stat in lists.stats.items() if (n := form.number(key, stat)) is not None}
    traits = tuple(filter(None, (form.known("traits", text, known, "trait") for text in form.texts("traits"))))
    traits += tuple(trait for trait in bought.traits if trait not in traits)
    # A number that he has left alone follows the armour, and the mutations.
    has, had = (lists.altered(game.regear(entry, gear), each) for each in (traits, entry.traits))
    regeared = {key: n + has[key] - had[key] for key, n in game.regear(entry, gear).items()}
    return replace(
        entry,
        name=form.text("name", max(LONGEST_NAME, len(entry.name))) or entry.name,
        role=Role(form.one_of("role", map(str, Role)) or entry.role),
        stats={key: regeared[key] if n == entry.stats.get(key) else n for key, n in typed.items()},
        traits=traits,
        gear=gear,
        hates=(*(lists.find_hated(text) or text for text in phrases("hates")), *bought.hates),
    )


def with_edit(form: Form, roster: Roster, old: Entry, new: Entry) -> Roster:
    """With one fighter changed, or all of his group. A name is one man's either way."""
    group = group_of(roster, old) if "group" in form else [old]
    changes = {e.id: replace(new, name=e.name, id=e.id, source_id=e.source_id) for e in group} | {old.id: new}
    return replace(roster, fighters=tuple(changes.get(entry.id, entry) for entry in roster.fighters))


def with_type(form: Form, game: Game, roster: Roster, entry: Entry, taken: Collection[str]) -> tuple[Roster, str]:
    """With another type, or none, for one fighter or all of his group; and that in words."""
    key, group = form.one_of("profile", game.lists.profiles), group_of(roster, entry) if "group" in form else [entry]
    form.finish()
    was = type_of(entry, game, roster.faction).name
    now = game.lists.profiles.listed[key].name if key else ""
    names, changes = set(taken), dict[str, Entry]()
    for old in group:
        led = any(leader.id != old.id for leader in (*roster.leaders, *changes.values()) if leader.role is Role.LEADER)
        new = retyped(old, key, game, roster.faction, led)
        if now and untagged(stem(old.name)) == was != now:  # his name came with his type too
            names.add(name := unused(old.name.replace(was, now, 1), names))
            new = replace(new, name=name)
        changes[old.id] = new
    fighters = tuple(changes.get(each.id, each) for each in roster.fighters)
    said = f"the type is now {now}" if key else "no type"
    answered = entry.unlisted and all(each.unlisted != entry.unlisted for each in fighters)
    notes = notes_but_on(roster, entry.unlisted) if answered else roster.notes
    return replace(roster, fighters=fighters, notes=notes), f"{listing(each.name for each in group)}: {said}"


def following_names(rosters: Iterable[Roster], old: Roster, new: Roster) -> list[Roster]:
    """With the new names of any whom an edit of that roster has renamed."""
    following = list(rosters)
    for was, now in zip(old.fighters, new.fighters, strict=True):
        following = renamed(following, was.name, now.name) if was.name != now.name else following
    return following


def rearmed(form: Form, game: Game, roster: Roster, entry: Entry) -> tuple[Roster, str]:
    """With his whole group holding so many of an item; and that in words."""
    group, times = group_of(roster, entry), form.number("times", _TIMES) or 0
    item = form.text("item", 1000)
    if item not in entry.gear:
        item = form.known("item", item, game.lists.known_gear, "item") or ""
    form.finish()
    said = f"{listing(e.name for e in group)}: {('no ', '', 'a second ')[times]}{item.replace('-', ' ')}"
    return with_group(roster, group, (armed(game, each, item, times) for each in group)), said


def recounted(form: Form, roster: Roster, entry: Entry, taken: Collection[str]) -> tuple[Roster, str]:
    """With so many in his group; and that in words."""
    size = form.number("count", _SIZE) or 0
    said = f"{stem(entry.name)}: {size or 'none'} on the roster"
    return resized(roster, group_of(roster, entry), size, {*taken, *roster.spent_names}), said


def recruits(
    form: Form, game: Game, roster: Roster, taken: Collection[str], effects: Iterable[Effect] = ()
) -> list[Entry]:
    """New fighters: a type from the lists, or as many as the form describes. A henchman is armed like his group."""
    key = form.one_of("profile", game.lists.profiles)
    entry = game.lists.profile(key, roster.faction) if key else _described(form, game, roster, effects)
    name, many = form.text("name") or entry.name, form.number("count", _COUNT) or 1
    taken = taken if form.text("name") else {*taken, *roster.spent_names}
    if not form.text("name") and key and (group := last_group_of_type(roster, entry)):
        if "apart" not in form:
            return more_like(roster, group[0], many, taken)
        name = name_for_another(entry, roster)
    if many == 1:
        return [replace(entry, name=unused(name, taken), id=new_id())]
    numbered = (each for n in count(1) if (each := f"{name} {n}") not in taken)
    return [replace(entry, name=each, id=new_id()) for each in islice(numbered, many)]


def check_rehiring(form: Form, game: Game) -> None:
    """For a recruit who would take over. Only the player knows of every battle since the leader's death."""
    if game.guide.rehiring:
        answer_in(form, game.guide.rehiring, "in_time", ["Yes"])


def _described(form: Form, game: Game, roster: Roster, effects: Iterable[Effect]) -> Entry:
    """One whom the player types in. A type from the lists, or a name that is one, fills in what is left blank."""
    lists, name, stated = game.lists, form.text("name"), form.text("kind")
    key = type_meant(form, stated or stem(name), roster, lists) if stated or name else None
    kind = lists.profile(key, roster.faction) if key else Entry("Fighter")
    role = Role.HERO if kind.role is Role.LEADER and roster.leaders else kind.role
    own = edited(form, game, Entry(kind.name, role), effects)
    typed = retyped(own, key, game, roster.faction, led=True)
    # The player is asked about a type that is not listed. With no numbers, a name can only be meant as one.
    unlisted = "" if key or not lists.profiles else stated or (_epithet(name, lists) if own.stats else own.name)
    return replace(typed, role=own.role, unlisted=unlisted)


def _epithet(name: str, lists: GameData) -> str:
    """The type that closes a name, as in "Vlad the Vampire" or "Mort (Dreg)". It may be only a nickname."""
    last = re.split(r" the |[(,]", name, flags=re.IGNORECASE)[-1].strip(" )")
    return last if last and lists.find_type(last) else ""
