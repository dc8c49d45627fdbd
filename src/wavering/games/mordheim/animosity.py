"""Animosity: greenskin henchmen fall out among themselves."""

from collections.abc import Iterator
from math import inf

from wavering.engine.table import Check, Table
from wavering.engine.tape import Tape
from wavering.games.mordheim.engagement import CONTACT, charge_range
from wavering.games.mordheim.frenzy import frenzied, in_charge_range
from wavering.games.mordheim.gear import LISTS, carried
from wavering.games.mordheim.options import MordheimBattle
from wavering.model.battle import Fighter
from wavering.model.dice import Die, d6
from wavering.model.facts import Fact, Gains
from wavering.model.roster import Role
from wavering.model.words import listing

_RULE = "animosity"
_OUTCOME = Die(6, lambda face: {1: "infighting", 6: "rushing"}.get(face, "idle"))


def quarrelsome(fighter: Fighter) -> bool:
    return fighter.suffers("animosity") is not None and not fighter.warband.left


def check_animosity(name: str, battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    fighter = battle.fighters[name]
    if not quarrelsome(fighter):
        return
    if table.tape.any_near(name, list(battle.foes(fighter)), CONTACT):
        yield Fact(_RULE, f"{fighter.subject} is in close combat, and does not roll for animosity.")
        return
    if cowed := fighter.ignores("animosity"):
        yield Fact(_RULE, f"{fighter.subject} is near a {cowed.words or cowed}, and does not roll for animosity.")
        return
    roll = table.roll(d6(2), 1, f"{fighter}'s animosity")
    says = f"{fighter.subject} rolls for animosity, and behaves on a 2+."
    yield Fact(_RULE, says, f"Rolled {roll}: {'behaves' if roll.outcomes[0] else 'takes offence'}.")
    if not roll.outcomes[0]:
        yield _offended(battle, table, fighter)


def ask_animosity(battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    """The same for people, who roll the whole mob's dice at once and say whose showed a 1."""
    mob = [fighter for fighter in battle.active.on_table if quarrelsome(fighter)]
    cowing = {
        str(c.effect.words or c.effect) for f in mob for c in battle.effects.reaching(f, _RULE) if c.effect.within
    }
    free = f"is unengaged, has no {listing(sorted(cowing), 'or')} within 6 inches" if cowing else "is unengaged"
    behaves, words = Fact(_RULE), f"{free}, and rolled a 1 on a D6 for animosity"
    checks = [Check(f, words, Fact(_RULE, f"{f.subject} takes offence."), behaves, lambda _: behaves) for f in mob]
    for check, fact in zip(checks, list(table.check(checks)), strict=True):
        yield fact
        if fact is check.if_so:
            yield _offended(battle, table, check.fighter)


def _offended(battle: MordheimBattle, table: Table, fighter: Fighter) -> Fact:
    if fighter.counts_as("squabble"):
        return _squabble(fighter)
    roll = table.roll_for(fighter, _OUTCOME, f"what {fighter} does about it")
    outcome = roll.outcomes[0]
    if not fighter.standing or fighter.has("fleeing") or fighter.has("idle"):
        return Fact(_RULE, then=f"Rolled {roll}: {fighter} is in no state to act on it.")
    if frenzied(fighter) and in_charge_range(table.tape, fighter):
        return Fact("frenzy", then=f"Rolled {roll}: {fighter} is frenzied and in charge range, and ignores it.")
    deed = _quarrel(battle, table.tape, fighter) if outcome == "infighting" else ""
    if outcome == "infighting" and not deed:
        outcome = "idle"
    words = {
        "idle": "squabbles, and can only defend this turn",
        "infighting": f"{deed}, but only squabbles if that cannot be done or an Orc Hero is the nearest friend",
        "rushing": LISTS.conditions["rushing"].effect,
    }[outcome]
    changes = () if fighter.has(outcome) else (Gains(fighter.name, outcome, _RULE),)
    return Fact(_RULE, then=f"Rolled {roll}: {fighter} {words}.", changes=changes)


def _squabble(fighter: Fighter) -> Fact:
    """animosity: a Night Goblin has no second roll."""
    if not fighter.standing or fighter.has("fleeing") or fighter.has("idle"):
        return Fact(_RULE, then=f"{fighter.subject} is in no state to act on it.")
    then = f"{fighter.subject} squabbles, and can only defend this turn."
    return Fact(_RULE, then=then, changes=(Gains(fighter.name, "idle", _RULE),), rests_on=("open.squabble",))


def _victims(fighter: Fighter) -> list[Fighter]:
    friends = (friend for friend in fighter.battle.friends(fighter) if not friend.out)
    return [friend for friend in friends if friend.role is Role.HIRED or (quarrelsome(friend) and not friend.is_hero)]


def turns_on(fighter: Fighter) -> list[Fighter]:
    """animosity: one who picks a fight attacks a friend, who may strike back."""
    if fighter.has("infighting"):
        return _victims(fighter)
    return [f for f in fighter.battle.friends(fighter) if f.has("infighting") and fighter in _victims(f)]


def _quarrel(battle: MordheimBattle, tape: Tape, fighter: Fighter) -> str:
    """animosity: he charges a greenskin henchman or Hired Sword, or else shoots one. A Goblin never charges an Orc.

    There are no words if what is known rules out both, or if an Orc Hero is nearest.
    """
    friends = [friend for friend in battle.friends(fighter) if not friend.out]
    gaps = {friend: gap for friend in friends if (gap := tape.gap(fighter.name, friend.name)) is not None}
    if gaps and len(gaps) == len(friends) and min(gaps.values()) < inf:
        nearest = min(gaps, key=gaps.__getitem__)
        if nearest.is_hero and nearest.counts_as("orc"):
            return ""
    victims = _victims(fighter)
    goblin, reach = fighter.counts_as("goblin"), charge_range(fighter) if "m" in fighter.stats else inf
    # A distance that the players left out of their list rules nobody out.
    near = [victim for victim in victims if not reach < gaps.get(victim, inf) < inf]
    deeds = []
    if any(not (goblin and victim.counts_as("orc")) for victim in near):
        deeds.append(f"charges the nearest {'Goblin' if goblin else 'greenskin'} henchman or Hired Sword")
    if victims and carried(fighter, "ranged"):
        deeds.append("shoots the nearest greenskin henchman or Hired Sword")
    return ", or else ".join(deeds)
