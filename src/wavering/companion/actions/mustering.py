"""Actions that say which warbands play."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from wavering.catalogue import game_for
from wavering.companion.actions.context import Action, Context, its_side, nothing, refuse
from wavering.companion.entries import given_roster, in_province, renamed, unused, without_note
from wavering.companion.record.edits import RosterEdit, edit_between
from wavering.companion.record.events import Event, Source
from wavering.companion.record.ids import identified, new_id
from wavering.companion.record.position import MOST_SIDES
from wavering.companion.treating import answered, forgotten, recalled
from wavering.kit.game import Game
from wavering.kit.warband_lists import used_by
from wavering.model.game_data import Stat
from wavering.model.keepers import with_beasts_following
from wavering.model.roster import MOST_FIGHTERS, Entry, Role, Roster, check_size
from wavering.rosters.reader import is_ours, parse_roster

_MODELS = Stat("the number of models", 1, MOST_FIGHTERS // 2)
_LONGEST_PASTE = 50_000  # of those that are kept to be mended


def empty_sides(game: Game) -> Event:
    rosters = [_blank(game, side) for side in range(2)]
    edits = tuple(filter(None, (edit_between(None, roster) for roster in rosters)))
    return Event(f"A new battle of {game.title}", sides=tuple(r.id for r in rosters), edits=edits, id=new_id())


def _blank(game: Game, side: int) -> Roster:
    return Roster(game.name, f"Side {side + 1}", (), id=new_id())


def names_taken(do: Context, but: int | None = None) -> set[str]:
    return {e.name for side, roster in enumerate(do.position.rosters) if side != but for e in roster.fighters}


def editing(do: Context, rosters: Sequence[Roster], title: str, anew: str = "") -> Event:
    """The event that makes these the rosters. `anew` is the id of one that has just come to the table."""
    do.form.finish()
    check_size(sum(len(roster.fighters) for roster in rosters))
    if do.position.started and not all(roster.fielded for roster in rosters):
        refuse("A side cannot be emptied in mid-battle.")
    old, sides = {roster.id: roster for roster in do.position.rosters}, tuple(roster.id for roster in rosters)
    edits = (edit_between(None if roster.id == anew else old.get(roster.id), roster) for roster in rosters)
    return Event(title, sides=None if sides == tuple(old) else sides, edits=tuple(filter(None, edits)))


def with_side(do: Context, side: int, roster: Roster) -> list[Roster]:
    return [roster if n == side else other for n, other in enumerate(do.position.rosters)]


def changed(do: Context, side: int, roster: Roster, title: str) -> Event:
    if not do.position.started:
        roster = with_beasts_following(roster, do.game.lists, do.position.rosters[side])
    return editing(do, with_side(do, side, roster), title)


def lacks(game: Game, roster: Roster) -> bool:
    """Whether the roster uses something of a club's lists that this game is not played with."""
    return bool(used_by(roster, roster.club_lists) - used_by(roster, game.club_lists))


def born_with(do: Context, roster: Roster, entry: Entry) -> list[str]:
    """The club's effects that come with the fighter's type. The shelf does not keep them."""
    clubs_own, lists = do.game.club_lists.get("traits", ()), do.game.lists
    if not clubs_own or not entry.profile or entry.profile not in lists.profiles:
        return []
    return [trait for trait in lists.profile(entry.profile, roster.faction).traits if trait in clubs_own]


def bearing(entry: Entry, traits: Iterable[str]) -> Entry:
    return replace(entry, traits=(*entry.traits, *dict.fromkeys(t for t in traits if t not in entry.traits)))


