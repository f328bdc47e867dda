"""Lets the game's objects draw themselves in a notebook."""

from importlib import import_module


class Pictured:
    __slots__ = ()

    def _repr_svg_(self) -> str:
        # Looked up only when a notebook asks, so that the game never depends on its pictures.
        return str(import_module("hokm_tutor.display.pictures").picture(self))
