"""What an organiser has picked. It all lives in the page's address, so anything may be missing or out of date."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import randrange
from typing import Any

from wavering import catalogue
from wavering.companion.lab import changes, rules
from wavering.companion.shelf.warband import Shelved
from wavering.kit.options import Option, Value
from wavering.lab.club import MOST_WARBANDS, WITHIN
from wavering.lab.enquiry import Enquiry
from wavering.lab.matchup import Matchup
from wavering.lab.staging import TERRAINS
from wavering.lab.tactics import TACTICS, USUAL_TACTIC
from wavering.model.faults import BadInput, Fault, Lacking
from wavering.model.roster import Roster
from wavering.model.words import listing
from wavering.rosters.reader import example_rosters, read_roster
from wavering.situations.club_rules import ClubRules

QUESTIONS = {"wins": "Who wins?", "fair": "Is this rule fair to our club?", "worth": "What is this worth?"}
MARGINS = {"10": "Roughly: to 10 points", "5": "To 5 points", "2": "To 2 points", "1": "To 1 point, which is slow"}
_BOOK, _HERE, _EXAMPLE = "book", "here", "example:"
_SEEDS = 1_000_000


class Choices:
    """`offered[key]` has each value of a choice with its words, and `picked[key]` the one that stands."""

    def __init__(
        self, asked: Sequence[tuple[str, str]], shelf: Mapping[str, Shelved], saved: Mapping[str, ClubRules]
    ) -> None:
        self._asked, self._shelf = dict(asked), shelf
        self.offered: dict[str, Mapping[str, str]] = {}
        self.picked: dict[str, str] = {}
        self._stale = False  # whether something was asked for that is not on offer

        latest = next((kept.roster.game for kept in shelf.values()), None)
        self.game = catalogue.game_named(self._pick("game", catalogue.TITLES, latest))
        self._saved = {key: kept for key, kept in saved.items() if kept.game == self.game.name}
        self.question = self._pick("ask", QUESTIONS)
        self._pick_warbands([value for key, value in asked if key == "w"])
        self._pick_rules()
        titles = {scoring.name: scoring.title for scoring in self.game.guide.scorings.listed}
        scenarios = {each.name: titles.get(each.name, _words(each.name)) for each in self.game.scenarios}
        self._pick("scenario", {"": "A mix of them"} | scenarios)
        self._pick("terrain", {name: _words(name) for name in TERRAINS})
        self._pick("tactic", {key: f"{_words(key)}: {tactic.about}" for key, tactic in TACTICS.items()}, USUAL_TACTIC)
        self._pick("quits", {"yes": "A side quits a lost cause", "no": "Nobody quits by choice"})
        self._pick("within", MARGINS, f"{WITHIN:g}")
        self.seed = self.number("seed", randrange(_SEEDS))
        if self.question == "worth" and self.warbands[1:]:
            self._pick_change()

    def number(self, key: str, usual: int) -> int:
        text = self._asked.get(key, "")
        return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else usual

    def _pick(self, key: str, offered: Mapping[str, str], usual: str | None = None) -> str:
        given = self._asked.get(key)
        self._stale |= given is not None and given not in offered
        self.offered[key] = offered
        self.picked[key] = next(value for value in (given, usual, *offered) if value is not None and value in offered)
        return self.picked[key]

    def _pick_warbands(self, ticked: list[str]) -> None:
        suited = {key: kept.roster.name for key, kept in self._shelf.items() if kept.suits(self.game)}
        self.shelved = dict(sorted(suited.items(), key=lambda item: item[1].casefold()))
        self.ready_made = {_EXAMPLE + key: name for key, name in example_rosters(self.game.name).items()}
        self.names = self.shelved | self.ready_made
        self.warbands = [key for key in dict.fromkeys(ticked) if key in self.names]
        self._stale |= not set(ticked) <= set(self.names)
        if "all" in self._asked:
            self.warbands = list(self.shelved)
        elif not self.warbands and self._asked.get("listed") != self.game.name and len(self.names) == 2:
            self.warbands = list(self.names)

    def _pick_rules(self) -> None:
        saved = {key: kept.name for key, kept in self._saved.items()}
        self._pick("rules", {_BOOK: "The book's rules"} | saved)
        if self.question == "fair":
            others = {key: name for key, name in saved.items() if key != self.picked["rules"]}
            self._pick("tried", others | {_HERE: "House rules that I set here"} | rules.editions(self.game))
        for option in self.options:
            self._pick(f"rule.{option.key}", {"": ""} | {str(value): "" for value in option.values})

    def _pick_change(self) -> None:
        self._pick("ours", {key: self.names[key] for key in self.warbands})
        try:
            ours, usual = self._rosters[0], self._matchup(self.usual, {})
        except BadInput:  # `lack` will say why
            return
        self._pick("change", changes.offered(ours, self._pick("who", changes.bearers(ours)), usual))

    @property
    def usual(self) -> ClubRules:
        return self._saved.get(self.picked["rules"]) or rules.book(self.game)

    @property
    def edited(self) -> ClubRules:
        """The rules on top of which any are set here."""
        return self._saved.get(self.picked.get("tried", ""), self.usual)

    @property
    def options(self) -> list[Option]:
        """Those that can be set here."""
        by_edition = self.picked.get("tried") in catalogue.NAMES
        return [] if by_edition else [option for option in self.game.switches.values() if not option.of_the_scenario]

    @property
    def set_here(self) -> dict[str, Value]:
        return {
            option.key: value
            for option in self.options
            for value in option.values
            if str(value) == self.picked[f"rule.{option.key}"]
            and value != self.edited.rulings.get(option.key, option.default)
        }

    @property
    def address(self) -> list[tuple[str, str]]:
        """The query that stands for these choices."""
        picked = [(key, value) for key, value in self.picked.items() if value]
        return [*picked, *(("w", key) for key in self.warbands), ("seed", str(self.seed))]

    @property
    def lack(self) -> str:
        """Why the question cannot be put yet, if it cannot."""
        try:
            self._enquiry()
        except BadInput as error:
            return str(error.for_players())
        return ""

    def enquiry(self) -> Enquiry:
        if self._stale:
            raise _refused("Something that was picked is no longer here, such as a warband or a club's rules.")
        if self.number("seed", -1) < 0:
            raise _refused("This address does not hold a whole question.")
        return self._enquiry()

    def _enquiry(self) -> Enquiry:
        if not self.game.skirmish:
            raise _refused(f"The lab cannot play {self.game.title}.")
        if not 2 <= len(self.warbands) <= MOST_WARBANDS:
            wanted = f"{MOST_WARBANDS} warbands at most" if self.warbands[1:] else "two warbands or more"
            raise _refused(f"Tick {wanted}.")
        matchups = self._compared() if self.question == "fair" else [self._matchup(self.usual, self.set_here)]
        for roster in self._rosters:
            _check_profiles(roster, matchups[0])
        worth = f"{self.picked['who']}:{self.picked['change']}" if self.question == "worth" else None
        within = float(self.picked["within"])
        return Enquiry(self._rosters, matchups, worth=worth, within=within, seed=self.seed, tactic_check=True)

    def _compared(self) -> list[Matchup]:
        usual = self._matchup(self.usual, {})
        if (tried := self.picked["tried"]) in catalogue.NAMES:
            return [usual, replace(usual.under({}, tried), called=catalogue.TITLES[tried])]
        other = self._matchup(rules.for_the_same_scenario(self.edited, self.usual), self.set_here, tried == _HERE)
        if replace(other, called=usual.called) == usual:
            raise _refused("Set a house rule to try." if tried == _HERE else "Those two sets of rules play alike.")
        return [usual, other]

    def _matchup(self, under: ClubRules, set_here: Mapping[str, Value], alone: bool = False) -> Matchup:
        how: dict[str, Any] = {
            "tactics": [self.picked["tactic"]] * 2,
            "withdrawals": self.picked["quits"] == "yes",
            "scenario": self.picked["scenario"] or None,
            "terrain": self.picked["terrain"],
            "called": rules.called(under, set_here, alone),
        }
        lists = rules.lists_for(self._rosters, under)
        return Matchup(self._rosters[:2], {**under.rulings, **set_here}, effects=under.effects, lists=lists, **how)

    @cached_property
    def _rosters(self) -> list[Roster]:
        """The one whose change is priced comes first."""
        keys = sorted(self.warbands, key=lambda key: key != self.picked.get("ours"))
        return [
            self._shelf[key].fielded(self.game) if key in self.shelved else read_roster(key, self.game.name)
            for key in keys
        ]


def _check_profiles(roster: Roster, rules: Matchup) -> None:
    """A roster that is enough for morale may be too little to fight with."""
    mirror = replace(rules, rosters=[roster, roster])
    try:
        mirror.check(mirror.battle())
    except BadInput as error:
        if labels := dict.fromkeys(fault.label for fault in error.faults if isinstance(fault, Lacking)):
            raise _refused(f"Some of {roster.name} have no {listing(labels, 'or')}. Add it on your shelf.") from None
        raise


def _words(name: str) -> str:
    return name.replace("-", " ").capitalize()


def _refused(problem: str) -> BadInput:
    return BadInput(Fault("", problem, ""))
