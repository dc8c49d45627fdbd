"""Numbers from the older D6 edition (version 9), which roster sheets still carry."""

from collections.abc import Mapping, Sequence

from wavering.core.faults import BadInput, Fault
from wavering.core.game import WrittenNumbers
from wavering.games.coreheim.lists import LISTS

_LD = dict(zip(range(3, 12), (1, 2, 3, 4, 6, 8, 9, 11, 12), strict=True))
_ROLLED = ("ws", "bs", "i")


def from_d6(stats: Mapping[str, int]) -> dict[str, int]:
    """Convert what can be converted: WS needs `s` beside it, and Ld must be one that 2D6 knew."""
    converted = {key: stats[key] for key in ("m", "t", "w", "a") if key in stats}
    if "ws" in stats and stats.get("s", 7) <= 6:
        converted["ws"] = min(12, 13 - round((7 - stats["ws"]) * (7 - stats["s"]) / 3))
    if "bs" in stats:
        converted["bs"] = stats["bs"] + 6
    if "i" in stats:
        converted["i"] = 2 * stats["i"] - 1
    if stats.get("ld") in _LD:
        converted["ld"] = _LD[stats["ld"]]
    return converted


def update_numbers(rows: Sequence[WrittenNumbers], faction: str | None) -> list[str]:
    """Bring a sheet's numbers to the D12 edition, in place, and say what was done."""
    if not _is_d6(rows, faction):
        strength = [stats.pop("s") for _, _, stats in rows if "s" in stats]
        return ["The S column is not read: the D12 edition has no Strength."] if strength else []
    notes = ["The sheet's numbers are from the older D6 edition (v9): WS, BS, I and Ld are converted to D12."]
    for place, _, stats in rows:
        converted = from_d6(stats)
        if "ld" in stats and "ld" not in converted:
            raise BadInput(Fault(f"{place}, ld", f"Ld {stats['ld']}+ is not a D6 edition number.", "Write 3+ to 11+."))
        if "ws" in stats and "ws" not in converted:
            notes.append(f"WS at {place} cannot be converted without S, so the type's is used, if it has one.")
        stats.clear()
        stats.update(converted)
    return notes


def _is_d6(rows: Sequence[WrittenNumbers], faction: str | None) -> bool:
    d12 = [place for place, _, stats in rows if any(stats.get(key, 0) > 6 for key in _ROLLED)]
    # No recruit of the D12 edition is this good.
    d6 = [place for place, _, stats in rows if place not in d12 and min(stats.get("ws", 7), stats.get("bs", 7)) <= 4]
    if d12 and any(place in d6 and "s" in stats for place, _, stats in rows):
        problem = f"These are D6 edition numbers, but {d12[0]} has D12 ones."
        raise BadInput(Fault(d6[0], problem, "Write every row in one edition."))
    if d12 or d6 or any("s" in stats for _, _, stats in rows):
        return not d12
    lean = 0
    for _, profile, stats in rows:
        listed = LISTS.profile(profile, faction).stats.items() if profile else {}.items()
        lean += len(from_d6(stats).items() & listed) - len(stats.items() & listed)
    if lean == 0 and (unsure := [place for place, _, stats in rows if from_d6(stats) != stats]):
        problem = "These numbers could be of the D6 or of the D12 edition."
        raise BadInput(Fault(unsure[0], problem, "Give each warrior's WS and BS too, or his type from the lists."))
    return lean > 0
