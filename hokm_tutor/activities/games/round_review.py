"""The coach's review of a round, at the table: each decision as it stood, and the tricks between."""

from collections.abc import Iterator
from functools import partial
from time import monotonic
from typing import NamedTuple

from hokm_tutor.activities.games import commentary
from hokm_tutor.activities.games.coaching import Coaching
from hokm_tutor.activities.games.round_play import RoundPlay
from hokm_tutor.activities.games.trick_list import trick_rows, trick_spans
from hokm_tutor.activities.room import Room
from hokm_tutor.game.cards import Cards
from hokm_tutor.game.recollection import Recollection
from hokm_tutor.game.round import Round
from hokm_tutor.locales import Message
from hokm_tutor.players.choices import has_choice
from hokm_tutor.players.decisions import Decision, when
from hokm_tutor.players.review import Reviewing, key_decisions, mistakes, tally
from hokm_tutor.table.fields import ReviewChart
from hokm_tutor.table.scene import Action, Activity, Choice, Felt, Note, Panel, Scene, Tone, TrickRow, Wait
from hokm_tutor.table.timeline import ends_a_trick

STEP_SECONDS = 0.15  # enough that the trips to the page add little, and little enough that a click is soon answered
_TONES: dict[str, Tone] = {"good": "plain", "unlucky": "hint", "close": "plain", "mistake": "wrong"}


def open_review(room: Room, level: str, played: Round | Recollection, seat: int) -> None:
    room.enter(RoundReview(room, level, played, seat))


def play_from(room: Room, level: str, start: Round, seat: int) -> None:
    room.enter(RoundPlay(room, start, level=level, people=(seat,), review=partial(open_review, room, level)))


class _Pause(NamedTuple):
    """Where the review stops: just before a move, or just after it."""

    move: int
    made: bool = False


