"""The exact odds of one attack, as the parts of a bar."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from wavering.companion.attacks import Declared
from wavering.kit.options import SCENARIO
from wavering.model.battle import Status
from wavering.referee.answer import SmallPrint
from wavering.referee.fates import fate_odds


class Share(NamedTuple):
    kind: str  # "unharmed", "hurt", or a status
    words: str
    chance: Fraction


class Chances(NamedTuple):
    shares: list[Share]  # the worst for the target first
    damage: dict[int, Fraction]  # by what he loses, in a game where it adds up
    small_print: SmallPrint

    @property
    def mean(self) -> float:
        return float(sum(lost * chance for lost, chance in self.damage.items()))


def chances_of(attack: Declared) -> Chances:
    game, before = attack.position.game, attack.target.state
    fates, small_print = fate_odds(attack.situation(), attack.target.name)
    kinds, damage = defaultdict[str, Fraction](Fraction), defaultdict[int, Fraction](Fraction)
    for state, chance in fates.items():
        hurt = before.status is Status.STANDING and state.damage > before.damage
        kinds[state.status if state.status is not before.status else "hurt" if hurt else "unharmed"] += chance
        damage[state.damage - before.damage] += chance
    words = {str(status): status.words.capitalize() for status in reversed(game.statuses)}
    nothing = f"No effect, or {other.name} takes it" if (other := attack.numbers.stand_in) else "No effect"
    words |= {"hurt": "Damaged" if game.felled_at else "Wounded", "unharmed": nothing}
    shares = [Share(kind, words[kind], kinds[kind]) for kind in words if kinds[kind]]
    rulings = {key: words for key, words in small_print.rulings.items() if key != SCENARIO}  # no attack hangs on it
    small_print = replace(small_print, rulings=rulings)
    return Chances(shares, dict(sorted(damage.items())) if game.felled_at else {}, small_print)
