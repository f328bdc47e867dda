"""Every finished round and match: a list, and a way back into each."""

from dataclasses import replace
from functools import partial

from hokm_tutor.activities.games.looking_back import looking_back
from hokm_tutor.activities.games.replay import Replay
from hokm_tutor.activities.room import Room
from hokm_tutor.course.mastery.games import KeptGame, day_played, finished_round, kept_games
from hokm_tutor.course.mastery.growth import total
from hokm_tutor.game.notation import write_game
from hokm_tutor.learner.kept_round import KeptRound
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.fields import Setting
from hokm_tutor.table.scene import Action, Activity, Note, Panel, Scene

AT_A_TIME = 6


class MyGames(Activity):
    def __init__(self, room: Room) -> None:
        self._room, self._first = room, 0

    def scene(self) -> Scene:
        record = self._room.progress.read()
        games = kept_games(record)
        first = self._first if self._first < len(games) else 0
        notes = (
            Note(
                _about(game), action=Action(Message("growth.action.open"), partial(self._open, game), name=f"open:{at}")
            )
            for at, game in enumerate(games[first : first + AT_A_TIME], first)
        )
        older, newer = first + AT_A_TIME, max(first - AT_A_TIME, 0)
        turns = (
            Action(Message("growth.action.newer"), partial(self._turn_to, newer), enabled=first > 0),
            Action(Message("growth.action.older"), partial(self._turn_to, older), enabled=older < len(games)),
        )
        panel = Panel(
            title=Message("growth.action.games"),
            prompt=Message("growth.list.kept", count=len(record.rounds)),
            notes=tuple(notes),
            actions=(
                *(turns if len(games) > AT_A_TIME else ()),
                Action(Message("games.action.leave"), self._room.leave),
            ),
        )
        return Scene(panel)

    def _turn_to(self, first: int) -> None:
        self._first = first

    def _open(self, game: KeptGame) -> None:
        self._room.enter(Reopened(self._room, game))


class Reopened(Activity):
    def __init__(self, room: Room, game: KeptGame) -> None:
        self._room, self._game = room, game
        self._show(next(reversed(game.rounds)))

    def _show(self, number: str) -> None:
        kept = self._game.rounds[number]
        played = finished_round(kept)
        self._replay = Replay(self._room, played, seat=played.rules.check_seat(kept.seat or 0))
        self._number, self._played = number, played

    def scene(self) -> Scene:
        scene = looking_back(self._room, self._replay, _about(self._game))
        if len(self._game.rounds) > 1:
            rounds = {number: _about_round(number, kept) for number, kept in self._game.rounds.items()}
            choice = Setting("round", Message("games.replay.round"), rounds, self._number, self._show)
            scene = replace(scene, panel=replace(scene.panel, fields=(choice, *scene.panel.fields)))
        return replace(scene, save=self._save)

    def _save(self, lang: str) -> tuple[str, str]:
        try:
            text = self._game.text(lang) if len(self._game.rounds) > 1 else write_game(self._played, lang=lang)
        except HokmError:  # they do not make one match, so each is saved alone
            text = write_game(self._played, lang=lang)
        return f"hokm-{day_played(self._game.last) or 'game'}.hokm", text


def day_name(kept: KeptRound) -> Message:
    day = day_played(kept)
    return Message("growth.day", year=day.year, month=day.month, day=day.day) if day else Message("growth.undated")


def _about(game: KeptGame) -> Message:
    last, scores = game.last, list(game.scores)
    day = day_name(last)
    if not scores:
        return Message("growth.list.unread", day=day, count=len(game.rounds))
    if last.seat is None:
        score = Message("growth.list.points", scores=scores)
    else:
        score = Message("growth.list.your_points", ours=scores.pop(last.seat % len(scores)), theirs=scores)
    if game.is_daily:
        return Message("growth.list.daily", day=day, score=score)
    return Message("growth.list.match", day=day, players=last.players, count=len(game.rounds), score=score)


def _about_round(number: str, kept: KeptRound) -> Message:
    stem = number.partition("+")[0]
    shown = int(stem) if stem.isdecimal() and len(stem) < 6 else stem[:6]
    if kept.seat is None or not kept.points:
        return Message("games.title.match", number=shown)
    told = Message(
        "growth.round.won" if kept.points[kept.seat % len(kept.points)] else "growth.round.lost", number=shown
    )
    return told if kept.losses is None else Message("growth.round.reviewed", round=told, loss=total(kept.losses))