def fielding(do: Context, side: int, roster: Roster) -> Event:
    """Put a whole roster on one side, telling its names from the other side's."""
    if do.position.started:
        refuse("The battle has started.", "Add or change fighters one at a time.")
    if lacks(do.game, roster):
        refuse(f"{roster.name} is built from a club's own lists.", "Pick that club's rules for this battle first.")
    others = [other for n, other in enumerate(do.position.rosters) if n != side]
    ids = {key for other in others for key in (other.id, *(entry.id for entry in other.fighters))}
    double = not ids.isdisjoint((roster.id, *(entry.id for entry in roster.fighters)))
    roster, taken, fighters = identified(roster, afresh=double), names_taken(do, but=side), []
    clubs_own = {effect.name for effect in do.position.effects}
    borne = {e.name: [trait for trait in e.traits if trait in clubs_own] for e in do.position.rosters[side].fighters}
    for entry in roster.fighters:  # whoever bore one of the club's effects still does, in a mended roster
        name = unused(entry.name, taken, "{} ({})")
        fighters.append(bearing(replace(entry, name=name), (*borne.get(name, ()), *born_with(do, roster, entry))))
        taken.add(fighters[-1].name)
    name = unused(roster.name, {other.name for other in others})
    absent = tuple(new.name for old, new in zip(roster.fighters, fighters, strict=True) if old.name in roster.absent)
    source = roster.source_id if name == roster.name else ""  # a double is not the same warband
    roster = replace(roster, name=name, fighters=tuple(fighters), absent=absent, source_id=source)
    event = editing(do, with_side(do, side, roster), f"Side {side + 1} is {name}", anew=roster.id)
    # The roster is kept as it came, and the answers follow, so that the shelf still knows its file.
    return replace(event, edits=(*event.edits, *filter(None, [edit_between(roster, remembering(do, roster))])))


def remembering(do: Context, roster: Roster) -> Roster:
    """With its unknowns treated as has been said before, at this table or by this player."""
    return recalled(roster, chain(do.position.rosters, do.earlier))


def upload(do: Context) -> Event:
    content, pasted = given_roster(do.form), "pasted" in do.form and "file" not in do.form
    roster = do.game.made_safe(parse_roster(content, do.game.name, do.form.text("which")))
    # Whatever id a file gives it, it is not the shelved warband until the player has said so.
    event = fielding(do, do.side(), replace(roster, id=""))
    text = content.decode() if pasted and len(content) <= _LONGEST_PASTE else ""
    return replace(event, source=Source(text, is_ours(content)))


def from_shelf(do: Context) -> Event:
    key = do.form.text("warband")
    return replace(fielding(do, do.side(), do.shelf(key)), source=Source(shelf=key))


def handed(do: Context) -> Event:
    """A warband that came in a link, which is as one of our own files."""
    if not isinstance(roster := do.handed, Roster) or not do.game.is_edition_of(game_for(roster)):
        refuse(f"That is not a warband for {do.game.title}.")
    return replace(fielding(do, do.side(), replace(roster, game=do.game.name, id="")), source=Source(own=True))


def more_sides(do: Context) -> Event:
    rosters = do.position.rosters
    if do.position.started or not do.game.turn.alternates or len(rosters) >= MOST_SIDES:
        refuse("No more warbands can join this battle.")
    blank = replace(_blank(do.game, len(rosters)), name=unused(f"Side {len(rosters) + 1}", {r.name for r in rosters}))
    return editing(do, (*rosters, blank), "Another warband joins")


def fewer_sides(do: Context) -> Event:
    side, rosters = do.side(), do.position.rosters
    if do.position.started or len(rosters) <= 2:
        refuse("This side has to stay.")
    return editing(do, rosters[:side] + rosters[side + 1 :], f"{rosters[side].name} is not playing")


def sketch(do: Context) -> Event:
    side, key = do.side(), do.game.morale_stat.key
    stat = do.game.lists.stats[key]
    models, number = (
        do.number("models", _MODELS),
        do.number("leader", replace(stat, label=f"the leader's {stat.label}")),
    )
    name, others = do.form.text("name") or f"Side {side + 1}", do.form.number("others", stat)
    tag = unused("Fighter 1", names_taken(do, but=side), "{} ({})").removeprefix("Fighter 1")  # so they stay one group
    rest = (Entry(f"Fighter {n}{tag}", stats={key: others} if others else {}) for n in range(1, models))
    fighters = (Entry("Leader", Role.LEADER, stats={key: number}), *rest)
    return fielding(do, side, Roster(do.game.name, name, fighters, sketch=True))


