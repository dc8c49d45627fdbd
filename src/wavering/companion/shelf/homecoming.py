"""What a side takes home from a battle."""

from dataclasses import replace

from wavering.companion.aftermath import injured, successions, verdicts
from wavering.companion.entries import known_as, led_by, nameless
from wavering.companion.record.position import Position
from wavering.companion.shelf.merging import merged
from wavering.companion.shelf.warband import Shelved
from wavering.kit.injury_roll import Verdict
from wavering.model.faults import BadInput, Fault
from wavering.model.injured import with_the_laid_up_absent
from wavering.model.roster import Entry, Injury, Roster, untagged


def check_fates(position: Position, side: int) -> None:
    found = verdicts(position)
    for leader in position.rosters[side].leaders:
        if leader.id in found and found[leader.id].asked:
            raise BadInput(Fault("", f"Mark first whether {leader.name} recovered or is dead.", "Roll, or say which."))


def as_given(position: Position, warband: str) -> Roster:
    return _at_home(position, position.given[warband])


def as_fought(position: Position, roster: Roster) -> Roster:
    """As it would go home if nothing had befallen it."""
    return _at_home(position, _without_the_guests(position, roster))


def same_fighters(shelved: Roster, position: Position, warband: str) -> bool:
    """As that side came to the table with. A double has other ids and numbered names, so those do not count."""
    ours, theirs = (
        [replace(entry, id="", name=untagged(entry.name)) for entry in _at_home(position, roster).fighters]
        for roster in (shelved, position.given[warband])
    )
    return ours == theirs


def as_played(position: Position, warband: str) -> Roster:
    """A casualty who is not known to be dead has survived. A successor is named only if the player chose him."""
    (roster,) = (roster for roster in position.rosters if roster.id == warband)
    found, heir, given = verdicts(position), position.aftermath.heirs.get(warband), position.given[warband]
    if position.started:
        mark = position.aftermath.mark
        survivors = {key: _owing(each, mark) if each.asked else each for key, each in found.items() if not each.dead}
        roster = _after_it(position, injured(roster, survivors))
    living = {entry.id: entry for entry in roster.fighters if not (entry.id in found and found[entry.id].dead)}
    dead = {e.id: e for e in (*roster.dead, *given.fighters, *roster.fighters) if e.id not in living}
    left = with_the_laid_up_absent(replace(roster, fighters=tuple(living.values()), dead=tuple(dead.values())))
    chosen = heir and successions(position)[roster.name].leader == position.names.fighter(heir)
    return _at_home(position, led_by(left, heir) if heir and chosen else left)


def _owing(verdict: Verdict, mark: str) -> Verdict:
    """The unfinished roll goes home with him as an injury does, so keeping him again when it is done takes it off."""
    owed = Injury("Unfinished injury roll", id=f"{mark} owed", owed=True)
    if owed in verdict.entry.injuries:  # from another battle of format 1, which had no mark
        return verdict
    return replace(verdict, entry=replace(verdict.entry, injuries=(*verdict.entry.injuries, owed)))


def there_for_the_day(position: Position, roster: Roster) -> list[Entry]:
    """Those who joined at the table, and whom the rules let serve for one battle only."""
    came = {entry.id for entry in position.given[roster.id].fighters}
    return [entry for entry in roster.fighters if position.game.injuries.leaves(entry) and entry.id not in came]


def _without_the_guests(position: Position, roster: Roster) -> Roster:
    gone = {entry.id for entry in there_for_the_day(position, roster)}
    return replace(roster, fighters=tuple(entry for entry in roster.fighters if entry.id not in gone))


def _after_it(position: Position, roster: Roster) -> Roster:
    """The absent have missed their battle, and whoever was hired at the table for just this one has gone."""

    def rested(entry: Entry) -> Entry:
        injuries = (replace(each, served=each.served + 1) if each.to_miss else each for each in entry.injuries)
        return replace(entry, injuries=tuple(injuries)) if entry.name in roster.absent else entry

    return replace(roster, fighters=tuple(map(rested, _without_the_guests(position, roster).fighters)), absent=())


def _at_home(position: Position, roster: Roster) -> Roster:
    """Without what belongs to the table: the club's effects, and the numbers that told it from its opponent."""
    clubs_own = {effect.name for effect in position.effects}
    names = {entry.name for entry in roster.fighters}

    def plainly(entry: Entry) -> Entry:
        plain = untagged(entry.name)
        traits = tuple(trait for trait in entry.traits if trait not in clubs_own)
        return replace(entry, name=entry.name if plain in names else plain, traits=traits)

    fighters, dead = (tuple(map(plainly, entries)) for entries in (roster.fighters, roster.dead))
    absent = tuple(plainly(entry).name for entry in roster.fighters if entry.name in roster.absent)
    return replace(roster, fighters=fighters, dead=dead, absent=absent)


def hired_here_too(shelved: Shelved, base: Roster, played: Roster) -> dict[str, str]:
    """The shelf's id for each who joined at the table, and has the name of one who joined on the shelf."""
    ours, theirs = (
        {entry.name: entry.id for entry in entries if not nameless(entry, shelved.game.lists)}
        for entries in (shelved.roster.fighters, (*played.dead, *played.fighters))
    )
    fielded = {entry.id for entry in (*base.fighters, *base.dead)}
    return {key: ours[name] for name, key in theirs.items() if name in ours and fielded.isdisjoint((key, ours[name]))}


def brought_home(shelved: Shelved, base: Roster, played: Roster, ids: dict[str, str]) -> Shelved:
    """With all that the battle has changed since `base`. `ids` are the shelf's, where the battle's differ."""
    base, played = known_as(base, ids), known_as(played, ids)
    led, settled = {entry.id for entry in base.leaders}, shelved.settled()
    result = merged(settled if {entry.id for entry in settled.roster.leaders} == led else shelved, base, played)
    # A second keeping may name another successor, or find that the leader lives after all.
    named = {entry.id for entry in played.leaders} - led if len(played.leaders) == 1 else set()
    heir = next((entry.name for entry in result.roster.fighters if entry.id in named), None)
    return result.led_by(heir) if heir else result
