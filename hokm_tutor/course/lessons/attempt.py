"""One drill at the table: watch, answer, see what comes of it, and try again."""

from dataclasses import replace

from hokm_tutor.course.lessons import feedback
from hokm_tutor.course.lessons.exercises import LEARNER, Drill, Exercises
from hokm_tutor.course.lessons.reel import Reel
from hokm_tutor.course.playing import Playing
from hokm_tutor.course.scene import Action, Ask, Choice, Note, Scene, Session, Tone, action
from hokm_tutor.game.cards import Card, Cards, arrange
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_card, parse_cards
from hokm_tutor.game.state import Phase
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.players.bots import bot


def button(name: str, *, main: bool = False) -> Action:
    return Action(name, Message(f"lessons.action.{name}"), main)


def each(choice: Choice) -> tuple[Choice, ...]:
    return tuple(choice) if isinstance(choice, Cards) else (choice,)


def picked(ask: Ask, choice: Choice) -> Choice:
    """A choice in the form of the answers, or a refusal if it was not on offer."""
    kind, options = ask
    if kind == "cards" and not isinstance(choice, int):
        choice = arrange(parse_cards(choice))
    if not each(choice):
        raise HokmError("lessons.pick_some")
    if isinstance(choice, Cards) != (kind == "cards") or any(part not in options for part in each(choice)):
        raise HokmError("lessons.not_an_option", word=quote(choice))
    return choice if isinstance(choice, Cards) else next(option for option in options if option == choice)


def _picking_in_hand(scene: Scene) -> Scene:
    """A mark lights every copy of a card. So a hinted card of the hand is picked there, not from a row of copies."""
    ask, hand = scene.ask, scene.view.hand
    if ask and any(tone == "hint" and card in hand for card, tone in scene.marks.items()):
        return replace(scene, ask=Ask(ask.kind, tuple(card for card in hand if card in ask.options)))
    return scene