def clear(do: Context) -> Event:
    side = do.side()
    return fielding(do, side, replace(_blank(do.game, side), treated=do.position.rosters[side].treated))


def faction(do: Context) -> Event:
    """Pick a list, or another province of the same one."""
    side, lists = do.side(), do.game.lists
    key, roster = do.needed(do.form.one_of("faction", lists.factions), "a faction"), do.position.rosters[side]
    chosen, updated = lists.factions[key], in_province(roster, lists, key)
    if roster.fighters or not roster.name.startswith("Side "):
        rosters = with_side(do, side, updated)
        if roster.faction and roster.name == lists.factions[roster.faction].name != chosen.name:  # it has no other name
            name = unused(chosen.name, [other.name for other in rosters])
            rosters = renamed(with_side(do, side, replace(updated, name=name)), roster.name, name)
        return editing(do, rosters, f"{roster.name} plays as {chosen.name}")
    event = fielding(do, side, replace(updated, name=chosen.name))
    return _with_its_leader(do, side, event) if "led" in do.form else event


def _with_its_leader(do: Context, side: int, event: Event) -> Event:
    """Every warband has one, so he costs no tap. He joins afterwards, as the roster came from no file."""
    roster = do.position.after(event).rosters[side]
    types = (
        do.game.lists.profile(key, roster.faction) for key in do.game.lists.factions[roster.faction or ""].profiles
    )
    leaders = [entry for entry in types if entry.role is Role.LEADER]
    if len(leaders) != 1:
        return event
    leader = replace(leaders[0], name=unused(leaders[0].name, names_taken(do)), id=new_id())
    return replace(event, edits=(*event.edits, RosterEdit(roster.id, put=(leader,))))


def treat(do: Context) -> Event:
    """One answer serves for every side that has the same unknown."""
    side = do.side()
    roster, title = answered(do.form, do.position.rosters[side])
    return editing(do, [recalled(each, [roster]) for each in with_side(do, side, roster)], title)


def forget(do: Context) -> Event:
    key = do.form.text("unknown", 2000)
    rosters = [forgotten(do.form, each)[0] if key in each.treated else each for each in do.position.rosters]
    return editing(do, rosters, forgotten(do.form, rosters[do.side()])[1])


def put_away(do: Context) -> Event:
    side = do.side()
    return changed(do, side, *without_note(do.form, do.position.rosters[side]))


def settings(do: Context) -> Event:
    """A warband's name, and the numbers that its list sets."""
    side, known, form = do.side(), do.game.lists.settings, do.entered()
    roster, name = do.position.rosters[side], form.text("name")
    values = {key: n for key, stat in known.items() if (n := form.number(key, stat)) is not None}
    said = [f"{known[key].label.lower()} {value}" for key, value in values.items()]
    rosters = with_side(do, side, replace(roster, settings={**roster.settings, **values}))
    if name and name != roster.name:
        if any(other.name == name for other in rosters):
            refuse(f"There is a {name} already.", "Pick another name.")
        rosters = renamed(rosters, roster.name, name)
        rosters[side] = replace(rosters[side], name=name)
        said.append(f"now called {name}")
    return editing(do, rosters, f"{roster.name}: {', '.join(said) or 'no change'}")


ACTIONS = {
    "upload": Action(upload, its_side),
    "from_shelf": Action(from_shelf, its_side),
    "handed": Action(handed),
    "sketch": Action(sketch, its_side),
    "clear": Action(clear, its_side),
    "faction": Action(faction, its_side),
    "treat": Action(treat, nothing),
    "forget": Action(forget, nothing),
    "put_away": Action(put_away, nothing),
    "settings": Action(settings, nothing),
    "more_sides": Action(more_sides),
    "fewer_sides": Action(fewer_sides),
}
