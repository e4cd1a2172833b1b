"""Moved to `cards`."""

from boardgen.media.render.cards import turn_card_pdf

__all__ = ["turn_card_pdf"]
