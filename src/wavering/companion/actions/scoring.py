"""Actions that roll for the scenario, and keep its score."""

from random import Random

from wavering.companion.actions.context import Action, Context, refuse
from wavering.companion.actions.marking import by_hand
from wavering.companion.record.events import Event
from wavering.kit.options import departures
from wavering.model.facts import Gains, Loses, Scored
from wavering.model.game_data import Stat
from wavering.model.words import listing

ROLL = "roll_scenario"


def roll_scenario(do: Context) -> Event:
    """An undo buys no fresh roll."""
    scorings, position = do.game.guide.scorings, do.position
    if not scorings.dice:
        refuse(f"{do.game.title} has no table of scenarios.", "Pick one.")
    dice = Random(f"{do.seed} scenario {sum(moment.event.action == ROLL for moment in do.match.done)}")
    faces = [1 + int(dice.random() * 6) for _ in range(scorings.dice)]
    scoring, rolled = scorings.rolled(sum(faces)), f"Rolled {listing(map(str, faces))} for the scenario"
    rulings = departures(do.game.switches, {**position.rulings, "scenario": scoring.name if scoring else "unnamed"})
    return Event(
        f"{rolled}: {scoring.title}" if scoring else f"{rolled}. {scorings.otherwise.removesuffix('.')}",
        rulings=rulings,
    )


def score(do: Context) -> Event:
    position, warband, scoring = do.in_play(), do.warband(), do.game.guide.scorings.of(do.battle)
    total = do.number("total", Stat("the score", 0, 99))
    if not scoring or not scoring.counts or scoring.mark or scoring.tally:
        refuse("This scenario has no score to set.")
    if why := total > warband.score and scoring.bars_more(do.battle, warband, total - warband.score):
        refuse(why)
    return by_hand(position, f"{warband}, {scoring.counts.lower()}: {total}", Scored(warband.name, total))


def search(do: Context) -> Event:
    """Count a search that found nothing, or take one off."""
    position, fighter, scoring = do.in_play(), do.fighter(), do.game.guide.scorings.of(do.battle)
    if not scoring or not (rule := scoring.search):
        refuse("This scenario has nothing to search.")
    place = do.needed(do.form.one_of("place", rule.places), "a place")
    if "off" not in do.form:
        if place not in rule.open(do.battle):
            refuse(f"{place.capitalize()} has had its {rule.tries} searches.")
        return by_hand(
            position, f"{fighter.subject} searches {place}, and finds nothing", Gains(fighter.name, rule.mark, place)
        )
    kept = [Gains(fighter.name, *mark) for mark in fighter.marks_of(rule.mark)]
    if (wrong := Gains(fighter.name, rule.mark, place)) not in kept:
        refuse(f"{fighter.subject} has not searched {place}.")
    kept.remove(wrong)
    return by_hand(position, f"Taken back: a search of {place} by {fighter}", Loses(fighter.name, rule.mark), *kept)


def _the_score(do: Context) -> object:
    return do.position.over, do.position.rulings, do.position.warbands


ACTIONS = {ROLL: Action(roll_scenario), "score": Action(score, _the_score), "search": Action(search)}
