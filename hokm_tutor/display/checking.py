"""What the checker found in a learner's function: the verdict, and the failing case as cards."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any

from hokm_tutor.course.coding.answers import AnyOf, Near, SuchThat
from hokm_tutor.course.coding.task import Task
from hokm_tutor.course.coding.trying import Checkup
from hokm_tutor.display.markup import section
from hokm_tutor.display.pictures import cards_picture, round_picture, table_picture
from hokm_tutor.game.cards import Card, Cards, Suit
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.trick import Play
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message, say

_STYLE = """
.hokm-check { padding: .1em .8em; border-inline-start: .3em solid #888; overflow-wrap: anywhere; }
.hokm-check.hokm-passed { border-color: #17794d; background: #17794d18; }
.hokm-check.hokm-wrong { border-color: #d9730d; }
.hokm-report .hokm-check dl { display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr); gap: .5em 1em;
  align-items: center; margin: .6em 0; }
.hokm-report .hokm-check :is(dt, dd) { float: none; width: auto; margin: 0; padding: 0; }
.hokm-report .hokm-check dt { font-weight: 600; overflow-wrap: normal; }
.hokm-check svg[role] { height: auto; vertical-align: middle; }
.hokm-check .hokm-row > svg { width: auto; max-height: 9.5em; zoom: .8; }
.hokm-report .hokm-check pre { margin: .4em 0; padding: .5em .8em; max-height: 30em; overflow: auto;
  border-radius: .4em; background: #8882; font-size: .9em; text-align: left; white-space: pre; }
.hokm-report .hokm-check code { unicode-bidi: isolate; }
.hokm-report .hokm-check .hokm-help { font-size: .85em; }
"""
# On a phone, a case's names go above their cards.
_NARROW = """<style>
.hokm-check { container-type: inline-size; }
.hokm-check .hokm-help code { display: inline-block; }
@container (width < 26em) { .hokm-report div.hokm-check dl { grid-template-columns: minmax(0, 1fr); gap: .2em; } }
</style>"""


def checkup_html(checkup: Checkup, task: Task, lang: str) -> str:
    parts = [sentence(checkup.verdict, lang)]
    for line in checkup.lines:
        parts += sentence(Message("checking.line", number=line.number, name=line.function), lang), code(line.text)
    if rows := list(_rows(checkup, task, lang)):
        drawn = "".join(f"<dt>{label}</dt><dd>{_drawn(value, lang)}</dd>" for label, value in rows)
        parts.append(f"{_NARROW}<dl>{drawn}</dl>")
    if checkup.printed:
        parts += sentence(Message("checking.printed"), lang), code(checkup.printed)
    parts += (sentence(note, lang, "hokm-notice") for note in checkup.notes)
    if checkup.state != "passed":
        call = f"check({task.name})" if lang == "en" else f'check({task.name}, lang="{lang}")'
        offer = Message("checking.help", hint=f"{call}.hint()", solution=f"{call}.solution()")
        parts.append(sentence(offer, lang, "hokm-help"))
    return framed("".join(parts), lang, checkup.state)


def checkup_text(checkup: Checkup, task: Task, lang: str) -> str:
    lines = [checkup.verdict.text(lang)]
    for line in checkup.lines:
        lines.append(f"{Message('checking.line', number=line.number, name=line.function).text(lang)} {line.text}")
    lines += (f"{re.sub('<.*?>', '', label)}: {_written(value, lang)}" for label, value in _rows(checkup, task, lang))
    if checkup.printed:
        lines += Message("checking.printed").text(lang), checkup.printed.rstrip()
    return "\n".join([*lines, *(note.text(lang) for note in checkup.notes)])


def framed(inside: str, lang: str, state: str = "untried") -> str:
    return section(f'<div class="hokm-check hokm-{state}">{inside}</div>', lang, _STYLE)


def sentence(message: Message, lang: str, kind: str = "") -> str:
    """What a catalogue puts between backticks is Python."""
    text = re.sub("`\u2068?(.+?)\u2069?`", r'<code dir="ltr">\1</code>', message.html(lang))
    return f'<p class="{kind}">{text}</p>'


def code(source: str) -> str:
    return f'<pre dir="ltr">{escape(source)}</pre>' if source else ""


def _rows(checkup: Checkup, task: Task, lang: str) -> Iterator[tuple[str, Any]]:
    if checkup.case is not None:
        yield from zip((f'<code dir="ltr">{name}</code>' for name in task.parameters), checkup.case, strict=True)
    if returned := checkup.returned:
        expected = checkup.expected
        if isinstance(expected, AnyOf):
            answers = [task.form.read(one) for one in expected.answers]
            key = "checking.expected" if len(answers) == 1 else "checking.expected_any"
            yield Message(key).html(lang), answers[0] if len(answers) == 1 else answers
        else:
            yield Message("checking.expected").html(lang), _expectation(expected, task)
        can_draw = _is_cards(returned.value) or _is_hands(returned.value)
        yield Message("checking.returned").html(lang), returned.value if can_draw else returned


def _expectation(expected: Any, task: Task) -> Any:
    if isinstance(expected, Near):
        return Message("checking.near", value=f"{float(expected.value):.4g} ± {expected.error:.2g}")
    return expected.words if isinstance(expected, SuchThat) else task.form.read(expected)


def _is_cards(value: object) -> bool:
    if not isinstance(value, list | tuple | set | frozenset) or not value:
        return isinstance(value, Card)
    return all(isinstance(item, Card) for item in value) and len(set(value)) == len(value)


def _is_hands(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(map(_is_cards, value))


def _is_history(value: object) -> bool:
    """A list of `(seat, card)`, in order of play."""
    plays = value if isinstance(value, list) else []
    return bool(plays) and all(isinstance(play, tuple) and tuple(map(type, play)) == (int, Card) for play in plays)


def _drawn(value: Any, lang: str) -> str:
    if _is_cards(value):
        return f'<span class="hokm-row">{cards_picture(value, lang=lang)}</span>'
    if isinstance(value, View | Round):
        table = table_picture(value, lang=lang) if isinstance(value, View) else round_picture(value, lang=lang)
        tricks = earlier_tricks(value.finished_tricks, value.rules)
        return "<br>".join([table, *(trick.html(lang) for trick in tricks)])
    if _is_hands(value):
        return "<br>".join(_drawn(item, lang) for item in value)
    if _is_history(value):
        return "<br>".join([*_trick_by_trick(value, lang), f'<code dir="ltr">{escape(repr(value))}</code>'])
    if isinstance(value, Message):
        return value.html(lang)
    python = f'<code dir="ltr">{escape(_written(value, lang))}</code>'
    return f"{python} {value.symbol} {say(value, lang)}" if isinstance(value, Suit) else python


def _trick_by_trick(history: list[tuple[int, Card]], lang: str) -> Iterator[str]:
    for number, at in enumerate(range(0, len(history), 4), 1):
        yield Message("checking.trick", number=number, seat=Rules().seat_name(history[at][0]), cards=()).html(lang)
        yield _drawn([card for _, card in history[at : at + 4]], lang)


def _written(value: Any, lang: str) -> str:
    if isinstance(value, Message):
        return value.text(lang)
    if callable(value):
        return str(getattr(value, "__name__", value))
    return str(getattr(value, "as_python", None) or repr(list(value) if isinstance(value, Cards) else value))


def earlier_tricks(tricks: Iterable[Sequence[Play]], rules: Rules) -> Iterator[Message]:
    """A table shows one trick, and counting needs them all."""
    for number, plays in enumerate(tricks, 1):
        cards = [card for _, card in plays]
        yield Message("checking.trick", number=number, seat=rules.seat_name(plays[0].seat), cards=cards)
