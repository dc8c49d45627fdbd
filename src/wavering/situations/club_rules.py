"""A club's rules: one named file of house rules, rulings, effects and lists."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from wavering import catalogue
from wavering.kit.game import Game
from wavering.kit.options import Value
from wavering.model.effects import Effect, Until
from wavering.model.faults import BadInput, Fault
from wavering.model.words import counted
from wavering.reading import files
from wavering.reading.form import Form
from wavering.situations.club_lists import TABLES
from wavering.situations.house import HouseRules, rules_in

UNNAMED = "Club rules"
_NAME = re.compile(r'^name = "[^"\\\n]*"(?!")', re.MULTILINE)
_SETTING = re.compile(r'^[ \t]*+(?:[\w."-]+[ \t]*=|\[\[?[a-z][\w. -]*\])', re.MULTILINE)
_OF_ANOTHER_FILE = re.compile(r"\A\s*[{<]|^[ \t]*+\[*(?:wavering_roster|fighters|warbands)[ \t]*[=\]]", re.MULTILINE)
_HEADER = "# A club's rules. To play by them: wavering COMMAND --house-rules FILE\n"


@dataclass(frozen=True)
class ClubRules:
    """`rulings` has the house rules too. `lists` is as `Game.with_lists` takes them."""

    name: str
    game: str
    rulings: Mapping[str, Value] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    lists: Mapping[str, Any] = field(default_factory=dict)
    written: str = field(default="", compare=False)  # the file that they came in, with the club's own comments

    @property
    def played(self) -> Game:
        """The game, with the club's lists."""
        return catalogue.game_named(self.game).plain.with_lists(self.lists)

    @property
    def text(self) -> str:
        return self.written or _as_toml(self)

    @property
    def summary(self) -> str:
        switches = catalogue.game_named(self.game).switches
        house = sum(switches[key].house for key in self.rulings)
        numbers = {"house rule": house, "ruling": len(self.rulings) - house, "effect": len(self.effects)}
        for table, what in (("factions", "warband list"), ("profiles", "type"), ("gear", "item")):
            numbers[what] = len(self.lists.get(table, ()))
        return ", ".join(counted(number, what) for what, number in numbers.items() if number) or "the book's rules"

    def called(self, name: str) -> "ClubRules":
        """The file keeps its comments, if its name is written as we would write it."""
        written = _NAME.sub(lambda _: _dumps({"name": name}).rstrip(), self.written, count=1)
        return replace(self, name=name, written=written if files.parse_toml(written).get("name") == name else "")


def may_be_rules(content: bytes) -> bool:
    """Whether it is meant as a club's rules, so that its faults are worth listing, and not as a roster or the like."""
    try:
        text = files.decode(content)
    except BadInput:
        return False
    return bool(_SETTING.search(text)) and not _OF_ANOTHER_FILE.search(text)


def parse_club_rules(text: str, game: str | None = None) -> ClubRules:
    """Read them from the text of their file, which they keep. What it leaves unsaid is written into it."""
    form = Form(files.parse_toml(text))
    unsaid = [key for key in ("name", "game") if key not in form]
    rules = club_rules_in(form, game)
    return replace(rules, written=_dumps({key: getattr(rules, key) for key in unsaid}) + text)


def club_rules_in(form: Form, game: str | None = None) -> ClubRules:
    """Without `game`, the form must say which they are for."""
    name, stated = form.text("name"), form.one_of("game", catalogue.NAMES)
    form.finish()
    if stated and game and stated != game:
        raise BadInput(Fault("", f"These rules are for {catalogue.TITLES[stated]}, not {catalogue.TITLES[game]}.", ""))
    if not (meant := stated or game):
        problem, on_screen = "These rules do not say which game they are for.", "Pick their game, and add them again."
        raise BadInput(Fault("", problem, "Name their game.", on_screen=on_screen))
    form.data.pop("game", None)
    rules = rules_in(form, catalogue.game_named(meant).plain, HouseRules())
    form.finish()
    return ClubRules(name or UNNAMED, meant, rules.options, rules.additions.effects, rules.additions.lists)


def _dumps(data: Mapping[str, Any]) -> str:
    import tomli_w  # seldom needed

    return tomli_w.dumps(data)


def _as_toml(rules: ClubRules) -> str:
    tables = {
        table: {key: _said(row) if isinstance(row, dict) else row for key, row in rules.lists[table].items()}
        for table in TABLES
        if table in rules.lists
    }
    effects = [_said(dict(_columns(effect))) for effect in rules.effects]
    data = {"name": rules.name, "game": rules.game, **rules.rulings, **({"effects": effects} if effects else {})}
    return _HEADER + _dumps(data | tables)


def _columns(effect: Effect) -> Iterator[tuple[str, object]]:
    yield from {"name": effect.name, "does": str(effect.does), "on": list(effect.on)}.items()
    yield from {"amount": effect.amount or None, "gives": effect.gives, "within": effect.within}.items()
    yield "reaches", str(effect.reaches)
    yield "until", str(Until.ROUND if effect.until is Until.OWN_TURN else effect.until)


def _said(row: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in row.items() if value not in (None, "", [], {})}
