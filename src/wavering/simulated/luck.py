"""One battle's luck, as a stream of its own for each thing that is rolled for.

So a rule that adds or drops a roll leaves everybody's other dice as they were, and two sets of rules can be compared
on far fewer battles. Each stream is a multiplicative congruential generator, whose multiplier comes from its name.
"""

from dataclasses import dataclass
from hashlib import blake2b

_PRIME = 2**30 - 35  # the greatest by which Python divides in one step


def _number_for(words: str) -> int:
    """The same on every machine, which `hash` is not."""
    return int.from_bytes(blake2b(words.encode(errors="replace"), digest_size=8).digest()) % (_PRIME - 2) + 2


@dataclass(slots=True)
class _Stream:
    multiplier: int
    battle: object = None  # in which it was last drawn on
    drawn: int = 0


class Luck:
    def __init__(self, seed: int = 0, number: int = 0) -> None:
        self._streams: dict[str, _Stream] = {}
        self.turn_to(seed, number)

    def turn_to(self, seed: int, number: int) -> None:
        """Another battle's luck. Each stream starts afresh when it is next drawn on."""
        self._start = _number_for(f"battle {number} of {seed}")
        self._battle = object()

    def draw(self, purpose: str, ways: int = _PRIME) -> int:
        """From 0 up to `ways`, each as likely as another."""
        try:
            stream = self._streams[purpose]
        except KeyError:
            stream = self._streams[purpose] = _Stream(_number_for(purpose))
        if stream.battle is not self._battle:
            stream.battle, stream.drawn = self._battle, self._start
        drawn = stream.drawn = stream.drawn * stream.multiplier % _PRIME
        return drawn % ways
