"""A failure's picture as HTML. Only numbers are read from the picture."""

from typing import Any

import numpy as np

from autograde.drawing import Centres, Panel, Picture, Points, Segments, Text
from autograde.drawing.geometry import Floats
from autograde.drawing.marks import Mark

MOST_NUMBERED = 8
RING_SIZES = {"points": 19, "centres": 26, "directions": 13}
TITLES = {"got": "Your result", "right": "The right result"}
MARGIN = 0.12

Layers = dict[str, Floats]  # rows of (x, y, label, differs)


def picture_html(picture: dict[str, Any]) -> str:
    got, right = (
        {kind: np.array(picture[name][kind], dtype=float).reshape(-1, 4) for kind in RING_SIZES}
        for name in TITLES
    )
    spots = np.vstack([*got.values(), *right.values()])[:, :2]
    (left, bottom), (end, top) = spots.min(axis=0) - MARGIN, spots.max(axis=0) + MARGIN
    panels = [
        Panel(_marks(layers), title=title, xlim=(left, end), ylim=(bottom, top), aspect=0.7)
        for layers, title in zip((got, right), TITLES.values(), strict=True)
    ]
    alt = "Your result beside the right one, with what differs ringed."
    return Picture(panels, alt=alt, caption=_key(got, right))._repr_html_()


def _key(got: Layers, right: Layers) -> str:
    labels = np.vstack([got["points"], right["points"]])[:, 2]
    lines = {
        "Rings mark what differs.": True,
        "Colours are labels.": (labels > 0).any(),
        "Grey crosses are noise, or False.": (labels < 0).any(),
        "Large markers are centroids.": len(right["centres"]),
        "Lines are components.": len(right["directions"]),
    }
    return " ".join(line for line, applies in lines.items() if applies)


def _marks(layers: Layers) -> list[Mark]:
    points, ends = layers["points"], layers["directions"]
    marks: list[Mark] = [
        Segments(points[:, :2].mean(axis=0), ends[:, :2], colour=ends[:, 2], width=2),
        Centres(layers["centres"][:, :2]),
        Points(points[:, :2], colour=points[:, 2], size=9),
    ]
    for kind, size in RING_SIZES.items():
        rows = np.flatnonzero(layers[kind][:, 3])
        spots = layers[kind][rows, :2]
        marks.append(Points(spots, colour="muted", size=size, hollow=True))
        if len(rows) <= MOST_NUMBERED:
            for spot in dict.fromkeys(map(tuple, spots)):
                numbers = ", ".join(map(str, rows[(spots == spot).all(axis=1)]))
                marks.append(Text(spot, numbers, above=size / 2 + 9))
    return [mark for mark in marks if mark.corners().size]
