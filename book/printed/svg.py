"""The site's SVG as pictures that stand alone, with no page to give them colours or a font."""

import re

from matplotlib.colors import to_hex, to_rgb

from autograde.drawing.palette import THEME
from autograde.pdf.literals import literal

VARIABLE = re.compile(r"var\(--(\w+)\)")
MIXTURE = re.compile(r"color-mix\(in oklab,(#\w+) (\d+)%,(#\w+)\)")
ROOT = """<svg xmlns="http://www.w3.org/2000/svg" font-family="DejaVu Sans" fill="var(--ink)"
stroke-linejoin="round" """
INK = "<style>.ink{image-rendering:pixelated}</style></svg>"


def image(svg: str) -> str:
    """A Typst expression for the picture, as wide as the room that it is given."""
    whole = ROOT + svg.removeprefix("<svg").removesuffix("</svg>") + INK
    coloured = MIXTURE.sub(_mixed, VARIABLE.sub(lambda name: THEME[name[1]][0], whole))
    return f'image(bytes({literal(coloured)}),format:"svg",width:100%)'


def _mixed(match: re.Match[str]) -> str:
    share, pairs = int(match[2]) / 100, zip(to_rgb(match[1]), to_rgb(match[3]), strict=True)
    red, green, blue = (other + share * (one - other) for one, other in pairs)
    return to_hex((red, green, blue))
