"""A warband, a club's rules or a battle, packed into a link that needs no server. Old links must always open.

A code is a letter for the kind, a digit for the format, and the content: deflated, and in Base32. A QR code holds
capitals more tightly than any other text, and no chat app takes them for markup.
"""

import re
import zlib
from base64 import b32decode, b32encode
from dataclasses import replace

from wavering import catalogue
from wavering.companion.record.ids import identified
from wavering.companion.record.soundness import sound_warband
from wavering.companion.shelf.warband import Stamp
from wavering.model.faults import BadInput, Fault
from wavering.model.roster import Roster
from wavering.reading import files
from wavering.rosters import own
from wavering.rosters.export import to_toml
from wavering.situations.club_rules import ClubRules, parse_club_rules
from wavering.store import backup, codec, incoming
from wavering.store.incoming import Incoming
from wavering.store.records import Listing, Records

Parcel = Roster | ClubRules | Incoming

PATH = "/take/"
LONGEST = 16_000  # characters of a code; the app's own pages carry it in their address
_FORMAT = "1"
_STAMP = "stamp"  # a key beside those of the roster
_IN_TEXT = re.compile(rf"{PATH}(?=[WRB]\d|[WRB]?\s*+$)", re.IGNORECASE)
_CODE = re.compile(r"([WRB])(\d)([A-Z2-7]*)")
# What most codes hold, and so need not spell out. It is part of the format: a change would spoil every old link.
_WORDS = (
    b'name = "game = "\n[[effects]]\ndoes = "modify"\non = ["amount = \nwithin = \nreaches = "until = "[profiles]\n'
    b'"dead":[{"notes":["absent":["treated":{"settings":{"hates":["unlisted":"hired","animal","shield","spear","bow",'
    b'{"game":"wyrdcry-1","name":"coreheim","mordheim","fighters":[{"name":"role":"leader","profile":"faction":"'
    b'"stats":{"move":5,"fight":3,"shoot":3,"defense":3,"armour":3,"health":10,"bravery":4},"source_id":"'
    b'"role":"hero","profile":"","stats":{"m":4,"ws":3,"bs":3,"s":3,"t":3,"w":1,"i":3,"a":1,"ld":7},"traits":["'
    b'"],"gear":["dagger","sword","light-armour"],"skills":["],"id":"},{"name":"'
)
_CUT_SHORT = Fault(
    "", "That link is not whole. A chat app may have cut it short.", "Ask for it again as a QR code, or as a file."
)
_DAMAGED = Fault("", "What that link holds is damaged, or is from a newer wavering.", "Ask for it again, or upgrade.")


def of_warband(roster: Roster, stamp: Stamp | None = None) -> str | None:
    """Its code, or None if that is too long. The notes on how its file was read stay behind."""
    stamped = {_STAMP: codec.as_data(stamp)} if stamp else {}
    return _packed("W", codec.as_text(codec.as_data(replace(roster, notes=())) | stamped))


def of_rules(rules: ClubRules) -> str | None:
    return _packed("R", rules.text)


def of_battle(records: Records, listing: Listing) -> str | None:
    return _packed("B", "".join(backup.written(records, [listing])))


def _packed(kind: str, text: str) -> str | None:
    content, packer = text.encode(), zlib.compressobj(9, zdict=_WORDS)
    code = kind + _FORMAT + b32encode(packer.compress(content) + packer.flush()).decode().rstrip("=")
    return code if len(code) <= LONGEST and len(content) <= files.MOST_BYTES else None


def code_in(text: str) -> str | None:
    """That of the link in some pasted text, which may have words around it and breaks within it."""
    if not (link := _IN_TEXT.search(text)):
        return None
    found = _CODE.match("".join(text[link.end() :].split()).upper())
    return found[0][:LONGEST] if found else ""


def unpacked(code: str) -> Parcel:
    """What the code holds, checked as its file would be."""
    kind, content = _opened(code)
    if kind == "R":
        return parse_club_rules(files.decode(content))
    return _warband(content)[0] if kind == "W" else _battle(content)


def stamp_on(code: str) -> Stamp | None:
    """That of a warband's code, if it has one."""
    return _warband(_opened(code)[1])[1]


def _opened(code: str) -> tuple[str, bytes]:
    if not (found := _CODE.match(code.upper())):
        raise BadInput(_CUT_SHORT)
    kind, version, letters = found.groups()
    if version != _FORMAT:
        raise BadInput(Fault("", "That link was made by a newer wavering.", "Upgrade to open it."))
    return kind, _inflated(letters[:LONGEST])


def _inflated(letters: str) -> bytes:
    unpacker = zlib.decompressobj(zdict=_WORDS)
    try:
        content = unpacker.decompress(b32decode(letters + "A" * (-len(letters) % 8)), files.MOST_BYTES + 1)
    except zlib.error:
        raise BadInput(_CUT_SHORT) from None
    files.within_limit(content)
    if not unpacker.eof:
        raise BadInput(_CUT_SHORT)
    return content


def _warband(content: bytes) -> tuple[Roster, Stamp | None]:
    text = files.decode(content)
    try:
        data = codec.parsed(text)
        stamp = codec.from_data(data.pop(_STAMP), Stamp) if _STAMP in data else None
        roster = identified(codec.from_data(data, Roster))
        sound = sound_warband(roster) and all(":" in key for key in roster.treated)
    except codec.GARBLED:
        sound = False
    if not sound:
        raise BadInput(_DAMAGED)
    with catalogue.playing(catalogue.game_for(roster)):
        own.read(to_toml(roster))  # it refuses whatever it would refuse in an upload
    return roster, stamp


def _battle(content: bytes) -> Incoming:
    match list(incoming.read(content)):
        case [Incoming(Listing(kind="battle", damaged=False) as listing, events)]:
            return Incoming(listing._replace(owner="", deleted=False), events)
    raise BadInput(_DAMAGED)
