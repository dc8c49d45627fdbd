"""Tells what kind of file a roster is, and hands it to the reader of that kind."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from wavering.catalogue import game_named
from wavering.kit.game import Document
from wavering.model.faults import BadInput
from wavering.model.roster import Roster
from wavering.reading import files
from wavering.rosters import foreign, own, tree, which_game
from wavering.rosters.chat import is_markdown, without_chat

_JSON = re.compile(r"[\s\[]*+\{")  # a sheet may open with a [link]
_XML = re.compile(r"\s*+(?=<)(?:.{0,2000}?)<(?:!DOCTYPE )?roster\b", re.DOTALL)
_OUR_CSV = re.compile(r"\W*Name\W+Type\W+Role\W.*\WAbsent\W+Warband\W.*\WEdition")
_YAML = re.compile(rf"^ *+(?:{'|'.join(tree.GROUPS)}) *+:\s*+(?:#.*+\s*+)*+[-\[&]", re.MULTILINE | re.IGNORECASE)


def read_roster(file: str | Path, game: str | None = None, warband: str | None = None) -> Roster:
    """Read a roster file. Without `game`, the file must show which it is for. `warband` picks one of several."""
    with files.blaming(file):
        return parse_roster(files.read_bytes(files.locate(file)), game, warband)


def parse_roster(content: bytes | str, game: str | None = None, warband: str | None = None) -> Roster:
    """Read a roster from the content of its file, or from a pasted note or cells."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    foreign.refuse_bytes(data)
    if files.within_limit(data).startswith(b"PK\3\4"):
        from wavering.rosters import archive, shared_formats  # like the other late imports, slow and seldom needed

        if (zipped := archive.roster_in(data)) is None:
            return shared_formats.from_workbook(data, game)
        data = zipped
    text, page = files.decoded(data)
    roster = _from_text(text, game, warband)
    guess = f"The file is not in UTF-8, and is read as {page}. If a name looks wrong, save it as UTF-8."
    return replace(roster, notes=(*roster.notes, guess)) if page else roster


def _from_text(text: str, game: str | None, warband: str | None) -> Roster:
    text = without_chat(text)
    if _XML.match(text):
        from wavering.rosters.shared_formats import from_xml

        return from_xml(text, game)
    foreign.refuse_text(text)
    if own.MARKED.search(text) and not _JSON.match(text):
        roster = own.read(text)
        if game and not game_named(game).is_edition_of(game_named(roster.game)):
            raise which_game.wrong_game([roster.game], game)
        return replace(roster, game=game or roster.game)
    document = _document(text)
    if document.data is None:
        claim = which_game.by_format(document, game)
    else:
        document = replace(document, data=tree.one_warband(document.data, warband))
        claim = which_game.own_format(document, game, tree.names_game(document.data))
    if claim:
        return claim[1].read(document, claim[0])
    from wavering.rosters.shared_formats import from_data, from_text

    return from_text(text, game, warband) if document.data is None else from_data(document, game)


def _document(text: str) -> Document:
    if _JSON.match(text):
        return Document(text, files.parse_json(text))
    if _YAML.search(text) and not is_markdown(text):
        from wavering.rosters import yaml_text

        return Document(text, *yaml_text.parse(text.replace("\u00a0", " ")))
    return Document(text)


def is_ours(content: bytes) -> bool:
    """Whether a file that reads as a roster is one that we wrote, and so knows nothing that we did not."""
    if content.startswith(b"PK\3\4"):
        return False
    text = files.decode(content)
    return bool(own.MARKED.search(text) or _OUR_CSV.match(text))


def is_our_toml(content: bytes) -> bool:
    return is_ours(content) and bool(own.MARKED.search(files.decode(content)))


@cache
def example_rosters(game: str) -> dict[str, str]:
    """The name of each example roster that the game can field, by its key in `files.examples()`."""
    names = {}
    for key, path in files.examples().items():
        if path.suffix != ".toml":  # those are situations
            with suppress(BadInput):
                if (shown := _shown_game(path)) is None or game_named(game).is_edition_of(game_named(shown)):
                    names[key] = read_roster(path, game).name
    return names


@cache
def _shown_game(example: Path) -> str | None:
    """Any game would read a sheet of types if it were told to, but an example is for the one that it shows."""
    with suppress(BadInput):
        return read_roster(example).game
    return None
