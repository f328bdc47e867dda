"""The shipped deals: a JSON file each, named by grade and code, with the line as `.hokm` text."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from hokm_tutor.course.folders import exercises_folder
from hokm_tutor.course.masters.deal import CardWorth, KeyDecision, MasterDeal, Punishment, Reviewed
from hokm_tutor.game.cards import Card, Cards, Suit
from hokm_tutor.game.folding import fold
from hokm_tutor.game.notation import read_game, write_game
from hokm_tutor.game.round import Round
from hokm_tutor.locales import HokmError, Message, quote

VERSION = 1


def masters_folder() -> Path:
    return exercises_folder() / "masters"


@cache
def master_grades() -> dict[str, int]:
    """Each deal's code, and its grade. No file is opened."""
    names = sorted(path.stem.split("-") for path in masters_folder().glob("[1-5]-*.json"))
    return {code: int(grade) for grade, code in names}


def master_code(typed: str) -> str | None:
    """The code in what was typed, or in a link, if a deal has it."""
    code = fold(typed.strip().rpartition("code=")[2]).upper()
    return code if code in master_grades() else None


@cache
def master_deal(code: str) -> MasterDeal:
    if code not in master_grades():
        raise HokmError("puzzles.refusal.unknown_code", word=quote(code))
    return read_deal(masters_folder() / f"{master_grades()[code]}-{code}.json")


def read_deal(path: Path) -> MasterDeal:
    """A file just as the miner wrote it."""
    stored = json.loads(path.read_text(encoding="utf-8"))
    turns = {
        turn["at"]: Reviewed(tuple(map(_worth, turn["worths"])), _key(**turn["key"]) if turn["key"] else None)
        for turn in stored["turns"]
    }
    return MasterDeal(read_line("\n".join(stored["line"])), turns, stored["grade"])


def read_line(text: str) -> Round:
    line = read_game(text).game
    assert isinstance(line, Round)
    return line


def write_deal(deal: MasterDeal, folder: Path) -> Path:
    turns = [{"at": at, "key": turn.key, "worths": turn.worths} for at, turn in deal.turns.items()]
    stored = {"format": VERSION, "grade": deal.grade, "line": write_game(deal.line).splitlines(), "turns": turns}
    path = folder / f"{deal.grade}-{deal.code}.json"
    path.write_text(json.dumps(_plain(stored), indent=1, ensure_ascii=False) + "\n", encoding="utf-8", newline="\n")
    return path


def with_cards(message: Message, name: Callable[[Card], Card]) -> Message:
    """The same sentence, with each card in it renamed."""

    def renamed(value: object) -> object:
        if isinstance(value, Message):
            return with_cards(value, name)
        if isinstance(value, tuple | list):
            return tuple(map(renamed, value))
        return name(value) if isinstance(value, Card) else value

    return Message(message.key, **{word: renamed(value) for word, value in message.values.items()})


def _plain(value: Any) -> Any:
    if isinstance(value, Message):
        return _plain({"sentence": value.key, **value.values})
    if isinstance(value, KeyDecision | CardWorth | Punishment):
        return _plain(value._asdict())
    if isinstance(value, dict):
        return {name: _plain(part) for name, part in value.items()}
    if isinstance(value, Cards):
        return str(value)
    return [*map(_plain, value)] if isinstance(value, tuple | list) else value


def _cards(text: str) -> Cards:
    return Cards(map(Card, text.split()))


def _worth(stored: dict[str, Any]) -> CardWorth:
    how = stored["punishment"]
    punishment = how and Punishment(tuple(map(_cards, how["hands"])), _cards(how["then"]), _cards(how["instead"]))
    return CardWorth(**stored)._replace(cards=_cards(stored["cards"]), punishment=punishment)


def _key(idea: str, usual: str, plan: object, fact: object) -> KeyDecision:
    return KeyDecision(idea, Card(usual), _said(plan), _said(fact))


def _said(value: Any) -> Any:
    """A sentence, or a value in one. A text is a suit, a card or several cards."""
    if isinstance(value, dict):
        return Message(value["sentence"], **{name: _said(part) for name, part in value.items() if name != "sentence"})
    if isinstance(value, str):
        return Suit(value) if len(value) == 1 else Card(value) if len(value) == 2 else _cards(value)
    return tuple(map(_said, value)) if isinstance(value, list) else value
