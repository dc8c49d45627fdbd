"""What a game's package declares. Nothing outside the package knows more of it than this."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wavering.engine.calls import call_test
from wavering.engine.effect_index import EffectIndex, Handler
from wavering.engine.morale_stat import MoraleStat
from wavering.engine.table import Rule, Table
from wavering.kit import data, warband_lists
from wavering.kit.attacking import Attacking
from wavering.kit.guide import Guide
from wavering.kit.injuries import BY_HAND, Injuries
from wavering.kit.options import Option, departures, options_of
from wavering.kit.rulebook import Rulebook
from wavering.kit.turn import Turn
from wavering.kit.whole_melee import Melee
from wavering.model.battle import Battle, Fighter, Status, Warband
from wavering.model.effects import Effect
from wavering.model.facts import Fact
from wavering.model.game_data import GameData
from wavering.model.orders import Attack, Orders
from wavering.model.roster import Entry, Roster
from wavering.model.scenario import Scenario

if TYPE_CHECKING:
    from wavering.kit.skirmish import Skirmish

WrittenNumbers = tuple[str, str | None, dict[str, int]]  # a roster row's place, profile and characteristics


@dataclass(frozen=True)
class Step:
    """A part of the turn that can be refereed on its own."""

    about: str
    rules: Callable[[Battle[Any], Orders], Iterable[Rule]]
    needs: tuple[str, ...] = ()  # the orders that it cannot run without
    takes: tuple[str, ...] = ()  # the other orders that it reads
    # Why a warband cannot quit the battle in this step, or None if it may get the chance.
    bars_leaving: Callable[[Battle[Any], Warband], str | None] = lambda *_: "This step has no moment for it."


def plain_step(stat: MoraleStat) -> Step:
    """The step `test`, which every game has."""
    return Step("a test", lambda _, orders: [partial(call_test, stat, orders.fighter)], needs=("fighter",))


def each_attack(attack: Callable[[Attack, int, Any, Table], Iterator[Fact]], orders: Orders) -> list[Rule]:
    """A rule for each attack that was declared, told how many its attacker has made before it."""
    return [partial(attack, order, made) for order, made in orders.numbered_attacks()]


def melee_step(melee: Melee) -> Step:
    return Step("a melee", melee.rules, takes=("charges",))


@dataclass(frozen=True)
class Document:
    """A roster's file that is no spreadsheet: its text, and its data if it is JSON or YAML."""

    text: str
    data: Any = None
    notes: tuple[str, ...] = ()  # on how the data was read


