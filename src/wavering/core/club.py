"""A club's own effects, read from a file or a web form."""

from contextlib import suppress
from dataclasses import replace

from wavering.core.effects import Does, Effect, Reach, Until
from wavering.core.faults import quoted
from wavering.core.form import Form
from wavering.core.game import Game
from wavering.core.lists import Stat
from wavering.core.roster import Role
from wavering.core.words import slug

KINDS = (Does.MODIFY, Does.REROLL, Does.BEST_OF_TWO, Does.LEND, Does.IMMUNE, Does.GRANT)
DURATIONS = (Until.OUT, Until.DOWN, Until.BATTLE)
KEYS = ("name", "does", "amount", "on", "reaches", "within", "until", "gives")
_AMOUNT = Stat("a modifier", -12, 12)
_FARTHEST = 100


def read_effect(form: Form, game: Game) -> Effect | None:
    """The effect, or None with the faults left on the form. Values may all be text, and blank means not given."""
    lists, faults = game.lists, len(form.faults)
    form.data = {key: value for key, value in form.data.items() if not isinstance(value, str) or value.strip()}
    form.only(KEYS)
    name = slug(form.text("name"))
    taken = (*lists.known_traits, *lists.known_gear, *lists.conditions, *lists.warband_conditions, *map(str, Role))
    if not name:
        form.fault("", "It has no name.", 'Add name = "...".')
    elif lists.find(name, taken):
        form.fault("name", f"{game.title} already has {quoted(name)}.", "Choose another name.")
    does = form.one_of("does", map(str, KINDS), "kind of effect") if form.need("does", '"modify"') else None
    texts = (text.strip() for listed in form.texts("on") for text in listed.split(","))
    effect = Effect(
        name,
        Does(does or Does.MODIFY),
        tuple(dict.fromkeys(test for text in texts if (test := form.known("on", text, lists.tests, "test")))),
        form.number("amount", _AMOUNT) or 0,
        Reach(form.one_of("reaches", map(str, Reach), "reach") or (Reach.WARBAND if "within" in form else Reach.SELF)),
        _within(form),
        Until(form.one_of("until", map(str, DURATIONS), "duration") or Until.OUT),
    )
    if text := form.text("gives"):
        trait = lists.find(text, lists.traits) or form.known("gives", text, lists.traits, "trait")
        effect = replace(effect, gives=trait or "")
    if len(form.faults) == faults:
        _check(form, effect)
    return effect if len(form.faults) == faults else None


def _within(form: Form) -> float | None:
    if (value := form.data.get("within")) is None:
        return None
    with suppress(ValueError):
        value = float(value.strip().removesuffix('"')) if isinstance(value, str) else value
    return form.length("within", value, 0, _FARTHEST)


def _check(form: Form, effect: Effect) -> None:
    if (effect.does is Does.MODIFY) != bool(effect.amount):
        form.fault("amount", "A modifier needs an amount, and nothing else has one.", "1 is better, -1 is worse.")
    if (effect.does is Does.GRANT) != bool(effect.gives):
        form.fault("gives", "A grant needs a trait, and nothing else has one.", 'Pair does = "grant" with gives.')
    if effect.does is Does.GRANT and (effect.on or effect.reaches is not Reach.SELF):
        form.fault("does", "A trait is granted to the bearer alone.", "Leave out on, reaches and within.")
    elif effect.reaches is Reach.SELF and (effect.within is not None or effect.does is Does.LEND):
        form.fault("reaches", "It reaches nobody but its bearer.", "Write friends, warband or foes.")
