"""Playing one round against bots: alone, or with several people passing the screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hokm_tutor.activities.games import commentary
from hokm_tutor.activities.games.coaching import Coaching
from hokm_tutor.activities.room import Room
from hokm_tutor.game.match import Match
from hokm_tutor.game.round import Round
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.bots import bot
from hokm_tutor.table.playing import Playing
from hokm_tutor.table.saving import savable
from hokm_tutor.table.scene import Action, Activity, Choice, Felt, Look, Note, Panel, Scene, Turn, Wait


class RoundPlay(Activity):
    def __init__(
        self, room: Room, start: Round, *, level: str, people: tuple[int, ...], review: Callable[[Round, int], None]
    ) -> None:
        self.playing = Playing(start, bot(level).choose, people)
        self._room, self._review = room, review
        self._seat = people[0]  # whose side of the table a shared screen shows
        self._looking = len(people) == 1  # and whether it shows their cards
        self._hint: Coaching | None = None  # for the seat on turn

    def game(self) -> Round | Match:
        return self.playing.now

    def scene(self) -> Scene:
        if self._hint and not self._hint.room.is_empty:  # questions to the coach have a room of their own
            return self._hint.room.scene()
        playing, rules = self.playing, self.playing.now.rules
        undo = Action(Message("table.action.undo"), self._undo, enabled=playing.last_choice is not None)
        reviews = map(self._review_button, playing.people if playing.now.over else ())
        scene = self._scene().framed(actions=(*reviews, undo, self._way_out()))
        if self._looking or playing.held or not playing.to_move:
            return scene
        seat = rules.seat_name(playing.now.turn)
        show = Action(Message("games.action.show", seat=seat), self._show, main=True)
        actions = (show, *scene.panel.actions[1:])
        return replace(scene, panel=replace(scene.panel, prompt=Message("games.hand_over", seat=seat), actions=actions))

    def _scene(self) -> Scene:
        playing, game = self.playing, self.game()
        to_move = playing.to_move and playing.now.turn == self._seat and self._looking
        hint = self._hint if to_move else None
        felt = Felt(
            self._view(game),
            Turn(self._choose) if to_move else None,
            Look(guided=True, in_match=isinstance(game, Match)),
            playing.people,
            marks=hint.marks if hint else {},
            held=playing.held,
            covered=not self._looking,
        )
        in_play = (
            Action(Message("table.action.next_trick"), playing.clear, main=playing.held, enabled=playing.held),
            Action(Message("table.action.hint"), self._give_hint, enabled=to_move),
        )
        panel = Panel(
            title=self._title(),
            notes=(hint.hint,) if hint else self._notes(felt, game),
            actions=self._ways_on() if playing.now.over else in_play,
        )
        return Scene(panel, felt, Wait(self._step) if playing.waiting else None, savable(game, felt))

    def _view(self, game: Round | Match) -> View:
        view = self.playing.now.view(self._seat)
        return replace(view, scores=game.scores) if isinstance(game, Match) else view

    def _notes(self, felt: Felt, game: Round | Match) -> tuple[Note, ...]:
        notes = commentary.opening(felt, self.playing.now) + commentary.result(felt)
        return commentary.in_match(felt, game, notes) if isinstance(game, Match) else notes

    def _review_button(self, seat: int) -> Action:
        played, alone = self.playing.now, len(self.playing.people) == 1
        label = Message(
            "games.action.review" if alone else "games.action.review_seat", seat=played.rules.seat_name(seat)
        )
        return Action(label, partial(self._review, played, seat), name=f"review:{seat}")

    def _choose(self, choice: Choice) -> None:
        self.playing.choose(choice)
        self._moved()

    def _step(self) -> None:
        self.playing.step()
        self._moved()

    def _undo(self) -> None:
        self.playing.undo()
        self._moved()

    def _show(self) -> None:
        self._seat, self._looking = self.playing.now.turn, True

    def _moved(self) -> None:
        self._hint, played = None, self.playing.now
        # Anybody may press the button that follows a round, so the last to play has no claim on the screen.
        if len(self.playing.people) > 1 and (played.over or played.turn != self._seat):
            self._looking = False

    def _give_hint(self) -> None:
        self._hint = Coaching(Room(self._room.progress), self.playing.now.view(self.playing.now.turn))

    def _title(self) -> Message:
        return Message("games.title.try")

    def _ways_on(self) -> tuple[Action, ...]:
        return ()

    def _way_out(self) -> Action:
        return Action(Message("games.action.leave"), self._room.leave, main=self.playing.now.over)
