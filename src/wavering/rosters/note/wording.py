"""A line in the usual words: without its costs, and with one way to say each thing."""

import re

from wavering.rosters.note.parts import pattern

_TERM = r"(?:\d{1,2} ?[x*] ?)?\d{1,4}(?: ?gc)?"
_SUM = pattern(rf"(?:\b\d+ ?[x*]? ?(?=\())?\(?\b{_TERM}(?: ?\+ ?{_TERM})++(?: ?= ?{_TERM})?(?! ?[a-z])\)?")
_COST = pattern(
    r"[=@]? ?\b\d+ ?(?:gcs?|gold(?: crowns)?|crowns|pts|points|g)\b\.?(?: each| ea\b| upkeep)?|[=@] ?\d+\b(?: each)?"
    r"|\bupkeep:? ?\d+(?: ?gc)?|\b\d+(?: ?gc)? upkeep|=> ?\d+|\(\+\d+\)|(?<=\.) total:? \d+\.?$"
)
_LABELS = "equipment|gear|weapons|rules|mutations?|spells?|prayers?|qty"
# Other ways to part a warrior from his gear, each with the usual one.
_RESPELT = (
    (re.compile(r" ?(?:\.{2,}|\u2026)[.\u2026]* ?"), " - "),
    (pattern(r" (?:dual|double)[ -]wield(?:ing)? "), " with two "),
    (pattern(r"\. +(?:they|he|she|each|all|both) (?:(?:are|is) \w+ with|carry|carries|have|has) "), " with "),
    (pattern(r"(?<=[a-z])\s+\d{1,3}\s+(?=\dx )"), ", "),  # "Gor 35 1x Club 3 1x Axe"
    (pattern(r"(?<=[a-z]{3}) \+ (?=\d? ?x? ?[a-z]{2})"), ", "),
    (pattern(r", (?=(?:named|called) )"), " "),
    (pattern(r" \(((?:named|called) [^()]++)\)"), r" \1, "),
    (re.compile(r" #\d{1,2}\b"), ""),
    (pattern(r"(?:^|(?<=[:,;-] ))([a-z][a-z ]{0,30}+)\((?:cured|lost|removed)\)"), r"no longer \1"),
    (pattern(r" (?:w\.|wielding|carrying) "), " with "),
    (re.compile(r" w (?=\d? ?[A-Za-z]{3})| W (?=[A-Z]{4})"), " with "),
    (pattern(rf"(?: ?[.,;|\u2013\u2014-]|(?<=[()])) ?(?:skills?|injur(?:y|ies)|{_LABELS}):"), " with "),
    (pattern(r"[.,;] +(?:each )?with "), " with "),
    (pattern(r"(?<=[a-z]),? and (?=(?:one|two|three|\d|another|the (?:others?|rest)) (?:with|has|have) )"), ", "),
    (pattern(r"(?<=, )another(?= with | has )"), "one"),
    (
        pattern(
            r"(?<=[,;:(-])( ?(?:one|two|three|\d|the others?|the rest)) (?:(?:is|are|has|have) |(?=miss|mng|absent))"
        ),
        r"\1 with ",
    ),
    (pattern(r"\bhalf a dozen "), "6 "),
    (pattern(r"\ba dozen "), "12 "),
    (pattern(r"\ba couple of "), "2 "),
    (pattern(r"^(?:and )?(?:then|plus|also|finally),? (?=\d|an? )"), ""),
    (pattern(r"^((?:hench(?:m[ae]n)? )?group) [a-z]\b(?= ?[:(-])"), r"\1"),  # "Group B: 2" is no Bravery
)


def usual(text: str) -> str:
    text = re.sub(r"[(\[] *[)\]]", "", _COST.sub(" ", _SUM.sub(" ", text)))
    for form, plain in _RESPELT:
        text = form.sub(plain, text)
    return re.sub(r" +\. *$", "", text).strip(" \t-:,")
