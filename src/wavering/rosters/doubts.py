"""The words by which a reader marks a doubt in its notes, so that an answer can repeat it above itself."""

import re

PSYCHOLOGY = re.compile(
    r"\b(?:fear|terr(?:or|if)|horr|psych|panic|stupid|frenz|berserk|hatred|hates?\b|leadership|all alone|rout\b"
    r"|animosity|unbreakable|coward|scared|afraid|courage|brave|craz|madness|stubborn|cold.blood)",
    re.IGNORECASE,
)
MAY_CAUSE = re.compile(r"(?P<who>.+) may cause (?P<what>\w+), going by the notes\.")
NOT_APPLIED = "not applied"
TOUCHES = "touches on psychology"
MAY_BE_A_WARRIOR = "but may be a warrior. If so, give a count and some gear, as in 1 Mudlark with a club."
REST_UNREAD = "The rest of the text reads as prose. If another list in it is meant, give that one alone."
UNCOUNTED = "has no count, and is taken as one model. If there are more, write as in 3 Zombies."
FOR_ALL = "is given to nobody. Write it on the line of each who has it."
SET_ASIDE = "If they do fight, list them without that title."
EACH_HAS_ALL = "is given to each of the group. If they share it out, give each kind of warrior a row."
MAY_BE_SHARED = "is taken as two for each of the group. If they have one each, leave out the number."
ENDINGS = (MAY_BE_A_WARRIOR, MAY_BE_SHARED, EACH_HAS_ALL, SET_ASIDE, FOR_ALL, UNCOUNTED, REST_UNREAD)
