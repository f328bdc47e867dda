"""How a learner's answer is compared with the engine's: both are read into one form, and then must agree."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import isclose
from numbers import Rational, Real
from typing import Any, NamedTuple

from hokm_tutor.game.cards import Cards, arrange
from hokm_tutor.game.spelling import parse_card, parse_cards, parse_trump
from hokm_tutor.locales import Message


class AnswerForm(NamedTuple):
    words: Message  # ends the sentence "The answer should be …"
    read: Callable[[Any], Any]  # raises TypeError or ValueError for anything of another form


@dataclass(frozen=True)
class AnyOf:
    """Several answers are right."""

    answers: Iterable[Any]


@dataclass(frozen=True)
class Near:
    """An estimate is right within its error."""

    value: float | Fraction
    error: float


@dataclass(frozen=True)
class SuchThat:
    """Any answer is right that passes the test, once it is read into its form."""

    test: Callable[[Any], bool]
    words: Message  # stands where the expected answer would


def is_right(answer: Any, expected: Any, form: AnswerForm) -> bool:
    """`answer` has been read into the form."""
    if isinstance(expected, AnyOf):
        return any(is_right(answer, one, form) for one in expected.answers)
    if isinstance(expected, Near):
        return bool(abs(answer - expected.value) <= expected.error)
    if isinstance(expected, SuchThat):
        return expected.test(answer)
    wanted = form.read(expected)
    return isclose(answer, wanted) if isinstance(answer, float) and isinstance(wanted, float) else answer == wanted


def or_none(form: AnswerForm) -> AnswerForm:
    words = Message("checking.form.or_none", form=form.words)
    return AnswerForm(words, lambda answer: None if answer is None else form.read(answer))


def _card_row(answer: Any) -> Cards:
    if isinstance(answer, set | frozenset):
        raise TypeError("a set has no order")
    return parse_cards(answer)


def _number(answer: Any) -> float:
    if isinstance(answer, bool) or not isinstance(answer, Real):
        raise TypeError("not a number")
    return float(answer)


def _whole(answer: Any) -> int:
    if not _number(answer).is_integer():
        raise ValueError("not whole")
    return int(answer)


def _fraction(answer: Any) -> Fraction:
    if isinstance(answer, bool) or not isinstance(answer, Rational):
        raise TypeError("not exact")
    return Fraction(answer)


def _truth(answer: Any) -> bool:
    return (False, True).index(answer) == 1


def _plain(answer: Any) -> Any:
    """A list is as good as a tuple, and any mapping as a dict."""
    if isinstance(answer, Mapping):
        return {key: _plain(item) for key, item in answer.items()}
    if isinstance(answer, str | set | frozenset) or not isinstance(answer, Iterable):
        return answer
    return [_plain(item) for item in answer]


CARD = AnswerForm(Message("checking.form.card"), parse_card)
CARD_SET = AnswerForm(Message("checking.form.card_set"), lambda answer: arrange(parse_cards(answer)))
CARD_ROW = AnswerForm(Message("checking.form.card_row"), _card_row)
SUIT = AnswerForm(Message("checking.form.suit"), parse_trump)
SUIT_SET = AnswerForm(Message("checking.form.suit_set"), lambda answer: sorted(set(map(parse_trump, answer))))
WHOLE = AnswerForm(Message("checking.form.whole"), _whole)
NUMBER = AnswerForm(Message("checking.form.number"), _number)
FRACTION = AnswerForm(Message("checking.form.fraction"), _fraction)
TRUTH = AnswerForm(Message("checking.form.truth"), _truth)
PLAIN = AnswerForm(Message("checking.form.plain"), _plain)
