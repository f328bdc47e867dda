"""Stepping through a game that was pasted or uploaded."""

from dataclasses import replace
from functools import partial

from hokm_tutor.course.games import commentary
from hokm_tutor.course.games.commentary import label
from hokm_tutor.course.games.my_table import MyTable
from hokm_tutor.course.games.review_table import open_review
from hokm_tutor.course.games.room import Room
from hokm_tutor.course.games.round_table import RoundTable
from hokm_tutor.course.scene import Action, Note, Scene, Session, Setting, action
from hokm_tutor.game.cards import Draw
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation import read_game
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import Message, quote
from hokm_tutor.players.bots import bot


def example_round() -> Round:
    played, player = Round.deal(seed="example"), bot("club")
    while not played.over:
        played = played.play(player.choose(played.view(played.turn)))
    return played


class ReplayTable(Session):
    _states: list[Round]
    _at: int

    def __init__(self, room: Room, game: Round | Match | None = None) -> None:
        self._room = room
        self._face_up = True
        self._boards: tuple[str, ...] = ()  # a PBN file may hold many deals
        self._load(game or example_round(), Message("games.title.replay" if game else "games.title.example"))

    def open(self, text: str | bytes, board: int | None = None) -> None:
        record = read_game(text, rules=MyTable.recall(self._room.progress).rules, board=board)
        self._text, self._boards = text, record.boards
        self._board = (
            record.boards.index(record.title) if board is None and record.title in record.boards else board or 0
        )
        title = Message("games.title.typed", title=quote(record.title)) if record.title else None
        self._load(record.game, title or Message("games.title.replay"))

    def game(self) -> Round | Match:
        return self._game

    def scene(self) -> Scene:
        state, last = self._states[self._at], len(self._states) - 1
        scene = Scene(
            view=state.view(self._seat),
            title=self._title,
            prompt=Message("games.replay.prompt", number=self._at, moves=last) if last else None,
            open_hands=dict(enumerate(state.hands)) if self._face_up else {},
            held=bool(state.history) and not state.trick,
            people=(),
            actions=(
                action("next", main=self._at < last, enabled=self._at < last),
                action("back", enabled=self._at > 0),
                action("restart", enabled=self._at > 0),
                Action("last", label("last"), enabled=self._at < last),
                Action("play_here", label("play_here"), enabled=not state.over),
                Action("review", label("review"), enabled=last > 0),
            ),
            form=self._form(),
            paste=True,
        )
        if isinstance(self._game, Match):
            scores = Match.from_rounds([*self._rounds[: self._number], state], seed=self._game.seed).scores
            scene = replace(scene, view=replace(scene.view, scores=scores), in_match=True)
        return replace(scene, notes=(self._preparing() or commentary.call(scene)) + commentary.result(scene))

    def press(self, name: str) -> None:
        level, last = MyTable.recall(self._room.progress).level, len(self._states) - 1
        review = partial(open_review, self._room, level)
        if name == "play_here":
            self._room.enter(RoundTable(self._states[self._at], level=level, people=(self._seat,), review=review))
        elif name == "review":
            review(self._states[last], self._seat)
        elif name.startswith("set:"):
            _, setting, option = name.split(":")
            self._set(setting, int(option))
        else:
            self._at = {"next": self._at + 1, "back": self._at - 1, "restart": 0, "last": last}[name]

    def _load(self, game: Round | Match, title: Message) -> None:
        self._game, self._title, self._seat = game, title, 0
        rounds = game.rounds if isinstance(game, Match) else (game,)
        self._rounds = tuple(played for played in rounds if played.moves) or rounds  # a match deals ahead
        self._set("round", len(self._rounds) - 1)

    def _set(self, setting: str, option: int) -> None:
        if setting == "round":
            self._number, self._states, self._at = option, list(self._rounds[option].replay()), 0
        elif setting == "board":
            self.open(self._text, option)
        elif setting == "seat":
            self._seat = option
        else:
            self._face_up = option == 0

    def _form(self) -> tuple[Setting, ...]:
        rules, words = self._game.rules, {name: Message(f"games.replay.{name}") for name in _FORM_WORDS}
        rounds = Setting("round", words["round"], tuple(range(1, len(self._rounds) + 1)), self._number)
        seat = Setting("seat", words["seat"], tuple(map(rules.seat_name, range(rules.players))), self._seat)
        hands = Setting("hands", words["hands"], (words["open"], words["hidden"]), int(not self._face_up))
        boards = (
            [Setting("board", words["board"], tuple(map(quote, self._boards)), self._board)] if self._boards else []
        )
        return tuple(setting for setting in (*boards, rounds, seat, hands) if len(setting.options) > 1)

    def _preparing(self) -> tuple[Note, ...]:
        """The discard or draw just made, with its cards if the viewer may see them."""
        before, after = self._states[max(self._at - 1, 0)], self._states[self._at]
        if before is after or before.phase not in (Phase.DISCARD, Phase.DRAW):
            return ()
        move, seat = after.moves[-1], before.rules.seat_name(before.turn)
        if not self._face_up and before.turn != self._seat:
            key = f"games.draw.other_{move}" if isinstance(move, Draw) else "games.replay.discards_unseen"
            return (Note(Message(key, seat=seat)),)
        if isinstance(move, Draw):
            return (Note(Message(f"games.replay.{move}", seat=seat, card=before.stock[0], taken=before.stock[1])),)
        return (Note(Message("games.replay.discards", seat=seat, card=move)),)


_FORM_WORDS = ("board", "round", "seat", "hands", "open", "hidden")