class Attempt(Session):
    def __init__(self, drill: Drill, lesson: Exercises, progress: Progress) -> None:
        self.drill, self._question, self._lesson, self._progress = drill, drill.question, lesson, progress
        self._hints = int(drill.hint == "shown")  # 1: words; 2: the answer is marked
        self._missed = False
        self._notices = progress.notices()
        self._begin(watch=drill.watch)

    def _begin(self, *, watch: bool) -> None:
        position = self.drill.round
        in_play = (state for state in position.replay() if state.phase in (Phase.PLAY, Phase.OVER))
        self._reel = Reel(in_play if watch else [position])
        self._rolling = not watch  # earlier tricks wait for the learner, who may be reading elsewhere on the page
        self._chosen: Choice | None = None
        self._cost: feedback.Cost | None = None

    @property
    def solved(self) -> bool:
        return self._chosen in self._question.answers

    @property
    def finished(self) -> bool:
        """Solved, and nothing is left to watch."""
        return self.solved and self._reel.ended

    @property
    def _played(self) -> bool:
        return self._question.ask is None and self._chosen is not None

    @property
    def _asking(self) -> bool:
        return self._reel.ended and not (self.solved or self._played)

    def choose(self, choice: Choice) -> None:
        if not self._asking:
            raise HokmError("table.not_your_turn")
        ask = self._question.ask
        self._chosen = picked(ask, choice) if ask else self._play(parse_card(str(choice)))
        self._missed |= not self.solved
        self._progress.record(self.drill.id, right=self.solved, hinted=self._hints > 0)
        self._notices = self._progress.notices()

    def _play(self, card: Card) -> Card:
        position, answers = self.drill.round, self._question.answers
        Playing(position, bot("club").choose).play(card)  # refuses an illegal card in the table's own words
        right = card in answers
        rival = next(other for other in position.legal_moves() if (other in answers) != right)
        cards = (rival, card) if right else (card, rival)
        worse, better = feedback.side_by_side(position, *cards, all_open=self._question.all_open)
        self._cost = feedback.cost(worse, better)
        self._reel = Reel(feedback.until(better if right else worse, self._cost))
        return card

    def press(self, name: str) -> None:
        if name == "hint":
            self._hints += 1
        elif name == "next_trick":
            self._reel.step()
        elif name == "retry":
            self._begin(watch=False)
        elif name == "restart":
            self._begin(watch=self.drill.watch)
        elif name in ("watch", "watch_again"):
            self._begin(watch=True)
            self._rolling = True
            self._reel.step()

    def step(self) -> None:
        self._reel.step()

    def game(self) -> Round:
        return self._reel.round

    def scene(self) -> Scene:
        question, reel, asking = self._question, self._reel, self._asking
        view = question.view if asking else reel.round.view(LEARNER)
        others = {seat: hand for seat, hand in enumerate(reel.round.hands) if seat != LEARNER}
        watching = self._chosen is None and not asking
        scene = Scene(
            view=view,
            prompt=question.prompt if asking else question.watch_for if watching else None,
            notes=(*self._notes(), *(Note(notice) for notice in self._notices)),
            to_move=asking and question.ask is None,
            ask=question.ask if asking else None,
            actions=self._actions(),
            marks=self._marks(),
            open_hands=others if question.all_open or (self._played and not self.solved) else {},
            held=reel.held and not view.trick,
            waiting=self._rolling and reel.waiting,
            guided=self._hints > 0,
            **self._lesson.look(panel="open" if self.drill.panel else "off"),
        )
        scene = replace(scene, **question.look(self._chosen if self.solved else None))
        return _picking_in_hand(scene) if self._hints > 1 else scene

    def _notes(self) -> list[Note]:
        drill, notes = self.drill, []
        if self._chosen is not None:
            notes.append(self._verdict(self._chosen))
        elif drill.text:
            notes.append(Note(drill.text.message))
        if self._played:
            notes += self._outcome()
        if self.finished and drill.after:
            notes.append(Note(drill.after.message))
        if self._asking and self._hints and self._lesson.can_say(self._question.hint):
            notes.append(Note(self._question.hint, "hint"))
        return notes

    def _verdict(self, choice: Choice) -> Note:
        why = self._question.why(choice)
        tone: Tone = "right" if self.solved else "wrong"
        if not self._lesson.can_say(why):
            return Note(Message(f"lessons.bare.{tone}", choice=choice), tone)
        return Note(Message(f"lessons.verdict.{tone}", why=why), tone)

    def _outcome(self) -> list[Note]:
        spent = None if self.solved else Card(str(self._chosen))
        state = self._reel.round
        told = (feedback.setback(state, spent) if spent else None) or feedback.answered(state)
        notes = [Note(told)] if told and self._lesson.can_say(told) else []
        if spent and self._reel.ended:
            price = self._cost
            said = Message("lessons.cost", got=price.got, best=price.best) if price else Message("lessons.no_cost")
            notes.append(Note(Message("tables.costs_the_round") if price and price.the_round else said))
        return notes

    def _marks(self) -> dict[Choice, Tone]:
        marks: dict[Choice, Tone] = {}
        if self._asking and self._hints > 1:
            marks = {part: "hint" for answer in self._question.answers for part in each(answer)}
        if self.solved or (self._chosen is not None and not isinstance(self._chosen, Cards)):
            assert self._chosen is not None
            marks |= dict.fromkeys(each(self._chosen), "right" if self.solved else "wrong")
        return marks

    def _actions(self) -> tuple[Action, ...]:
        reel, actions = self._reel, []
        if not self._rolling:
            return (button("watch", main=True),)
        if reel.held and not reel.ended:
            actions.append(action("next_trick", main=True))
        if self._played and not self.solved:
            actions.append(action("retry", main=reel.ended))
        if self._asking and (self.drill.hint != "none" or self._missed):
            actions.append(action("hint", enabled=self._hints < 2))
        if self._asking and self.drill.watch:
            actions.append(button("watch_again"))
        return tuple(actions)
