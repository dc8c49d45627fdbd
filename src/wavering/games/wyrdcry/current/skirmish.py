"""Edition 0.5 in the lab."""

from wavering.games.wyrdcry.aim import ACTIONS
from wavering.games.wyrdcry.current import activation, end
from wavering.games.wyrdcry.current.attack import make_attack
from wavering.games.wyrdcry.psychology import minders_if_stupid, terrifying_test
from wavering.games.wyrdcry.skirmish import PURE, Activations, skirmish

SKIRMISH = skirmish(
    plays={"combat": Activations(activation.face_tests, make_attack, lambda _: ACTIONS).fight},
    minders=minders_if_stupid,
    pure=(*PURE, end.losses, terrifying_test),
)
