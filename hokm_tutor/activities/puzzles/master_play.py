"""One master deal at the table, from the first lead to its lesson. All turns look alike, the key ones too."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from hokm_tutor.activities.games.two_lines import TwoLines
from hokm_tutor.activities.puzzles.exploring import LookingBack
from hokm_tutor.course.masters import lessons
from hokm_tutor.course.masters.deal import ROLES, SEAT, MasterDeal, points_won
from hokm_tutor.course.masters.following import Following
from hokm_tutor.course.mastery.skills import MASTER, skill_title
from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.round import Round
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import HokmError, Message, key_for
from hokm_tutor.table.scene import Action, Activity, Choice, Felt, Look, Note, Panel, Scene, Tone, Turn, Wait
from hokm_tutor.table.timeline import Timeline

_MARKS = _HINTED, _MISSED, _SHOWN = "hinted", "missed", "shown"


class MasterPlay(Activity):
    """Records one result: a miss at the first wrong card or on asking for the answer, or else a success at the end."""

    def __init__(self, deal: MasterDeal, progress: Progress, moved: Callable[[], object] = lambda: None) -> None:
        self.deal, self._progress, self._moved = deal, progress, moved
        self._steps = Timeline([Following.begin(deal)])
        self._marks: set[str] = set()
        self._put_back: Card | None = None  # a sound card that would have led away from a key decision
        self._hinting = False
        self._idea = 0  # whose lesson is on show at the end
        self._aside: Activity | None = None

    @property
    def _now(self) -> Following:
        return self._steps.now

    @property
    def finished(self) -> bool:
        """The round has been played to its end with no wrong card left in it."""
        return self._now.round.over and not self._now.slipped

    @property
    def has_more_to_teach(self) -> bool:
        return self._idea < len(lessons.ideas_of(self.deal)) - 1

    @property
    def is_aside(self) -> bool:
        return self._aside is not None

    @property
    def place(self) -> list[str]:
        """The words from which `resume` comes back to here."""
        return [*sorted(self._marks), *(card for seat, card in self._now.round.history if seat == SEAT)]

    def resume(self, place: list[str]) -> None:
        """As far as the words make sense. Nothing is recorded again."""
        self._marks = set(place).intersection(_MARKS)
        with suppress(HokmError):
            for word in (word for word in place if word not in _MARKS):
                while self._now.round.turn != SEAT:
                    self._steps.play(self._now.after(self._now.next_card()))
                if self._now.leads_away(card := Card(str(self._now.judge().offered(word)))):
                    break
                self._steps.play(self._now.after(card))

    def scene(self) -> Scene:
        if self._aside:
            return self._aside.scene()
        state, held = self._now.round, self._steps.held
        to_move = state.turn == SEAT and not state.over
        shown = dict(enumerate(state.hands)) if state.over else {}
        turn = Turn(self._choose) if to_move else None
        felt = Felt(state.view(SEAT), turn, Look(guided=True), open_hands=shown, marks=self._tones(to_move), held=held)
        panel = Panel(
            prompt=_result(state) if state.over else None,
            notes=tuple(self._closing_notes() if self.finished else self._notes()),
            actions=tuple(self._actions()),
        )
        return Scene(panel, felt, None if state.over or to_move or held else Wait(self._step))

    def _choose(self, choice: Choice) -> None:
        verdict = self._now.judge()(choice)
        card = Card(str(verdict.choice))
        if self._now.leads_away(card):
            self._put_back = card
            return
        if not verdict.right:
            self._miss()
        self._hinting = False
        self._play(card)

    def _step(self) -> None:
        self._play(self._now.next_card())

    def _play(self, card: Card) -> None:
        self._steps.play(self._now.after(card))
        self._put_back = None
        if self.finished and _MISSED not in self._marks:
            self._record(right=True)
        self._moved()

    def _miss(self) -> None:
        if _MISSED not in self._marks:
            self._marks.add(_MISSED)
            self._record(right=False)

    def _record(self, *, right: bool) -> None:
        """Under the lesson of the decision in hand, or else of the last."""
        keys = self.deal.keys
        topic = lessons.LESSONS[keys.get(self._now.at, keys[max(keys)]).idea]
        self._progress.record(MASTER + self.deal.code, right=right, hinted=_HINTED in self._marks, topic=topic)

    def _give_hint(self) -> None:
        self._marks.add(_HINTED)
        self._hinting = True
        self._moved()

    def _reveal(self) -> None:
        self._marks.add(_SHOWN)
        self._miss()
        if self._now.slipped:
            self._take_back()
        self._moved()

    def _take_back(self) -> None:
        self._steps.go_to(self._parting()[0].at, cleared=True)
        self._moved()

    def _parting(self) -> tuple[Following, Card]:
        """The turn at which the learner left the line, and with which card."""
        turn = next(step for step in reversed(self._steps.states[: self._steps.at]) if step.is_judged)
        return turn, self._now.round.history[turn.at].card

    def _look_back(self) -> None:
        self._aside = LookingBack(self._now.round, self._come_back, SEAT)

    def _watch(self, turn: Following, wrong: Card) -> Action:
        def watch() -> None:
            ends: dict[Move, Round] = dict(turn.two_ends(wrong).items())
            self._aside = TwoLines(SEAT, ends, self._come_back, turn.at)

        return Action(Message("coach.action.watch"), watch, name=f"watch:{turn.at}")

    def _come_back(self) -> None:
        self._aside = None

    def _tones(self, to_move: bool) -> dict[Choice, Tone]:
        if self._now.slipped:
            return {self._parting()[1]: "wrong"}
        is_shown = to_move and self._now.is_judged and (self._put_back or _SHOWN in self._marks)
        return {self._now.next_card(): "hint"} if is_shown else {}

    def _notes(self) -> Iterator[Note]:
        now = self._now
        if now.slipped:
            turn, card = self._parting()
            yield Note(lessons.slip(turn, card), "wrong", self._watch(turn, card) if now.round.over else None)
            if not now.round.over:
                yield Note(Message("masters.moved"))
            elif points_won(now.round) >= points_won(next(iter(turn.two_ends(card).values()))):
                yield Note(Message("masters.let_off"))
        elif self._put_back:
            key = "masters.fork.good" if now.standing(self._put_back) == "good" else "masters.fork.near"
            yield Note(Message(key, card=self._put_back, due=now.next_card()), "hint")
        elif self._hinting:
            names = [*map(lessons.idea_name, lessons.ideas_of(self.deal))]
            yield Note(Message("masters.hint", ideas=names), "hint")
        elif _SHOWN in self._marks and now.is_judged:
            yield Note(Message("masters.showing"), "hint")
        elif not any(seat == SEAT for seat, _ in now.round.history):
            yield Note(Message(key_for("masters.task.*", self.deal.role, ROLES)))
            yield Note(Message("masters.about"))

    def _closing_notes(self) -> Iterator[Note]:
        if _MISSED in self._marks:
            yield Note(Message("masters.finished"))
        else:
            yield Note(Message("masters.solved", count=len(self.deal.keys)), "right")
        if not self._now.is_judged:
            turn, card = self._parting()
            number = len(turn.round.finished_tricks) + 1
            yield Note(Message("masters.own_way", number=number, card=card))
        idea, places = [*lessons.ideas_of(self.deal).items()][self._idea]
        lesson = lessons.LESSONS[idea]
        label = Message("growth.action.lesson", lesson=skill_title(lesson))
        yield Note(lessons.moral(idea), "hint", Action(label, link=f"{lesson}.ipynb", name=f"lesson:{idea}"))
        for at in places:
            turn, key = self._steps.states[at], self.deal.keys[at]
            told = lessons.key_decision(turn, key, in_full=at == places[0])
            yield Note(told, action=self._watch(turn, turn.in_hand(key.usual)) if at == places[0] else None)

    def _next_idea(self) -> None:
        self._idea = (self._idea + 1) % len(lessons.ideas_of(self.deal))

    def _actions(self) -> Iterator[Action]:
        now = self._now
        if not now.round.over:
            held = self._steps.held
            yield Action(Message("table.action.next_trick"), self._steps.clear, main=held, enabled=held)
        if self.finished and len(lessons.ideas_of(self.deal)) > 1:
            yield Action(Message("masters.action.other_idea"), self._next_idea, main=self.has_more_to_teach)
        if now.slipped:
            yield Action(Message("table.action.retry"), self._take_back, main=now.round.over)
        elif not now.round.over:
            yield Action(Message("table.action.hint"), self._give_hint, enabled=not self._hinting)
        yield Action(Message("puzzles.action.past"), self._look_back, enabled=bool(now.round.finished_tricks))
        if not self.finished:
            may_ask = now.slipped or (now.is_judged and _SHOWN not in self._marks)
            yield Action(Message("puzzles.action.reveal"), self._reveal, enabled=may_ask)


def _result(end: Round) -> Message:
    ours, theirs = end.tricks
    if points_won(end) > 0:
        return Message("masters.end.kot" if end.is_kot else "masters.end.won", ours=ours, theirs=theirs)
    return Message("masters.end.kotted" if end.is_kot else "masters.end.lost", ours=ours, theirs=theirs)
