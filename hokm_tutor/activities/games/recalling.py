"""Last night's deal: click in your own hand and the tricks that you remember, then ask the coach."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Self

from hokm_tutor.activities.games import commentary
from hokm_tutor.activities.games.coaching import Coaching
from hokm_tutor.activities.games.deal_draft import DealDraft, whose
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.games.round_review import open_review
from hokm_tutor.activities.games.trick_list import trick_rows
from hokm_tutor.activities.room import Room
from hokm_tutor.game.cards import Cards
from hokm_tutor.game.notation.writing import write_recollection
from hokm_tutor.game.recollection import Recollection, trick_number
from hokm_tutor.game.spelling import parse_card
from hokm_tutor.game.view import View
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message, quote
from hokm_tutor.players.choices import has_choice
from hokm_tutor.table.fields import Inbox
from hokm_tutor.table.playing import legal_move
from hokm_tutor.table.scene import Action, Activity, Ask, Choice, Felt, Look, Note, Panel, Scene, Tone, Turn
from hokm_tutor.table.timeline import ends_a_trick

_DRAFT, _IN_HAND = "remembered-deal", "remembered-deal-open"  # settings of the learner's record


def was_left_open(progress: Progress) -> bool:
    return bool(progress.setting(_IN_HAND))


class Recalling(Activity):
    """Every change is stored at once, so a reload loses nothing."""

    def __init__(self, room: Room, open_text: Callable[[bytes], object]) -> None:
        self._room, self._open_text = room, open_text
        self._draft = DealDraft.from_stored(room.progress.setting(_DRAFT) or "") or self._blank()
        self._earlier: list[DealDraft] = []  # the latest last
        self._aside = False  # a click is on a card that went out, and not on one of the hand
        self._show(dealing=not self._draft.is_dealt)

    def enter(self) -> Self:
        self._room.progress.remember(_IN_HAND, "yes")
        self._room.enter(self)
        return self

    def leave(self) -> None:
        self._room.progress.remember(_IN_HAND, "")
        self._room.leave()

    def take(self, recalled: Recollection, title: str) -> None:
        """A typed deal. Undo brings back the one that was here."""
        self._change(DealDraft.of(recalled, quote(title)), dealing=False)

    def scene(self) -> Scene:
        scene, title = self._hand_scene() if self._dealing else self._play_scene(), self._draft.title
        may_undo = bool(self._earlier or (self._draft.plays and not self._dealing))
        return scene.framed(
            title=Message("games.title.typed", title=title) if title else Message("recall.title"),
            actions=(
                Action(Message("table.action.undo"), self._undo, enabled=may_undo),
                Action(Message("recall.action.afresh"), self._start_afresh, enabled=bool(self._draft.hand)),
                Action(Message("games.action.close"), self.leave, name="leave"),
            ),
            fields=[Inbox(self._open_text)],
        )

    def _hand_scene(self) -> Scene:
        draft, rules = self._draft, self._draft.rules
        ready, aside = draft.is_dealt, self._aside and rules.players == 2
        actions = [Action(Message("recall.action.to_play"), partial(self._show, dealing=False), ready, ready)]
        if rules.players == 2:
            actions.append(Action(Message("recall.action.aside"), self._switch_pile, on=aside))
        prompt = Message("recall.ask.hand", count=len(draft.hand), full=rules.hand_size)
        panel = Panel(
            prompt=Message("recall.ask.aside") if aside else prompt,
            notes=(Note(Message("recall.went_out", cards=draft.set_aside)),) if draft.set_aside else (),
            actions=tuple(actions),
            fields=draft.form(partial(self._change, dealing=True)),
        )
        turn = Turn(partial(self._toggle, aside), Ask("card", rules.pack))
        return Scene(panel, Felt(draft.view(), turn, Look("off"), (draft.seat,)))

    def _play_scene(self) -> Scene:
        (recalled, trouble), at, hint = self._draft.possible, self._at, self._hint
        view, last = recalled.views[at], len(recalled.moves)
        mine = view.turn == view.seat and not view.over
        turn = None if view.over else Turn(self._play, None if mine else Ask("card", view.rules.pack))
        marks: dict[Choice, Tone] = {recalled.moves[at]: "plain"} if at < last else {}
        felt = Felt(
            view, turn, Look(guided=True), (view.seat,), {}, hint.marks if hint else marks, held=ends_a_trick(view)
        )
        notes = (hint.hint,) if hint else commentary.result(felt)
        if trouble:
            rest_gone = replace(self._draft, plays=Cards(recalled.moves))
            forget = Action(Message("recall.action.forget"), partial(self._change, rest_gone, dealing=False))
            notes += (Note(Message("recall.set_back", cause=trouble, card=self._draft.plays[last]), "wrong", forget),)
        onward = (
            Action(Message("table.action.next"), partial(self._go_to, at + 1)),
            Action(Message("games.action.last"), partial(self._go_to, last)),
        )
        has_chosen = any(map(has_choice, recalled.views[:-1]))
        panel = Panel(
            prompt=None if view.over else _question(view, recalled.moves[at : at + 1]),
            notes=notes,
            actions=(
                Action(Message("recall.action.ask"), partial(self._ask, view), enabled=mine),
                Action(
                    Message("recall.action.review"),
                    partial(self._review, recalled),
                    view.over and has_chosen,
                    has_chosen,
                ),
                Action(Message("table.action.back"), partial(self._go_to, at - 1), enabled=at > 0),
                *(onward if at < last else ()),
                Action(Message("recall.action.to_hand"), partial(self._show, dealing=True)),
            ),
            tricks=trick_rows(recalled.views, min(at, last - 1), partial(self._open, recalled)),
        )
        return Scene(
            panel, felt, save=lambda lang: ("deal.hokm", write_recollection(recalled, self._draft.title, lang))
        )

    def _toggle(self, aside: bool, choice: Choice) -> None:
        self._change(self._draft.toggled(parse_card(str(choice)), aside=aside), dealing=True)

    def _switch_pile(self) -> None:
        self._aside = not self._aside

    def _play(self, choice: Choice) -> None:
        at, card = self._at, parse_card(str(choice))
        so_far = Recollection(self._draft.possible[0].views[: at + 1])
        if so_far.now.turn == so_far.now.seat:
            legal_move(so_far.now, card)  # for its refusal, which says "you"
        so_far.play(card)
        self._change(self._draft.with_card(at, card), dealing=False)
        self._go_to(at + 1)

    def _undo(self) -> None:
        """After a reload the earlier steps are forgotten, and it takes back the last card."""
        draft = self._earlier.pop() if self._earlier else replace(self._draft, plays=Cards(self._draft.plays[:-1]))
        in_play = not self._dealing or draft.plays != self._draft.plays
        self._keep(draft, dealing=not (in_play and draft.is_dealt))

    def _start_afresh(self) -> None:
        self._change(self._blank(), dealing=True)

    def _blank(self) -> DealDraft:
        return DealDraft(rules=MyTable.recall(self._room.progress).rules)

    def _change(self, draft: DealDraft, *, dealing: bool) -> None:
        if draft != self._draft:
            self._earlier.append(self._draft)
        self._keep(draft, dealing=dealing)

    def _keep(self, draft: DealDraft, *, dealing: bool) -> None:
        self._draft = draft
        self._room.progress.remember(_DRAFT, draft.stored())
        self._show(dealing=dealing)

    def _show(self, *, dealing: bool) -> None:
        self._dealing = dealing
        self._go_to(0 if dealing else len(self._draft.possible[0].moves))

    def _go_to(self, at: int) -> None:
        self._at = at
        self._hint: Coaching | None = None

    def _open(self, recalled: Recollection, span: range) -> None:
        """At the learner's turn in the trick, where the coach can be asked."""
        self._go_to(next((at for at in span if recalled.views[at].turn == recalled.now.seat), span.stop))

    def _ask(self, view: View) -> None:
        self._hint = Coaching(self._room, view)

    def _review(self, recalled: Recollection) -> None:
        open_review(self._room, MyTable.recall(self._room.progress).level, recalled, recalled.now.seat)


def _question(view: View, entered: tuple[object, ...]) -> Message:
    number, seat, mine = trick_number(view), whose(view, view.turn), view.turn == view.seat
    if entered:
        return Message(
            "recall.ask.correct_own" if mine else "recall.ask.correct", number=number, seat=seat, card=entered[0]
        )
    return Message("recall.ask.own" if mine else "recall.ask.other", number=number, seat=seat)
