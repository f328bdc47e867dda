"""One drill at the table: watch, answer, see what comes of it, and try again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hokm_tutor.course.judging import Verdict, each
from hokm_tutor.course.lessons import feedback
from hokm_tutor.course.lessons.exercises import LEARNER, Drill, Exercises
from hokm_tutor.course.lessons.reading import START, read_course
from hokm_tutor.game.cards import Card, Cards
from hokm_tutor.game.state import Phase
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message
from hokm_tutor.table.saving import savable
from hokm_tutor.table.scene import Action, Activity, Ask, Choice, Felt, Note, Panel, Scene, Tone, Turn, Wait
from hokm_tutor.table.timeline import Timeline


class Attempt(Activity):
    def __init__(
        self, drill: Drill, lesson: Exercises, progress: Progress, answered: Callable[[], object] = lambda: None
    ) -> None:
        self.drill, self._question, self._lesson, self._progress = drill, drill.question, lesson, progress
        self._judge, self._answered = lesson.judge(drill), answered
        self._hints = int(drill.hint == "shown")  # 1: words; 2: the answer is marked
        self.result: bool | None = None  # of the first try
        self._begin(watch=drill.watch)

    def _begin(self, *, watch: bool) -> None:
        position = self.drill.round
        in_play = (state for state in position.replay() if state.phase in (Phase.PLAY, Phase.OVER))
        self._line = Timeline(in_play if watch else [position])
        self._rolling = not watch  # earlier tricks wait for the learner, who may be reading elsewhere on the page
        self._verdict: Verdict | None = None
        self._cost: feedback.Cost | None = None

    @property
    def solved(self) -> bool:
        return self._verdict is not None and self._verdict.right

    @property
    def finished(self) -> bool:
        """Solved, and nothing is left to watch."""
        return self.solved and self._line.ended

    @property
    def _played(self) -> bool:
        return self._question.ask is None and self._verdict is not None

    @property
    def _asking(self) -> bool:
        return self._line.ended and not (self.solved or self._played)

    def scene(self) -> Scene:
        question, line, asking = self._question, self._line, self._asking
        staging = question.staging(self._verdict.choice if self._verdict and self.solved else None)
        view = question.view if asking else line.now.view(LEARNER)
        others = {seat: hand for seat, hand in enumerate(line.now.hands) if seat != LEARNER}
        look = self._lesson.look(panel="open" if self.drill.panel else "off")
        felt = Felt(
            staging.view or view,
            Turn(self._choose, self._ask((staging.view or view).hand)) if asking else None,
            look._replace(guided=self._hints > 0, bare=look.bare or staging.bare),
            open_hands=others if question.all_open or (self._played and not self.solved) else {},
            marks=self._marks(),
            held=line.held and not view.trick,
            turned_up=staging.turned_up,
        )
        prompt = question.prompt if asking else None if self._verdict else question.watch_for
        wait = Wait(line.forward) if self._rolling and not (line.held or line.ended) else None
        panel = Panel(prompt=prompt, notes=tuple(self._notes()), actions=self._actions())
        return Scene(panel, felt, wait, savable(line.now, felt))

    def _ask(self, hand: Cards) -> Ask | None:
        """A mark lights every copy of a card, so a hinted card of the hand is picked there, and not from a row."""
        ask = self._question.ask
        if ask and any(tone == "hint" and card in hand for card, tone in self._marks().items()):
            return Ask(ask.kind, tuple(card for card in hand if card in ask.options))
        return ask

    def _choose(self, choice: Choice) -> None:
        self._verdict = verdict = self._judge(choice)
        if self._played:
            self._play_out(str(verdict.choice), right=verdict.right)
        self.result = verdict.right if self.result is None else self.result
        self._progress.record(self.drill.id, right=verdict.right, hinted=self._hints > 0)
        self._answered()

    def _play_out(self, card: str, *, right: bool) -> None:
        position, answers = self.drill.round, self._question.answers
        rival = next(other for other in position.legal_moves() if (other in answers) != right)
        cards = (rival, card) if right else (card, rival)
        worse, better = feedback.side_by_side(position, *cards, question=self._question)
        self._cost = feedback.cost(worse, better)
        self._line = Timeline(feedback.until(better if right else worse, self._cost))

    def _hint(self) -> None:
        self._hints += 1

    def _watch(self) -> None:
        self._begin(watch=True)
        self._rolling = True
        self._line.forward()

    def _notes(self) -> list[Note]:
        drill, verdict, notes = self.drill, self._verdict, []
        if verdict:
            notes.append(verdict.note)
        elif drill.text:
            notes.append(Note(drill.text.message))
        if verdict and self._played:
            notes += self._outcome(None if verdict.right else Card(str(verdict.choice)))
        # Where the teacher names the answers, `after` is the only reason, so it does not wait for the cards.
        if drill.after and (self.finished if drill.goal else self.solved):
            notes.append(Note(drill.after.message))
        if self._asking and self._hints and self._lesson.can_say(self._question.hint):
            notes.append(Note(self._question.hint, "hint"))
        return notes

    def _outcome(self, spent: Card | None) -> list[Note]:
        state = self._line.now
        told = (feedback.setback(state, spent) if spent else None) or feedback.answered(state)
        notes = [Note(told)] if told and self._lesson.can_say(told) else []
        if spent and self._line.ended:
            price = self._cost
            said = Message("lessons.cost", got=price.got, best=price.best) if price else Message("lessons.no_cost")
            notes.append(Note(Message("tables.costs_the_round") if price and price.the_round else said))
        return notes

    def _marks(self) -> dict[Choice, Tone]:
        marks, verdict = self._judge.marks("hint") if self._asking and self._hints > 1 else {}, self._verdict
        if verdict and (verdict.right or not isinstance(verdict.choice, Cards)):
            marks |= dict.fromkeys(each(verdict.choice), verdict.tone)
        return marks

    def _actions(self) -> tuple[Action, ...]:
        line, actions = self._line, []
        if not self._rolling:
            return (Action(Message("lessons.action.watch"), self._watch, main=True),)
        if line.held and not line.ended:
            actions.append(Action(Message("table.action.next_trick"), line.forward, main=True))
        if self._played and not self.solved:
            actions.append(Action(Message("table.action.retry"), partial(self._begin, watch=False), main=line.ended))
        if self._asking and (self.drill.hint != "none" or self.result is False):
            actions.append(Action(Message("table.action.hint"), self._hint, enabled=self._hints < 2))
        if self._asking and self.drill.watch:
            actions.append(Action(Message("lessons.action.watch_again"), self._watch))
        return tuple(actions)


class Opening(Attempt):
    """A drill that stands alone."""

    def scene(self) -> Scene:
        scene, restart = super().scene(), partial(self._begin, watch=self.drill.watch)
        if self._asking and not self._question.ask and self.drill.text and not self._question.view.set_aside:
            return replace(scene, panel=replace(scene.panel, prompt=None))  # its own text sets the scene
        if not self.finished:
            return scene
        return scene.framed(actions=[*self._way_on(), Action(Message("table.action.restart"), restart)])

    def _way_on(self) -> list[Action]:
        """A lesson goes on below its opening, but the start page's leads to another page."""
        if self._lesson.name != START:
            return []
        first = read_course()[0]
        return [Action(Message("lessons.onward.next", title=first.title), main=True, link=f"{first.name}.ipynb")]
