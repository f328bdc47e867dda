"""The deal of the day: everybody gets the same cards, and then sees how the three bots did with them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from hokm_tutor.activities.games.looking_back import looking_back
from hokm_tutor.activities.games.replay import Replay
from hokm_tutor.activities.games.round_play import RoundPlay
from hokm_tutor.activities.games.round_review import open_review, play_from
from hokm_tutor.activities.room import Room
from hokm_tutor.course.mastery.games import DAILY
from hokm_tutor.course.mastery.reviewing import Reviewer
from hokm_tutor.game.notation import write_game
from hokm_tutor.game.round import Round
from hokm_tutor.learner.rounds import keep_round, read_round, round_name
from hokm_tutor.locales import HokmError, Message, key_for
from hokm_tutor.players.bots import LEVELS, bot
from hokm_tutor.table.scene import Action, Note, Scene, Wait

SEAT, OTHERS = 0, "club"
_SO_FAR = "deal-of-the-day"  # the setting that holds the first try while it lasts
_HELP = ("hint", "undo")


def deal_of(day: date) -> Round:
    """Under the standard rules, with the learner as hakem."""
    return Round.deal(seed=f"deal-of-the-day/{day}", hakem=SEAT)


def bots_play(deal: Round) -> Iterator[tuple[str, Round]]:
    """Each level's round in the learner's seat, move by move."""
    for level in LEVELS:
        played, ours, others = deal, bot(level), bot(OTHERS)
        while not played.over:
            played = played.play((ours if played.turn == SEAT else others).choose(played.view(played.turn)))
            yield level, played


class DailyDeal(RoundPlay):
    """The first try counts, so it has no hint and no undo, and a reload finds it where it was."""

    def __init__(self, room: Room, day: date) -> None:
        self._day, self._deal = day, deal_of(day)
        review = partial(open_review, room, OTHERS)
        super().__init__(room, self._first_try(room), level=OTHERS, people=(SEAT,), review=review)
        self._bots: dict[str, Round] = {}
        self._bots_playing: Iterator[tuple[str, Round]] | None = bots_play(self._deal)
        self._reviewer = Reviewer(room.progress)

    def _first_try(self, room: Room) -> Round:
        kept = room.progress.read().rounds.get(round_name(DAILY, str(self._day)))
        with suppress(HokmError):
            played = read_round(kept.text if kept else room.progress.setting(_SO_FAR) or "")
            if played.start == self._deal:
                return played
        return self._deal

    def scene(self) -> Scene:
        scene, played = super().scene(), self.playing.now
        actions = tuple(action for action in scene.panel.actions if action.name not in _HELP)
        scene = replace(scene, panel=replace(scene.panel, actions=actions))
        if not played.over:
            return scene if played.moves else scene.framed(notes=[Note(Message("growth.daily.rules"))])
        if self._bots_playing:
            done = sum(one.over for one in self._bots.values()) / len(LEVELS)
            waiting = Wait(partial(self._bots_play_on, self._bots_playing), progress=done)
            return replace(scene.framed(notes=[Note(Message("growth.daily.bots"))]), wait=waiting)
        yours = Note(_result(Message("growth.daily.you"), played), "right" if played.winner == SEAT else "plain")
        notes = (yours, *map(self._bots_note, self._bots))
        return replace(scene, panel=replace(scene.panel, notes=notes), idle=self._reviewer.work())

    def _bots_play_on(self, moves: Iterator[tuple[str, Round]]) -> None:
        """A trick of the expert's, or the whole round of a quicker bot."""
        for level, played in moves:
            self._bots[level] = played
            if played.over or (level == "expert" and not played.trick):
                return
        self._bots_playing = None

    def _bots_note(self, level: str) -> Note:
        told = _result(Message(key_for("house.level.*", level, LEVELS)), self._bots[level])
        watch = partial(self._watch, self._bots[level], told)
        return Note(told, action=Action(Message("growth.action.watch"), watch, name=f"watch:{level}"))

    def _watch(self, played: Round, title: Message) -> None:
        self._room.show(partial(looking_back, self._room, Replay(self._room, played), title))

    def _moved(self) -> None:
        super()._moved()
        progress, played = self._room.progress, self.playing.now
        if not played.over:
            progress.remember(_SO_FAR, write_game(played))
        elif round_name(DAILY, str(self._day)) not in progress.read().rounds:  # another tab may have finished first
            keep_round(progress, played, SEAT, match=DAILY, number=str(self._day))

    def _title(self) -> Message:
        day = Message("growth.day", year=self._day.year, month=self._day.month, day=self._day.day)
        return Message("growth.daily.title", day=day)

    def _ways_on(self) -> tuple[Action, ...]:
        again = partial(play_from, self._room, OTHERS, self._deal, SEAT)
        return (
            Action(Message("growth.action.progress"), main=True, link="progress.ipynb"),
            Action(Message("growth.action.again"), again),
        )

    def _way_out(self) -> Action:
        return Action(Message("mastery.action.match"), link="match.ipynb")


def _result(who: Message, played: Round) -> Message:
    ours, theirs = played.tricks
    return Message(
        "growth.daily.won" if played.winner == SEAT else "growth.daily.lost", who=who, ours=ours, theirs=theirs
    )
