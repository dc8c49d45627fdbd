"""Actions that settle what becomes of a casualty."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from wavering.companion.actions.context import Action, Context, its_fighter, refuse
from wavering.companion.aftermath import verdict_on
from wavering.companion.record.events import Event, Fate
from wavering.companion.record.ids import new_id
from wavering.model.battle import Fighter
from wavering.model.words import listing

_FATES: dict[str, Fate] = {"recovered": "recovered", "dead": "dead"}
_LONGEST_KEY = 1000


def fate(do: Context) -> Event:
    """For players who roll elsewhere. Any dice are kept, and count again if this is taken back."""
    fighter, aftermath = do.fighter(), do.position.aftermath
    fates = {key: fate for key, fate in aftermath.fates.items() if key != fighter.id}
    if new := do.form.one_of("fate", _FATES):
        fates[fighter.id] = _FATES[new]
    return Event(f"After the battle, {fighter}: {new or 'not yet known'}", aftermath=replace(aftermath, fates=fates))


def injury(do: Context) -> Event:
    """One die or choice. With no answer, it takes back that one and all that hung on it."""
    fighter, key, answer = _casualty(do), do.form.text("key", _LONGEST_KEY), do.form.text("answer")
    answers = {old: said for old, said in _answers(do, fighter).items() if answer or not old.startswith(key)}
    if answer:
        asked = verdict_on(do.position, fighter, answers).asked
        if not asked or asked.key != key or answer not in asked.options:
            refuse(f"That is not what {fighter} needs now.", "Look at the page again.")
        answers[key] = answer
    return _settling(do, {fighter: answers})


def roll_injuries(do: Context) -> Event:
    """With our dice, for one casualty or a whole side's, up to whatever the players have to decide."""
    fates = do.position.aftermath.fates
    fallen = [f for f in do.warband().fighters if f.is_casualty and f.id not in fates] if "side" in do.form else None
    rolled = {fighter: _rolled(do, fighter) for fighter in ([_casualty(do)] if fallen is None else fallen)}
    new = {fighter: answers for fighter, answers in rolled.items() if answers != _answers(do, fighter)}
    return _settling(do, new) if new and do.position.over else refuse("There is no injury to roll for.")


def _rolled(do: Context, fighter: Fighter) -> dict[str, str]:
    """The dice hang on the battle's seed, so taking a roll back does not buy another."""
    answers = dict(_answers(do, fighter))
    while (asked := verdict_on(do.position, fighter, answers).asked) and asked.dice:
        chance = Random(f"{do.seed} {fighter.id} {asked.key} {len(asked.faces)}").random()
        answers[asked.key] = list(asked.options)[int(chance * len(asked.options))]
    return answers


def _casualty(do: Context) -> Fighter:
    if not do.position.over:
        refuse("Injuries are rolled once the battle is over.")
    fighter = do.fighter()
    return fighter if fighter.is_casualty else refuse(f"{fighter.subject} is not a casualty.")


def _answers(do: Context, fighter: Fighter) -> Mapping[str, str]:
    return do.position.aftermath.rolls.get(fighter.id, {})


def _settling(do: Context, answers: Mapping[Fighter, Mapping[str, str]]) -> Event:
    old, rolls = do.position.aftermath, {fighter.id: each for fighter, each in answers.items()}
    aftermath = replace(
        old,
        rolls={key: each for key, each in {**old.rolls, **rolls}.items() if each},
        fates={key: fate for key, fate in old.fates.items() if key not in rolls},
        mark=old.mark or new_id(),
    )
    said = (f"{fighter}: {_news(do, fighter, each)}" for fighter, each in answers.items())
    return Event(f"After the battle, {'; '.join(said)}", aftermath=aftermath)


def _news(do: Context, fighter: Fighter, answers: Mapping[str, str]) -> str:
    """What these answers add. The log has the earlier rolls already."""
    before = _answers(do, fighter)
    if before.keys() - answers.keys():
        return "taken back"
    told = {(line.key, line.name) for line in verdict_on(do.position, fighter, before).lines}
    verdict = verdict_on(do.position, fighter, answers)
    new = (line for line in verdict.lines if (line.key, line.name) not in told)
    said = [f"{'no ' * line.void}{line.name}{_dice(line.faces)}" for line in new]
    if verdict.asked and verdict.asked.faces:
        said.append(f"a roll begun{_dice(verdict.asked.faces)}")
    return listing(said) or "not yet known"


def _dice(faces: Sequence[int]) -> str:
    return f" (rolled {listing(faces)})" if faces else ""


def _his_roll(do: Context) -> object:
    """Two players may roll for their own casualties at once."""
    aftermath, key = do.position.aftermath, do.form.text("fighter")
    return its_fighter(do), aftermath.rolls.get(key), aftermath.fates.get(key)


ACTIONS = {
    "fate": Action(fate, its_fighter),
    "injury": Action(injury, _his_roll),
    "roll_injuries": Action(roll_injuries, _his_roll),
}
