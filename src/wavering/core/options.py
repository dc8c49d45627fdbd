"""Options: each game's switchable rulings are the typed fields of one dataclass."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, cast, get_args

from wavering.core.form import Form

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    key: str
    ruling: str
    asks: str
    default: str | bool
    values: tuple[str | bool, ...]


def option(default: T, ruling: str, asks: str) -> T:
    """Declare a field of type bool, or a Literal of strings, that switches a ruling."""
    return field(default=default, metadata={"ruling": ruling, "asks": asks})


def options_of(cls: type[Any]) -> dict[str, Option]:
    return {
        f.name: Option(
            f.name, f.metadata["ruling"], f.metadata["asks"], cast(str, f.default), get_args(f.type) or (True, False)
        )
        for f in fields(cls)
    }


def read_options(form: Form, options: Mapping[str, Option]) -> dict[str, str | bool]:
    form.only(options)
    values = {
        key: form.flag(key)
        if isinstance(option.default, bool)
        else form.one_of(key, map(str, option.values), "reading")
        for key, option in options.items()
    }
    return {key: value for key, value in values.items() if value is not None}


def as_toml(value: str | bool) -> str:
    """An option's value as a player would type it."""
    return str(value).lower() if isinstance(value, bool) else f'"{value}"'
