"""A tap that needs one more answer before it can count."""

from collections.abc import Collection, Iterable

from wavering.reading.form import Form


class Unanswered(Exception):
    """Nothing has been saved. The tap is to be sent again, with one of the choices under `field`."""

    def __init__(self, question: str, field: str, choices: Iterable[str]) -> None:
        super().__init__(question)
        self.field, self.choices = field, list(choices)


def answer_in(form: Form, question: str, field: str, choices: Collection[str]) -> str:
    if (said := form.text(field, 1000)) not in choices:
        raise Unanswered(question, field, choices)
    return said
