"""Questions that only two or three players have to ask."""

from enum import StrEnum

from hokm_tutor.course.lessons.questions import HOW_MANY_OF_A_SUIT, Question, require
from hokm_tutor.game.cards import Suit
from hokm_tutor.game.rules import CHOICES
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message, key_for
from hokm_tutor.table.scene import Ask, Choice


class Winner(StrEnum):
    """The three seats in order, and then nobody."""

    SOUTH = "south"
    EAST = "east"
    WEST = "west"
    NOBODY = "nobody"

    def say(self, lang: str, style: str) -> str:
        keys = {"south": "table.you", "east": "game.seat.east", "west": "game.seat.west", "nobody": "tables.nobody"}
        return Message(keys[self]).text(lang)


def winner_of_three(view: View, suit: Suit | None) -> Question:
    if view.rules.players != 3 or not view.scored or view.trick:
        raise HokmError("tables.needs.three")
    rules, (fewest, second, most) = view.rules, sorted(view.tricks)
    left, right = rules.hand_size - sum(view.tricks), Winner.NOBODY
    if view.winner is None:
        how = "tables.winner.catchable" if rules.three_decided == "uncatchable" else "tables.winner.short"
    else:
        right = list(Winner)[view.winner]
        if view.tricks[view.winner] < most:
            how = "tables.winner.level"
        elif rules.three_decided != "uncatchable":
            how = "tables.winner.reached" if most >= rules.tricks_to_win else "tables.winner.most"
        else:
            how = "tables.winner.kot" if not second else "tables.winner.uncatchable" if left else "tables.winner.most"
    counts = {"most": most, "second": second, "fewest": fewest, "left": left, "reach": second + left}

    def why(_: Choice) -> Message:
        return Message(how, target=rules.tricks_to_win, **counts)

    prompt = Message(key_for("tables.winner.prompt_*", rules.three_decided, CHOICES["three_decided"]), left=left)
    usual = "tables.winner.hint_chase" if rules.three_decided == "uncatchable" else "tables.winner.hint_target"
    special = {"tables.winner.level": "tables.winner.hint_level", "tables.winner.kot": "tables.winner.hint_kot"}
    hint = Message(special.get(how, usual), target=rules.tricks_to_win)
    return Question(view, Ask("suit", tuple(Winner)), (right,), prompt, hint, why, dull=most < 6)


def unseen_of_suit(view: View, suit: Suit | None) -> Question:
    """Counts what only this seat saw go out, and the 2 that three players leave out."""
    require(suit, "exercises.needs.suit")
    if view.phase is not Phase.PLAY or view.history or len(view.hand) < view.rules.hand_size or not view.out:
        raise HokmError("tables.needs.first_lead")
    held, unseen = len(view.holding(suit)), len(view.unseen_in(suit))
    out = [card for card in (*view.set_aside, *view.gone) if card.suit is suit]

    def why(count: Choice) -> Message:
        if count == unseen:
            return Message("tables.unseen.right", held=held, out=len(out), unseen=unseen)
        if count == unseen + len(out):
            return Message("tables.unseen.forgot", cards=out)
        return Message("tables.unseen.wrong", held=held, suit=suit)

    if view.rules.players == 3:
        prompt = Message("tables.unseen.prompt_three", suit=suit, removed=view.rules.removed)
    else:
        prompt = Message("tables.unseen.prompt_two", suit=suit)
    return Question(view, HOW_MANY_OF_A_SUIT, (unseen,), prompt, Message("tables.unseen.hint"), why, dull=not out)
