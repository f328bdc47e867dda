"""A replay opened from another activity."""

from dataclasses import replace

from hokm_tutor.activities.games.replay import Replay
from hokm_tutor.activities.room import Room
from hokm_tutor.locales import Message
from hokm_tutor.table.fields import Setting
from hokm_tutor.table.scene import Action, Scene


def looking_back(room: Room, replay: Replay, title: Message) -> Scene:
    """It has a way back, and no way to another game."""
    scene = replay.scene().framed(title=title, actions=[Action(Message("games.action.leave"), room.leave)])
    settings = tuple(field for field in scene.panel.fields if isinstance(field, Setting))
    actions = tuple(action for action in scene.panel.actions if action.name != "own_deal")
    return replace(scene, panel=replace(scene.panel, actions=actions, fields=settings))
