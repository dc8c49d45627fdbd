"""Asks "treat it as what?" once: a roster keeps its player's answers, and they serve for the rosters that follow."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import cast

from wavering.catalogue import game_for
from wavering.model.effects import Effect
from wavering.model.faults import BadInput, Fault, quoted
from wavering.model.game_data import GameData
from wavering.model.roster import Roster
from wavering.reading.form import Form
from wavering.rosters.unknowns import Kind, Unknown, treat, unknowns

Answers = Mapping[str, str | None]  # as `Roster.treated`


def key_of(unknown: Unknown) -> str:
    return f"{unknown.kind}:{unknown.text.lower()}"


def questions(roster: Roster, club: Iterable[Effect] = ()) -> list[Unknown]:
    return [unknown for unknown in unknowns(roster, club) if roster.treated.get(key_of(unknown)) is None]


def label(lists: GameData, kind: str, choice: str) -> str:
    if kind != "type" or choice not in lists.profiles:
        return choice.replace("-", " ")
    return lists.profiles.listed[choice].name


def labels(lists: GameData, unknown: Unknown) -> dict[str, str]:
    """For its candidates. Types that share a name are told apart by a list that fields each."""
    plain = {choice: label(lists, unknown.kind, choice) for choice in unknown.candidates}

    def told_apart(choice: str, name: str) -> str:
        fielding = (faction.name for faction in lists.factions.values() if choice in faction.profiles)
        return f"{name} ({next(fielding, 'Hired Sword')})" if [*plain.values()].count(name) > 1 else name

    return {choice: told_apart(choice, name) for choice, name in plain.items()}


def said(roster: Roster) -> dict[str, str]:
    """Each standing answer in words."""
    lists = game_for(roster).lists
    answers = ((key, *key.split(":", 1), meant) for key, meant in roster.treated.items() if meant is not None)
    return {
        key: f"{quoted(text)} is " + (f"treated as {label(lists, kind, meant)}" if meant else "left to the players")
        for key, kind, text, meant in answers
    }


def with_answers(roster: Roster, answers: Answers) -> Roster:
    for key, meant in answers.items():
        kind, _, text = key.partition(":")
        with suppress(BadInput):  # another edition may lack what was meant, and then the player is asked again
            roster = roster if meant is None else treat(roster, cast(Kind, kind), text, meant)
            roster = replace(roster, treated={**roster.treated, key: meant})
    return roster


def recalled(roster: Roster, earlier: Iterable[Roster]) -> Roster:
    """With the answers that it has, or that were given for `earlier` rosters, the latest first. It reads no further
    in them than it must."""
    roster = with_answers(roster, roster.treated)
    wanted = {key_of(unknown) for unknown in unknowns(replace(roster, absent=()))} - roster.treated.keys()
    for other in earlier if wanted else ():
        # The same word may be another type in another list.
        same_list = other.faction in (roster.faction, None)
        fitting = (key for key in other.treated if same_list or not key.startswith("type:"))
        answers = {key: other.treated[key] for key in fitting if key in wanted}
        roster, wanted = with_answers(roster, answers), wanted - answers.keys()
        if not wanted:
            break
    return roster


def answered(form: Form, roster: Roster) -> tuple[Roster, str]:
    """With the answer that the form gives; and that in words."""
    key, meant = form.text("unknown", 2000), form.text("meant")
    unknown = next((each for each in questions(roster) if key_of(each) == key), None)
    if unknown is None:
        raise BadInput(Fault("", "That has been answered already.", ""))
    roster = replace(treat(roster, unknown.kind, unknown.text, meant), treated={**roster.treated, key: meant})
    return roster, said(roster)[key]


def forgotten(form: Form, roster: Roster) -> tuple[Roster, str]:
    """The fighters stay as they are, but the next roster that has it is asked about."""
    key = form.text("unknown", 2000)
    return replace(
        roster, treated={**roster.treated, key: None}
    ), f"{quoted(key.partition(':')[2])} is to be asked about"