@dataclass(frozen=True)
class RosterFormat:
    """A kind of file that belongs to one game. Editions that share one share their warbands."""

    claims: Callable[[Document], bool]
    read: Callable[[Document, "Game"], Roster]
    borrowed: bool = False  # players of other games write it too, so its content may overrule it
    native: Callable[[Document], bool] = lambda _: True  # false of a file that shows itself to be of an older edition
    has_game_key: bool = False  # otherwise a file with a `game` key is not of this format


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    lists: GameData
    morale_stat: MoraleStat
    options: type[Any]
    turn: Turn
    steps: Mapping[str, Step]
    statuses: tuple[Status, ...]
    scenarios: tuple[Scenario, ...]  # the usual one first
    rule_files: tuple[Path, ...]
    guide: Guide
    attacking: Attacking = field(default_factory=Attacking)
    skirmish_in: str = ""  # the module that holds its SKIRMISH, if the lab can play it
    injuries: Injuries = BY_HAND
    melee: Melee | None = None  # for a game with the step `melee`
    handlers: Mapping[str, Handler] = field(default_factory=dict)  # those that its effects name
    roster_formats: tuple[RosterFormat, ...] = ()
    felled_at: str | None = None  # the characteristic at which damage puts a fighter out, if one does
    # An entry's characteristics after a change of gear, for games where they include it.
    regear: Callable[[Entry, tuple[str, ...]], Mapping[str, int]] = field(default=lambda entry, _: entry.stats)
    # Brings a roster's numbers to this edition, given its faction, and returns notes on what it changed.
    update_numbers: Callable[[Sequence[WrittenNumbers], str | None], list[str]] = field(default=lambda *_: [])
    club_lists: Mapping[str, Any] = field(default_factory=dict)  # those that `with_lists` has added
    extends: "Game | None" = None  # and the game that it added them to
    # Brings a warband of a superseded edition to this one. Its notes say what changed.
    carry_over: Callable[[Roster], Roster] | None = None
    # The sign, if there is one, that a file which was read as this edition was written for another.
    misfit: Callable[[Roster], str] = field(default=lambda _: "")
    # A roster fresh from a file, less any number that it would be unsafe to play unasked. Its notes say which.
    made_safe: Callable[[Roster], Roster] = field(default=lambda roster: roster)

    def __post_init__(self) -> None:
        data.check(self.lists, self.switches, self.handlers)

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook.load(*self.rule_files, Path(__file__).with_name("rules.toml"))

    @cached_property
    def skirmish(self) -> "Skirmish | None":
        """Loaded only by the lab, as a ruling needs none of its geometry."""
        return import_module(self.skirmish_in).SKIRMISH if self.skirmish_in else None

    @cached_property
    def switches(self) -> dict[str, Option]:
        return options_of(self.options)

    def with_lists(self, tables: Mapping[str, Any]) -> "Game":
        """With a club's own `traits`, `gear`, `equipment`, `profiles` and `factions`, which have been checked."""
        return _with_lists(self, json.dumps(tables)) if tables else self

    @property
    def plain(self) -> "Game":
        """Without any club's lists."""
        return self.extends or self

    def claiming(self, roster: Roster) -> Roster:
        """The roster with this game's club lists if it uses them, and else with none."""
        lists = self.club_lists if warband_lists.used_by(roster, self.club_lists) else {}
        return roster if lists == roster.club_lists else replace(roster, club_lists=lists)

    def is_edition_of(self, other: "Game") -> bool:
        return self.name == other.name or any(form in other.roster_formats for form in self.roster_formats)

    def house_rules(self, rulings: Mapping[str, object]) -> dict[str, str]:
        """By key, each house rule that is in force, in words."""
        chosen = departures(self.switches, rulings).items()
        return {key: self.switches[key].chosen(value) for key, value in chosen if self.switches[key].house}

    def scenario_under(self, rulings: Mapping[str, object]) -> Scenario:
        """The one that the option `scenario` names, or else the usual one with what that changes."""
        if named := next((each for each in self.scenarios if each.name == rulings.get("scenario")), None):
            return named
        scoring = self.guide.scorings.named(rulings.get("scenario"))
        return scoring.changing(self.scenarios[0]) if scoring else self.scenarios[0]

    def muster(
        self,
        rosters: Sequence[Roster],
        rulings: Mapping[str, object],
        effects: Sequence[Effect] = (),
        scenario: Scenario | None = None,
    ) -> Battle[Any]:
        """A fresh battle, under any rulings and house rules. Fighters' names must be unique across the rosters."""
        scenario = scenario or self.scenario_under(rulings)
        options = self.options(**{**scenario.routing, **rulings})
        lists = self.lists.under(options, effects)  # effect.club: a club's effects join the game's own
        settings, stats = (
            {key: stat.default for key, stat in known.items() if stat.default is not None}
            for known in (lists.settings, lists.stats)
        )
        warbands = [Warband(r.id or r.name, r.name, settings | dict(r.settings)) for r in rosters]
        index = EffectIndex(lists, self.handlers)
        battle = Battle(warbands, options, warbands[0], lists, scenario, index)
        for warband, roster in zip(warbands, rosters, strict=True):
            warband.kinds = faction.kinds if (faction := lists.factions.get(roster.faction or "")) else ()
            for entry in (lists.member(listed, roster.faction) for listed in roster.fielded):
                called = f"the {entry.name}" if entry.name in self.lists.common_nouns else entry.name
                numbers, traits = stats | dict(entry.stats), index.traits_of(entry)
                fighter = battle.fighters[entry.name] = Fighter(
                    entry.name, called, battle, warband, entry, numbers, traits, hated_as=roster.names_for(entry)
                )
                warband.fighters.append(fighter)
                index.enlist(fighter)
        return battle


@lru_cache(maxsize=8)
def _with_lists(game: Game, text: str) -> Game:
    tables = json.loads(text)
    return replace(game, lists=warband_lists.extended(game.lists, tables), club_lists=tables, extends=game.plain)
