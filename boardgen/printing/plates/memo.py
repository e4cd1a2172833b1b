"""Surveys, arrangements and plate files, kept between builds."""

from boardgen.memo import Memo

MEMO = Memo("plates", ("printing/plates/*.py", "render/shaded*.py"), ("manifold3d", "numpy", "pillow", "shapely"))
