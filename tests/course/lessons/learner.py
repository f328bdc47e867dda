"""Plays activities as a learner would, keeping every sentence that they are shown."""

import re
from functools import cache

from hokm_tutor.course.lessons.reading import START, read_course, read_lesson
from hokm_tutor.game.cards import Cards, arrange
from hokm_tutor.locales import LANGUAGES
from hokm_tutor.table.commands import Choose, Press

LESSONS = tuple(listing.name for listing in read_course())
lesson_named = cache(read_lesson)


def all_drills(name):
    lesson = lesson_named(name)
    return (lesson.opening, *lesson.drills)


def every_lesson():
    return (START, *LESSONS)


def wrong_choices(drill):
    question = drill.question
    if question.ask is None:
        return [card for card in drill.round.legal_moves() if card not in question.answers]
    if question.ask.kind != "cards":
        return [option for option in question.ask.options if option not in question.answers]
    (right,) = question.answers
    toggled = (arrange(set(right) ^ {card}) for card in question.ask.options)
    return [Cards(cards) for cards in toggled if cards]


class Learner:
    def __init__(self, activity):
        self.activity, self.read = activity, set()

    @property
    def scene(self):
        scene = self.activity.scene()
        labels = (action.label for action in scene.panel.actions)
        for message in filter(
            None, (scene.panel.title, scene.panel.prompt, *(note.message for note in scene.panel.notes), *labels)
        ):
            self.read.update((lang, message.text(lang)) for lang in LANGUAGES)
        return scene

    def press(self, name):
        assert self.scene.panel.action(name), name
        Press(name).run(self.scene)

    def watch(self):
        """Let the cards run until there is something to decide."""
        while True:
            scene = self.scene
            onward = next(filter(scene.panel.action, ("watch", "next_trick")), None)
            if scene.wait:
                scene.wait.step()
            elif onward:
                Press(onward).run(scene)
            else:
                return scene

    def choose(self, choice):
        Choose(choice).run(self.watch())
        return self.watch()

    def said(self, lang="en"):
        return " ".join(text for language, text in self.read if language == lang)


def tones(scene):
    return [note.tone for note in scene.panel.notes]


def untaught(text, lesson):
    words = set(re.findall(r"\w+", text.lower()))
    return {word for word in lesson.not_yet if {word, f"{word}s"} & words}
