"""How a battle ends: the score at the markers, the verdict, and what a withdrawal would come to."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wavering.engine.table import Table
from wavering.games.wyrdcry.length import another_round
from wavering.games.wyrdcry.objectives import CONTROL_REACH, strengths
from wavering.games.wyrdcry.one.options import OneBattle
from wavering.games.wyrdcry.one.scenarios import Points, Victory, at_best, named, points, tally, tokens_of
from wavering.games.wyrdcry.withdrawal import GIVES_UP
from wavering.kit.endings import ENDED
from wavering.kit.guide import Prospect
from wavering.kit.scoring import defender
from wavering.model.battle import Fighter, Warband
from wavering.model.facts import Change, Fact, Finding, Gains, Loses, WarbandGains, Wins
from wavering.model.scenario import most_points
from wavering.model.words import listing

HERO_COUNTS = 2
_RESTS_ON = ("open.withdraw",)
_Endings = list[tuple[int, str | None]]  # who wins once the side that is left has gained so many; none if several are


def mark_holders(victory: Victory | None, markers: Sequence[str], battle: OneBattle, table: Table) -> Iterator[Fact]:
    """Where the markers can be measured to, they keep the score."""
    if not victory or victory.counts != "marker" or not markers:
        return
    changes: list[Change] = [Loses(fighter.name, "holds-marker") for fighter in battle.marked("holds-marker")]
    for marker in markers if victory.of > 1 else _vault(battle, markers):
        near = [f for side in battle.in_order() for f in table.tape.at_marker(marker, side, CONTROL_REACH)]
        holder = most_points(strengths(near, HERO_COUNTS))
        changes += [Gains(fighter.name, "holds-marker") for fighter in near if fighter.warband.name == holder][:1]
    yield Fact("objective.control", changes=tuple(changes))


def _vault(battle: OneBattle, markers: Sequence[str]) -> Sequence[str]:
    """scenario.vault: once it is found, the other markers are removed."""
    found = {mark.source for f in battle.marked("found-vault") for mark in f.marks if mark.condition == "found-vault"}
    return [marker for marker in markers if marker in found or len(markers) == 1]


def _outcome(winner: str | None) -> str:
    return f"{winner} wins" if winner else "it is a draw"


def _decided(victory: Victory, battle: OneBattle, now: Points, ended: str) -> Fact:
    """`ended` says why the battle is over, if a result is to say so."""
    winner = victory.winner(now)
    says = f"{victory.title} ({tally(victory, battle, now)}): {_outcome(winner)}."
    findings = (Finding(ENDED, ended),) if ended == "time" or not winner else ()
    return Fact(victory.rule, says, changes=(Wins(winner),) if winner else (), findings=findings)


def _settled(victory: Victory, battle: OneBattle, now: Points, present: Sequence[Warband]) -> bool:
    """withdraw.play-on: a side that is left alone plays on while that could change the result."""
    if victory.counts == "nerve":
        return sum(now.values()) < min(2, len(now))
    if present[1:]:
        return False
    return all(victory.winner(at_best(victory, battle, alone, now)) == victory.winner(now) for alone in present)


def verdict(victory: Victory | None, battle: OneBattle, _: Table | None = None) -> Iterator[Fact]:
    """scenario.reckoning: a side that is wavering as a round ends flees. Other scenarios end early only unopposed."""
    present = [warband for warband in battle.warbands if warband.on_table]
    if battle.winner or len(battle.warbands) < 2:
        return
    if battle.options.withdrawing_loses and len(present) == 1:
        says = f"{present[0]} has the table to itself, and wins."
        yield Fact("withdraw.allowed", says, changes=(Wins(present[0].name),), rests_on=_RESTS_ON)
    elif victory and _settled(victory, battle, now := points(victory, battle), present):
        if victory.counts == "nerve" and (winner := victory.winner(now)):
            for loser in (warband for warband in present if warband.name != winner):
                yield Fact(victory.rule, f"{loser} flees.", changes=(WarbandGains(loser.name, "withdrawn"),))
        yield _decided(victory, battle, now, "draw")
    elif not present:
        says = "Nobody is left on the table, so the battle is over, and the scenario says who wins."
        yield Fact("withdraw.play-on", says, rests_on=_RESTS_ON, findings=(Finding(ENDED, "time"),))
    elif len(present) == 1 and battle.round < battle.scenario.rounds:
        says = f"{present[0]} has the table to itself, and may play the remaining rounds for the scenario."
        yield Fact("withdraw.play-on", says, rests_on=_RESTS_ON)


def play_on(victory: Victory | None, battle: OneBattle, table: Table) -> Iterator[Fact]:
    """round.length: after the last round the scenario decides. If none is named, that is left to the players."""
    present = [warband for warband in battle.warbands if warband.on_table]
    if battle.winner or not present or (victory and _settled(victory, battle, points(victory, battle), present)):
        return
    if not (yield from another_round(battle, table)) and victory:
        yield _decided(victory, battle, points(victory, battle), "time")


def carriers(warband: Warband) -> list[Fighter]:
    return [fighter for fighter in warband.on_table if tokens_of(fighter)]


def forfeits(battle: OneBattle, warband: Warband) -> str:
    """What withdrawing would cost the warband, as the score stands."""
    return cost(named(battle), battle, warband)


def cost(victory: Victory | None, battle: OneBattle, warband: Warband) -> str:
    if battle.options.withdrawing_loses:
        return GIVES_UP
    if not victory:
        return "No scenario is named, so the players say who wins. Name one, and this says what withdrawing would cost."
    now = points(victory, battle)
    lead = f"{victory.title} ({tally(victory, battle, now)}). Withdrawing gives up "
    lead += f"{victory.costs[warband is not defender(battle)]}."
    cases = [(case, _in_full(victory, battle, warband, endings)) for case, endings in _cases(victory, battle, warband)]
    return " ".join((lead, *(f"If {case}, {then}." if case else f"Then {then}." for case, then in cases)))


def prospects(battle: OneBattle, warband: Warband) -> list[Prospect]:
    """The cases of `cost`, in a word each."""
    if not (victory := named(battle)) or battle.options.withdrawing_loses:
        return []

    def briefly(case: str, endings: _Endings) -> Prospect:
        results = [(more, {warband.name: "wins", None: "draws"}.get(winner, "loses")) for more, winner in endings]
        turns = (f"{result} if the foe gets {_gain(victory, more)}" for more, result in results[1:])
        return Prospect(case, results[0][1], tuple(turns))

    return [briefly(case, endings) for case, endings in _cases(victory, battle, warband) if endings]


def _cases(victory: Victory, battle: OneBattle, warband: Warband) -> list[tuple[str, _Endings]]:
    now = points(victory, battle)
    after = {**now, warband.name: 0} if victory.counts in ("marker", "nerve") else now
    carried = now[warband.name] if victory.counts == "token" else 0
    drops = groupby(
        range(carried + 1),
        lambda dropped: _endings(victory, battle, warband, {**after, warband.name: after[warband.name] - dropped}),
    )
    cases = [(list(dropped), endings) for endings, dropped in drops]
    return [(f"it drops {_so_many(dropped, carried)}" if cases[1:] else "", endings) for dropped, endings in cases]


def _so_many(dropped: Sequence[int], carried: int) -> str:
    return listing(("none" if not n else "all" if n == carried else str(n) for n in dropped), "or")


def _staying(battle: OneBattle, leaver: Warband) -> list[Warband]:
    return [warband for warband in battle.warbands if warband is not leaver and warband.on_table]


def _endings(victory: Victory, battle: OneBattle, leaver: Warband, now: Points) -> _Endings:
    """round.length: after the last round nobody plays on, but a marker falls at once to whoever is left beside it."""
    present = _staying(battle, leaver)
    if _settled(victory, battle, now, present) or (battle.round >= victory.rounds and victory.counts != "marker"):
        return [(0, victory.winner(now))]
    if len(present) != 1:
        return []
    alone = present[0]
    gains = range(at_best(victory, battle, alone, now)[alone.name] - now[alone.name] + 1)
    results = groupby(gains, lambda more: victory.winner({**now, alone.name: now[alone.name] + more}))
    return [(next(more), winner) for winner, more in results]


def _in_full(victory: Victory, battle: OneBattle, leaver: Warband, endings: _Endings) -> str:
    if not endings:
        return "the others play on"
    (_, as_it_is), *turns = endings
    if not turns:
        return _outcome(as_it_is)
    to_play = victory.rounds - battle.round
    how = "is left holding" if to_play < 1 else "has a fifth round and gets" if to_play == 1 else "plays on and gets"
    changes = (f"{_gain(victory, more)}, when {_outcome(winner)}" for more, winner in turns)
    return f"{_outcome(as_it_is)}, unless {_staying(battle, leaver)[0]} {how} {', or '.join(changes)}"


def _gain(victory: Victory, more: int) -> str:
    return "the vault" if victory.of == 1 else f"{more} more {victory.counts}{'s' * (more > 1)}"
