"""A whole match, kept after every move so that a reload or a restart loses nothing."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Self

from hokm_tutor.activities.games.finding import HakemFinding
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.games.round_play import RoundPlay
from hokm_tutor.activities.games.round_review import open_review
from hokm_tutor.activities.room import Room
from hokm_tutor.course.mastery.reviewing import Reviewer
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation import read_game, write_game
from hokm_tutor.game.round import Round
from hokm_tutor.learner.class_code import ClassMatches
from hokm_tutor.learner.rounds import keep_round, round_name, take_back_round
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.playing import Playing
from hokm_tutor.table.scene import Action, Felt, Note, Panel, Scene

MOST_LISTED = 5
_PLAYING = "playing"


class MatchPlay(RoundPlay):
    def __init__(
        self, room: Room, match: Match, table: MyTable, *, name: str | None = None, stored: dict[str, str] | None = None
    ) -> None:
        place = (stored or {}).get("place")
        # A round that has just ended stays on the table until the learner deals the next.
        dealt_only = len(match.rounds) > 1 and not match.round.moves and place != _PLAYING
        *earlier, shown = match.rounds[:-1] if dealt_only else match.rounds
        review = partial(open_review, room, table.level)
        super().__init__(room, shown, level=table.level, people=table.people, review=review)
        self._table, self._seed, self._earlier = table, match.seed, earlier
        self._scores = Match.from_rounds([*earlier, shown.start], seed=match.seed).scores  # before this round
        self._name, self._stored = name or str(match.seed), stored
        # The finished rounds are kept under this word. An earlier release kept them under the match's name.
        self._id = stored.get("id", self._name) if stored else _new_id()
        self._counted = False  # among a class's matches
        draw = None if earlier or shown.moves or place == _PLAYING else match.finding
        self._finding = HakemFinding(draw, self._deal) if draw else None
        self._reviewer = Reviewer(room.progress)
        self._trouble: tuple[Note, ...] = ()

    @classmethod
    def new(cls, room: Room, seed: int | str | None = None) -> Self:
        """A match with a given seed can be dealt again, so it is kept only from its first change."""
        table = MyTable.recall(room.progress)
        made = cls(room, Match.new(table.rules, ClassMatches(room.progress).next_seed if seed is None else seed), table)
        if seed is None:
            made._keep()
        return made

    @classmethod
    def resume(cls, room: Room, name: str | None = None) -> Self:
        """The kept match of this name, or the latest, or else a new one."""
        kept = room.progress.matches()
        name = name or next(reversed(ClassMatches(room.progress).among(list(kept))), None)
        if name not in kept:
            return cls.new(room)
        try:
            match = _read_match(kept[name])
        except HokmError as error:
            resumed = cls.new(room)
            resumed._trouble = (Note(Message("games.unreadable", cause=error.message), "wrong"),)
            return resumed
        table = MyTable.of(match.rules, kept[name].get("level", ""), kept[name].get("people", ""))
        resumed = cls(room, match, table, name=name, stored=kept[name])
        if not resumed._begun and table != MyTable.recall(room.progress):
            resumed._drop()
            return cls.new(room)
        if "id" not in kept[name]:
            resumed._keep_earlier_rounds()
        return resumed

    @property
    def _begun(self) -> bool:
        return bool(self._earlier or self.playing.last_choice is not None)

    @property
    def _unfinished(self) -> bool:
        return self._begun and not self.game().over

    def game(self) -> Match:
        """Scoring a match deals each of its rounds again, so that is done only when one ends."""
        rounds = (*self._earlier, self.playing.now)
        if self.playing.now.over:
            return Match.from_rounds(rounds, seed=self._seed)
        return Match(seed=self._seed, rounds=rounds, scores=self._scores)

    def scene(self) -> Scene:
        if not self._finding:
            return replace(super().scene(), idle=self._reviewer.work())
        scene = self._finding.scene(Felt(self.playing.now.view(self._seat), people=self.playing.people))
        return scene.framed(title=self._title(), first_notes=self._trouble, actions=[self._way_out()])

    def _title(self) -> Message:
        return Message("games.title.match", number=len(self._earlier) + 1)

    def _ways_on(self) -> tuple[Action, ...]:
        if self.game().over:
            return (Action(Message("games.action.new_match"), self._leave_for, main=True),)
        return (Action(Message("games.action.next_round"), self._next_round, main=True),)

    def _way_out(self) -> Action:
        return Action(Message("games.action.my_table"), self._open_my_table)

    def _deal(self) -> None:
        self._finding = None
        self._keep()

    def _next_round(self) -> None:
        match = self.game()
        self._earlier.append(self.playing.now)
        self._scores, self.playing = match.scores, Playing(match.round, self.playing.others, self.playing.people)
        self._moved()

    def _undo(self) -> None:
        was_over = self.playing.now.over
        super()._undo()
        if was_over:
            take_back_round(self._room.progress, match=self._id, number=len(self._earlier) + 1)

    def _moved(self) -> None:
        super()._moved()
        self._keep()
        if self.playing.now.over:
            self._keep_round(self.playing.now, len(self._earlier) + 1)

    def _keep_round(self, finished: Round, number: int) -> None:
        alone = len(self._table.people) == 1  # with several, nobody knows which is the learner
        keep_round(
            self._room.progress, finished, self._table.people[0] if alone else None, match=self._id, number=number
        )

    def _keep_earlier_rounds(self) -> None:
        """An earlier release let go of a round once it had been searched for mistakes."""
        kept = self._room.progress.read().rounds
        for number, played in enumerate(self.game().rounds, 1):
            if played.over and round_name(self._id, number) not in kept:
                self._keep_round(played, number)

    def _keep(self) -> None:
        place = "finding" if self._finding else "result" if self.playing.now.over else _PLAYING
        table, progress, text = self._table, self._room.progress, write_game(self.game())
        stored = {"text": text, "level": table.level, "people": table.seats, "place": place, "id": self._id}
        if self._begun and not self._counted:
            ClassMatches(progress).begin(self._seed)
            self._counted = True
        if name := progress.keep_match(self._name, stored, replacing=self._stored):
            parted, self._name, self._stored = name != self._name, name, stored
            if parted:  # another tab has played on, and from here they are two matches
                self._id = _new_id()
                self._keep()

    def _drop(self) -> None:
        if self._stored:
            self._room.progress.keep_match(self._name, None, replacing=self._stored)

    def _open_my_table(self) -> None:
        """Each change is remembered at once."""
        progress, table = self._room.progress, MyTable.recall(self._room.progress)
        actions = [Action(Message("games.action.new_match"), self._leave_for, main=True)]
        notes = [Note(Message("house.remembered"))]
        if self._begun:
            actions.append(Action(Message("games.action.back_to_match"), self._room.leave, name="leave"))
        if self._unfinished:
            yes = Action(
                Message("games.action.really_give_up"), partial(self._leave_for, giving_up=True), name="really"
            )
            question = _summary("games.give_up_sure", self.game())
            actions.append(Action(Message("games.action.give_up"), partial(self._room.confirm, question, yes)))
            notes.append(Note(Message("games.from_next_match")))
        panel = Panel(title=Message("house.title"), notes=(*notes, *self._other_matches()), actions=tuple(actions))

        def change(changed: MyTable) -> None:
            nonlocal table
            table = changed
            table.remember(progress)

        self._room.show(lambda: Scene(panel).framed(fields=table.form(change)))

    def _others(self) -> Iterator[tuple[str, dict[str, str], Match]]:
        """The latest of the other kept matches that can be read, the latest first."""
        others = [(name, kept) for name, kept in self._room.progress.matches().items() if name != self._name]
        for name, kept in reversed(others[-MOST_LISTED:]):
            with suppress(HokmError):
                yield name, kept, _read_match(kept)

    def _other_matches(self) -> Iterator[Note]:
        for name, _, match in self._others():
            label = Message("games.action.look_again" if match.over else "games.action.resume")
            resume = Action(label, partial(self._leave_for, name), name=f"resume:{name}")
            yield Note(_summary("games.finished" if match.over else "games.unfinished", match), action=resume)

    def _leave_for(self, name: str | None = None, *, giving_up: bool = False) -> None:
        """To the kept match of this name, or a new one. Of finished matches, only the latest stays behind."""
        if giving_up or not self._begun:
            self._drop()
        elif self.game().over:
            for other, kept, match in self._others():
                if match.over and other != name:
                    self._room.progress.keep_match(other, None, replacing=kept)
        self._room.start_over(self.resume(self._room, name) if name else self.new(self._room))


def _new_id() -> str:
    return secrets.token_hex(4)


def _summary(key: str, match: Match) -> Message:
    return Message(key, players=match.rules.players, number=len(match.rounds), scores=match.scores)


def _read_match(kept: dict[str, str]) -> Match:
    game = read_game(kept.get("text", "")).game
    if not isinstance(game, Match):
        raise HokmError("games.not_a_match")
    return game
