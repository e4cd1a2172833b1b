"""Surveys, arrangements and plate files, kept between builds."""

from boardgen.runtime.cache import Memo

MEMO = Memo(
    "plates", ("media/printing/plates/*.py", "media/render/shaded*.py"), ("manifold3d", "numpy", "pillow", "shapely")
)
