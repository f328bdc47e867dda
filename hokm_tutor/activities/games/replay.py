"""Stepping through a game that was pasted or uploaded."""

from dataclasses import replace
from functools import partial
from typing import Any

from hokm_tutor.activities.games import commentary
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.games.recalling import Recalling, was_left_open
from hokm_tutor.activities.games.round_review import open_review, play_from
from hokm_tutor.activities.games.trick_list import trick_rows
from hokm_tutor.activities.room import Room
from hokm_tutor.game.cards import Cards, Draw
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation import HandText, read_any
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import Message, key_for, quote
from hokm_tutor.players.bots import bot
from hokm_tutor.table.fields import Inbox, Setting
from hokm_tutor.table.saving import savable
from hokm_tutor.table.scene import Action, Activity, Felt, Look, Note, Panel, Scene
from hokm_tutor.table.timeline import Timeline


def example_round() -> Round:
    played, player = Round.deal(seed="example"), bot("club")
    while not played.over:
        played = played.play(player.choose(played.view(played.turn)))
    return played


class Replay(Activity):
    _line: Timeline[Round]

    def __init__(self, room: Room, game: Round | Match | None = None, *, seat: int = 0) -> None:
        self._room = room
        self._face_up = True
        self._boards: tuple[str, ...] = ()  # a PBN file may hold many deals
        self._load(game or example_round(), Message("games.title.replay" if game else "games.title.example"))
        self._seat = seat

    def resume(self) -> None:
        """Back into the learner's own deal, if the page was left there."""
        if was_left_open(self._room.progress):
            self._recall()

    def open(self, text: str | bytes, board: int | None = None) -> None:
        record = read_any(text, rules=MyTable.recall(self._room.progress).rules, board=board)
        recalling = self._room.current if isinstance(self._room.current, Recalling) else None
        if isinstance(record, HandText):
            (recalling or self._recall()).take(record.game, record.title)
            return
        if recalling:
            recalling.leave()
        self._text, self._boards = text, record.boards
        self._board = (
            record.boards.index(record.title) if board is None and record.title in record.boards else board or 0
        )
        title = Message("games.title.typed", title=quote(record.title)) if record.title else None
        self._load(record.game, title or Message("games.title.replay"))

    def game(self) -> Round | Match:
        return self._game

    def scene(self) -> Scene:
        line, last = self._line, len(self._line.states) - 1
        felt = self._felt(dict(enumerate(line.now.hands)) if self._face_up else {})
        seats = {seat: line.now.rules.seat_name(seat) for seat in range(line.now.rules.players)}
        views = [state.view(self._seat) for state in line.states]
        hands = {True: Message("games.replay.open"), False: Message("games.replay.hidden")}
        panel = Panel(
            title=self._title,
            prompt=self._place(),
            notes=self._notes(felt),
            actions=(
                Action(Message("table.action.next"), line.forward, main=not line.ended, enabled=not line.ended),
                Action(Message("table.action.back"), line.back, enabled=line.at > 0),
                Action(Message("table.action.restart"), partial(line.go_to, 0), enabled=line.at > 0),
                Action(Message("games.action.last"), partial(line.go_to, -1), enabled=not line.ended),
                Action(Message("games.action.play_here"), self._play_here, enabled=not line.now.over),
                Action(Message("games.action.review"), self._review, enabled=last > 0),
                Action(Message("recall.action.own_deal"), self._recall),
            ),
            tricks=trick_rows(views, line.at - 1, lambda span: line.go_to(span.stop)),
            fields=(
                *self._which_round(),
                Setting("seat", Message("games.replay.seat"), seats, self._seat, self._sit_at),
                Setting("hands", Message("games.replay.hands"), hands, self._face_up, self._turn_hands),
                Inbox(self.open),
            ),
        )
        return Scene(panel, felt, save=savable(self._game, felt))

    def _felt(self, open_hands: dict[int, Cards]) -> Felt:
        state, game = self._line.now, self._game
        view, look = state.view(self._seat), Look(in_match=isinstance(game, Match))
        if isinstance(game, Match):
            view = replace(
                view, scores=Match.from_rounds([*self._rounds[: self._number], state], seed=game.seed).scores
            )
        return Felt(view, look=look, people=(), open_hands=open_hands, held=self._line.held)

    def _place(self) -> Message | None:
        last = len(self._line.states) - 1
        return Message("games.replay.prompt", number=self._line.at, moves=last) if last else None

    def _notes(self, felt: Felt) -> tuple[Note, ...]:
        return (self._preparing() or commentary.call(felt)) + commentary.result(felt)

    def _load(self, game: Round | Match, title: Message) -> None:
        self._game, self._title, self._seat = game, title, 0
        rounds = game.rounds if isinstance(game, Match) else (game,)
        self._rounds = tuple(played for played in rounds if played.moves) or rounds  # a match deals ahead
        self._open_round(len(self._rounds) - 1)

    def _open_round(self, number: int) -> None:
        self._number, self._line = number, Timeline(self._rounds[number].replay())

    def _sit_at(self, seat: int) -> None:
        self._seat = seat

    def _turn_hands(self, face_up: bool) -> None:
        self._face_up = face_up

    def _recall(self) -> Recalling:
        return Recalling(self._room, self.open).enter()

    def _play_here(self) -> None:
        play_from(self._room, MyTable.recall(self._room.progress).level, self._line.now, self._seat)

    def _review(self) -> None:
        open_review(self._room, MyTable.recall(self._room.progress).level, self._line.states[-1], self._seat)

    def _which_round(self) -> list[Setting[Any]]:
        settings = []
        if len(self._boards) > 1:
            boards, change = dict(enumerate(map(quote, self._boards))), partial(self.open, self._text)
            settings.append(Setting("board", Message("games.replay.board"), boards, self._board, change))
        if len(self._rounds) > 1:
            numbers = {at: at + 1 for at in range(len(self._rounds))}
            settings.append(Setting("round", Message("games.replay.round"), numbers, self._number, self._open_round))
        return settings

    def _preparing(self) -> tuple[Note, ...]:
        """The discard or draw just made, with its cards if the viewer may see them."""
        before, after = self._line.states[max(self._line.at - 1, 0)], self._line.now
        if before is after or before.phase not in (Phase.DISCARD, Phase.DRAW):
            return ()
        move, seat = after.moves[-1], before.rules.seat_name(before.turn)
        seen = self._face_up or before.turn == self._seat
        if isinstance(move, Draw) and seen:
            key = key_for("games.replay.*", move, tuple(Draw))
            told = Message(key, seat=seat, card=before.stock[0], taken=before.stock[1])
        elif isinstance(move, Draw):
            told = Message(key_for("games.draw.other_*", move, tuple(Draw)), seat=seat)
        elif seen:
            told = Message("games.replay.discards", seat=seat, card=move)
        else:
            told = Message("games.replay.discards_unseen", seat=seat)
        return (Note(told),)
