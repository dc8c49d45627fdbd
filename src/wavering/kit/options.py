"""Options: a game's switchable rulings and its house rules are the typed fields of one dataclass."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, cast, get_args

from wavering.model.faults import quoted
from wavering.model.game_data import Stat
from wavering.reading.form import Form

T = TypeVar("T")
Value = str | bool | int
SCENARIO = "open.scenario"  # the ruling of the options that say what is played for; `scenario` names one of the game's
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Option:
    key: str
    ruling: str  # the doubtful point that it switches; a house rule has none
    asks: str
    default: Value
    values: tuple[Value, ...]  # all that it may be
    number: Stat | None = None  # their range, if it is a number
    names: str | Mapping[Value, str] = field(
        default="", hash=False
    )  # what a report calls each: words round a {}, or by the value

    @property
    def house(self) -> bool:
        return not self.ruling

    @property
    def of_the_scenario(self) -> bool:
        """Whether it says what is played for, and not how a rule is read."""
        return self.ruling == SCENARIO

    def read(self, form: Form) -> Value | None:
        """Its value in the form, typed or as text. None if it is left out, or at fault."""
        if self.key not in form:
            return None
        if self.number:
            return form.number(self.key, self.number)
        if not isinstance(self.default, bool):
            return form.one_of(self.key, map(str, self.values), "value" if self.house else "reading")
        given = form.data[self.key]
        if (flag := _FLAGS.get(str(given).strip().lower())) is None:
            form.fault(self.key, f"{quoted(given)} does not fit here.", "Write true or false.")
        return flag

    def called(self, value: Value) -> str:
        """The rule at this value, in words that can follow "with"."""
        if not self.names or value == self.default == 0:  # a usual 0 stands for no such rule
            return f"\u201c{self.asks}\u201d answered \u201c{in_words(value)}\u201d"
        return self.names.format(value) if isinstance(self.names, str) else self.names[value]

    def chosen(self, value: Value) -> str:
        return f"{self.asks} You chose: {in_words(value)}."


def option(default: T, ruling: str, asks: str) -> T:
    """Declare a field of type bool, or a Literal of strings, that switches a ruling."""
    return field(default=default, metadata={"ruling": ruling, "asks": asks})


def house_rule(default: T, asks: str, span: tuple[int, int] | None = None, names: str | Mapping[Any, str] = "") -> T:
    """Declare a field that departs from the book. A number has a `span`: its least and its most."""
    return field(default=default, metadata={"ruling": "", "asks": asks, "span": span, "names": names})


def options_of(cls: type[Any]) -> dict[str, Option]:
    options = {}
    for f in fields(cls):
        number = Stat(f.name, *span) if (span := f.metadata.get("span")) else None
        values = tuple(range(number.least, number.most + 1)) if number else get_args(f.type) or (True, False)
        options[f.name] = Option(
            f.name,
            f.metadata["ruling"],
            f.metadata["asks"],
            cast(Value, f.default),
            values,
            number,
            f.metadata.get("names", ""),
        )
    return options


def read_options(form: Form, options: Mapping[str, Option]) -> dict[str, Value]:
    """The options that the form gives. It may hold no other key."""
    form.only(options)
    return {key: value for key, option in options.items() if (value := option.read(form)) is not None}


def departures(options: Mapping[str, Option], chosen: Mapping[str, object]) -> dict[str, Value]:
    """Those of the chosen values that are not the usual ones."""
    return {key: cast(Value, chosen[key]) for key, o in options.items() if chosen.get(key, o.default) != o.default}


def in_words(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.replace("-", " ") if isinstance(value, str) else str(value)


def as_toml(value: Value) -> str:
    """An option's value as a player would type it."""
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
