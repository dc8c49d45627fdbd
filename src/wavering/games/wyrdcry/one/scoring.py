"""The six scenarios as the board shows them. A D6 picks one."""

from functools import partial

from wavering.games.wyrdcry.objectives import can_carry
from wavering.games.wyrdcry.one.morale import losses
from wavering.games.wyrdcry.one.options import OneBattle
from wavering.games.wyrdcry.one.scenarios import ENOUGH, SCENARIOS, SEARCH, Victory, points, score
from wavering.kit.scoring import Scoring, Scorings, Verdict, as_it_stands
from wavering.model.words import listing

# How each is won, and what its score is called.
_WORDS = {
    "occupy": ("Whoever holds more of the 5 markers at the end wins.", "Markers held"),
    "escape": ("The defender wins if 3 of its 5 tokens leave by the escape route.", "Tokens out"),
    "defend": ("The attacker wins if it carries 3 of the 5 tokens at the end.", "Tokens carried"),
    "hunt": ("Whoever carries more of the 5 tokens at the end wins.", "Tokens carried"),
    "vault": (
        "A search finds the vault on a 6+, with +1 for each marker searched 3 times. Whoever holds it at the end wins.",
        "Holds the vault",
    ),
    "reckoning": ("A warband that is wavering as a round ends flees, and loses.", ""),
}


def _judge(victory: Victory, _: Scoring, battle: OneBattle) -> Verdict:
    now = points(victory, battle)
    if victory.counts == "nerve":  # the round cannot end before its losses are counted
        now |= {warband.name: 0 for warband in battle.warbands if losses(battle, warband).heavy}
    verdict = as_it_stands(victory.winner(now))
    if leaving := battle.marked("leaving"):
        return verdict._replace(words=f"{verdict.words} But {listing(leaving)} may yet drop a token.")
    return verdict


def _scoring(roll: int, victory: Victory) -> Scoring:
    (aim, counts), carried = _WORDS[victory.name], "token" in victory.counts
    return Scoring(
        victory.name,
        victory.title,
        aim,
        (roll,),
        partial(_judge, victory),
        defended=victory.scorers != "both",
        counts=counts,
        unit="token" if carried else "vault" if victory.of == 1 else "marker",
        scorers=victory.scorers,
        most=victory.of,
        needed=ENOUGH * (victory.scorers != "both"),
        mark="wyrdstone" if carried else "holds-marker" if counts else "",
        carried=carried,
        tally=partial(score, victory),
        search=SEARCH if victory.name == "vault" else None,
    )


SCORINGS = Scorings([_scoring(roll, victory) for roll, victory in enumerate(SCENARIOS, 1)], dice=1, carries=can_carry)
