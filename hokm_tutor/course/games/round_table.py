"""Playing one round, alone against bots or with several people passing the screen."""

from collections.abc import Callable
from dataclasses import replace

from hokm_tutor.course.games import commentary
from hokm_tutor.course.games.commentary import label
from hokm_tutor.course.playing import Playing
from hokm_tutor.course.scene import Action, Choice, Note, Scene, Session, Tone, action
from hokm_tutor.game.cards import Move
from hokm_tutor.game.match import Match
from hokm_tutor.game.round import Round
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players.bots import bot
from hokm_tutor.players.coach import advise


class RoundTable(Session):
    def __init__(
        self, start: Round, *, level: str, people: tuple[int, ...], review: Callable[[Round, int], None]
    ) -> None:
        self.playing = Playing(start, bot(level).choose, people)
        self.playing.held = bool(start.history) and not start.trick
        self._review = review
        self._seat = people[0]  # whose side of the table is shown
        self._looking = len(people) == 1  # and whether their cards are
        self._hint: tuple[Move, Note] | None = None

    def scene(self) -> Scene:
        playing = self.playing
        scene = playing.scene(self._seat, guided=True, title=self._title())
        if not self._looking:
            handing = Message("games.hand_over", seat=playing.round.rules.seat_name(playing.round.turn))
            scene = replace(scene, covered=True, to_move=False, prompt=handing if self._handing_over else None)
        notes = (self._hint[1],) if self._hint else commentary.opening(scene, playing.round) + commentary.result(scene)
        marks: dict[Choice, Tone] = {self._hint[0]: "hint"} if self._hint else {}
        return replace(scene, notes=notes, marks=marks, actions=self._actions(scene))

    def choose(self, choice: Choice) -> None:
        if not self._looking:
            raise HokmError("table.not_your_turn")
        self.playing.play(str(choice))
        self._moved()

    def step(self) -> None:
        self.playing.step()
        self._moved()

    def press(self, name: str) -> None:
        playing = self.playing
        if name == "next_trick":
            playing.move_on()
        elif name == "undo":
            playing.undo()
            self._moved()
        elif name == "hint":
            self._give_hint()
        elif name == "show":
            self._seat, self._looking = playing.round.turn, True
        elif name.startswith("review:"):
            self._review(playing.round, int(name.removeprefix("review:")))

    def game(self) -> Round | Match:
        return self.playing.round

    @property
    def _handing_over(self) -> bool:
        return not self._looking and self.playing.to_move and not self.playing.held

    def _title(self) -> Message:
        return Message("games.title.try")

    def _moved(self) -> None:
        self._hint = None
        played = self.playing.round
        # Anybody may press the button that follows a round, so the last to play has no claim on the screen.
        if len(self.playing.people) > 1 and (played.over or played.turn != self._seat):
            self._looking = False

    def _give_hint(self) -> None:
        advice = advise(self.playing.round.view(self._seat))
        named = Message("games.hint", name=advice.principle, reason=advice.message)
        self._hint = advice.move, Note(named if advice.principle else advice.message, "hint")

    def _actions(self, scene: Scene) -> tuple[Action, ...]:
        playing, rules = self.playing, scene.view.rules
        undo = action("undo", enabled=playing.before_last_choice() is not None)
        if playing.round.over:
            key = "review" if len(playing.people) == 1 else "review_seat"
            reviews = [Action(f"review:{seat}", label(key, seat=rules.seat_name(seat))) for seat in playing.people]
            return (*self._ways_on(), *reviews, undo, *self._ways_out())
        if self._handing_over:
            first = Action("show", label("show", seat=rules.seat_name(playing.round.turn)), main=True)
        else:
            first = action("next_trick", main=playing.held, enabled=playing.held)
        return first, action("hint", enabled=scene.to_move), undo, *self._ways_out()

    def _ways_on(self) -> tuple[Action, ...]:
        return ()

    def _ways_out(self) -> tuple[Action, ...]:
        return (Action("leave", label("leave"), main=self.playing.round.over),)