class RoundReview(Activity):
    """The cards are there from the start. The verdicts arrive as the coach finds them."""

    def __init__(self, room: Room, level: str, played: Round | Recollection, seat: int) -> None:
        self._room, self._level, self._moves = room, level, played.moves
        self._work = Reviewing(played, seat)
        self._views, self._steps = self._work.views, self._work.steps()
        self._states = list(played.replay()) if isinstance(played, Round) else []  # none if only one hand is known
        self._done = next(self._steps)
        self._face_up = False
        self._chosen: _Pause | None = None  # until the learner moves, the review shows what mattered most

    def scene(self) -> Scene:
        at, moments, review = self._moment, self._moments, self._done.review
        decision = None if at.made else self._decisions.get(at.move)
        felt = self._felt(at, decision)
        earlier, later = [one for one in moments if one < at], [one for one in moments if one > at]
        title = Message("games.title.review", seat=felt.view.rules.seat_name(felt.view.seat))
        titled = Message("games.review.titled", title=title, tally=tally(self._work.own))
        panel = Panel(
            title=titled if self._work.has_all_own else title,
            prompt=None if at.made else self._prompt(at, decision),
            notes=commentary.call(felt) + commentary.result(felt) if at.made else self._notes(at, decision),
            actions=(
                Action(Message("table.action.next"), lambda: self._go_to(later[0]), bool(later), bool(later)),
                Action(Message("table.action.back"), lambda: self._go_to(earlier[-1]), enabled=bool(earlier)),
                *self._ways_in(at, decision),
                Action(Message("games.action.close"), self._room.leave, main=not later, name="leave"),
            ),
            tricks=tuple(map(self._marked, trick_rows(self._views, at.move, self._open), trick_spans(self._views))),
            findings=tuple(self._findings()),
            fields=(ReviewChart(review, at.move + at.made),) if review else (),
        )
        return Scene(panel, felt, None if review else Wait(self._step, progress=self._done.share))

    @property
    def _decisions(self) -> dict[int, Decision]:
        """The learner's own, and those of partner's that cost something."""
        costly = (decision for decision in self._work.partners if decision.mark)
        return {decision.index: decision for decision in (*self._work.own, *costly)}

    @property
    def _moments(self) -> list[_Pause]:
        turns = {at for at, view in enumerate(self._views[:-1]) if view.turn == view.seat}.union(self._decisions)
        return sorted([*map(_Pause, turns), *(_Pause(span[-1], made=True) for span in trick_spans(self._views))])

    @property
    def _moment(self) -> _Pause:
        key = key_decisions(self._work.own) if self._work.has_all_own else ()
        # Bad luck is known only at the end, and is no reason to move the table then.
        first = key[0] if key and (key[0].better or key[0].trap) else None
        return self._chosen or (_Pause(first.index) if first else self._moments[0])

    def _felt(self, at: _Pause, decision: Decision | None) -> Felt:
        view = self._views[at.move + at.made]
        hands: dict[int, Cards] = dict(enumerate(self._states[at.move + at.made].hands)) if self._face_up else {}
        marks: dict[Choice, Tone] = {}
        if decision:
            hands[decision.view.seat] = decision.view.hand
            marks = {decision.better: "right"} if decision.better else {}
        if not at.made:
            marks[self._moves[at.move]] = _tone(decision) if decision else "plain"
        hands.pop(view.seat, None)
        return Felt(view, people=(view.seat,), open_hands=hands, marks=marks, held=at.made and ends_a_trick(view))

    def _prompt(self, at: _Pause, decision: Decision | None) -> Message:
        if decision is None:
            return Message("games.review.played", when=when(self._views[at.move]), move=self._moves[at.move])
        worst = mistakes(self._work.own) if self._work.has_all_own else ()
        is_worst = len(worst) > 1 and decision.index == worst[0].index
        return Message("games.review.costliest", title=decision.title) if is_worst else decision.title

    def _notes(self, at: _Pause, decision: Decision | None) -> tuple[Note, ...]:
        if decision is None:
            return (
                Note(Message("games.review.working" if has_choice(self._views[at.move]) else "games.review.forced")),
            )
        other = decision.played if decision.better else decision.trap
        watch = self._coaching(decision).watch(other) if other and not decision.by_partner else None
        return (Note(Message("review.sentences", told=decision.reasons), _tone(decision), watch),)

    def _ways_in(self, at: _Pause, decision: Decision | None) -> Iterator[Action]:
        own = decision if decision and not decision.by_partner else None
        yield Action(Message("games.action.ask_why_not"), self._coaching(own).ask if own else None, enabled=bool(own))
        if self._states:
            state = self._states[at.move + at.made]
            again = partial(play_from, self._room, self._level, state, self._views[0].seat)
            yield Action(Message("games.action.try_here"), again, enabled=not state.over)
            yield Action(Message("games.action.all_hands"), self._turn_hands, on=self._face_up)

    def _coaching(self, decision: Decision) -> Coaching:
        return Coaching(self._room, decision.view, decision.advice)

    def _marked(self, row: TrickRow, span: range) -> TrickRow:
        decisions, marks = [one for one in self._decisions.values() if one.index in span], []
        for one in sorted(decisions, key=lambda one: one.by_partner):
            if mark := Message("review.mark.hard") if one.trap else one.mark:
                marks.append(Note(Message("review.mark.partner", mark=mark) if one.by_partner else mark, _tone(one)))
        return row._replace(marks=tuple(marks))

    def _findings(self) -> Iterator[Note]:
        review = self._done.review
        yield Note(review.summary if review else Message("games.review.working"))
        for one in (*key_decisions(self._work.own), *mistakes(self._work.partners)):
            show = partial(self._go_to, _Pause(one.index))
            yield Note(one.title, _tone(one), Action(Message("games.action.show_move"), show, name=f"show:{one.index}"))

    def _open(self, span: range) -> None:
        """At the trick's costliest decision, else at the learner's turn in it."""
        moments = [moment for moment in self._moments if moment.move in span]
        marked = [one for one in self._decisions.values() if one.index in span and (one.mark or one.trap)]
        self._go_to(_Pause(max(marked, key=lambda one: one.lost).index) if marked else moments[0])

    def _go_to(self, moment: _Pause) -> None:
        self._chosen = moment

    def _turn_hands(self) -> None:
        self._face_up = not self._face_up

    def _step(self) -> None:
        end = monotonic() + STEP_SECONDS
        self._done = next(step for step in self._steps if step.review or monotonic() >= end)


def _tone(decision: Decision) -> Tone:
    return "right" if decision.trap else _TONES[decision.verdict]
