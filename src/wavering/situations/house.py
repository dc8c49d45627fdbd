"""House rules: a small file of options, or the same keys in a situation."""

from pathlib import Path

from wavering import files
from wavering.core.faults import BadInput
from wavering.core.form import Form
from wavering.core.game import Game
from wavering.core.options import Value, read_options
from wavering.situations.warbands import LONGEST_PATH


def house_form(file: str | Path, folder: Path = Path()) -> Form:
    with files.blaming(file):
        return Form(files.parse_toml(files.decode(files.read_bytes(files.locate(file, folder)))))


def read_house_rules(file: str | Path, game: Game, folder: Path = Path()) -> dict[str, Value]:
    """The options in a file. It may switch rulings too."""
    form = house_form(file, folder)
    with files.blaming(file):
        chosen = read_options(form, game.switches)
        form.finish()
    return chosen


def options_in(form: Form, game: Game, folder: Path) -> dict[str, Value]:
    """A situation's `house_rules`, written out or in a file beside it, and its `rulings`."""
    if not isinstance(form.data.get("house_rules"), str):
        chosen = read_options(form.form("house_rules"), game.switches)
    else:
        try:
            chosen = read_house_rules(form.text("house_rules", LONGEST_PATH), game, folder)
        except BadInput as error:
            raise BadInput(*form.faults, *error.faults) from None
    return chosen | read_options(form.form("rulings"), game.switches)
