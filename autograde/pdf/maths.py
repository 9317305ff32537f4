"""TeX as Typst's maths, by way of MathML. What cannot be set is an error, and is never dropped."""

import re
from functools import lru_cache
from html import unescape
from itertools import cycle
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from autograde.pdf.literals import literal

JOIN = "/**/"  # parts two names, where a space would be printed beside text
# The converter would print the star of \operatorname*, and the gap asked for after a line.
UNREAD = re.compile(r"(?<=operatorname)\*|(?<=\\\\)\[[\d.]+\w\w\]")
# Nor can it read an operator's name with a space in it.
OPERATOR = re.compile(r"\\operatorname\{[^}]*")
# As in TeX, a sign after & is not unary, and pairs of columns stand apart.
TABS = ("&#box()", "quad&")
SCRIPTS = {
    **dict.fromkeys(("msub", "munder"), "b"),
    **dict.fromkeys(("msup", "mover"), "t"),
    **dict.fromkeys(("msubsup", "munderover"), "bt"),
}
ACCENTS = {
    "¯": "macron",
    "―": "overline",
    "^": "hat",
    "~": "tilde",
    "˙": "dot",
    "→": "arrow",
    "⏟": "underbrace",
}
VARIANTS = {
    "normal": "upright({})",
    "italic": "italic({})",
    "bold": "bold(upright({}))",
    "bold-italic": "bold({})",
    "script": "cal({})",
    "double-struck": "bb({})",
    "monospace": "mono({})",
    "sans-serif": "sans({})",
}
SYMBOLS = {"·": "dot.op", "⊤": "top", "/": 'class("normal",slash)', "\\arg": "arg"}
LIMITS = {"min", "max", "lim", "argmin", "argmax"}


@lru_cache(maxsize=2**16)
def formula(tex: str) -> str:
    """What goes between Typst's dollars."""
    readable = OPERATOR.sub(lambda name: name[0].replace("\\,", ""), UNREAD.sub("", tex))
    root = convert_to_element(readable)
    tabs = cycle(TABS)
    for each in root.iter():
        if each.get("linebreak"):
            tabs = cycle(TABS)
        elif each.tag == "mi" and _text(each) == "&":
            each.set("tab", next(tabs))
    # MathML does not say which bar opens, and a minus after one is a sign.
    bars = (each for each in root.iter("mo") if _text(each) in ("|", "‖"))
    for bar, side in zip(bars, cycle(("opening", "closing"))):
        bar.set("side", side)
    return _set(root)


def _set(node: Element) -> str:
    match node.tag:
        case "mi" if tab := node.get("tab"):
            return tab
        case "mi" | "mn" | "mo" | "mtext":
            return _token(node)
        case "mrow" if [child.tag for child in node] == ["mo"] and _text(node[0]) == ",":
            return f'class("normal",{_row(node)})'  # as in 1{,}000
        case "mrow" if len(node) and node[0].get("form") == "prefix":
            return f"lr({_row(node)})"
        case "mstyle" if style := node.get("displaystyle"):
            return f"{'display' if style == 'true' else 'inline'}({_row(node)})"
        case "math" | "mrow" | "mstyle" | "mtd":
            return _row(node)
        case "mfrac":
            return f"frac({_set(node[0])},{_set(node[1])})"
        case "msqrt":
            return f"sqrt({_row(node)})"
        case "mroot":
            return f"root({_set(node[1])},{_set(node[0])})"
        case "mover" | "munder" if _text(node[1]) in ACCENTS:
            return f"{ACCENTS[_text(node[1])]}({_set(node[0])})"
        case tag if tag in SCRIPTS:
            places = SCRIPTS[tag]
            base, scripts = _row(node[: -len(places)]), node[-len(places) :]
            placed = (f"{at}:{_set(each)}" for at, each in zip(places, scripts, strict=True))
            base = base if tag.startswith("msu") else f"limits({base})"
            return f"attach({base},{','.join(placed)})"
        case "mtable":
            rows = ";".join(",".join(map(_set, row)) for row in node)
            return f"mat(delim:#none,align:#{node[0][0].get('columnalign', 'center')},{rows})"
        case "mspace" if node.get("linebreak"):
            return "\\ "
        case "mspace":
            return f"#h({node.get('width', '0em').replace('negativethinmathspace', '-0.17em')})"
    raise ValueError(f"MathML's {node.tag} cannot be set in a PDF.")


def _row(node: Element | list[Element]) -> str:
    """A matrix or a binomial coefficient comes with its brackets as neighbours."""
    parts = [_set(child) for child in node]
    for at in reversed(range(1, len(node) - 1)):
        before, child, after = node[at - 1 : at + 2]
        if child.get("linethickness") == "0":
            parts[at - 1 : at + 2] = [f"binom({_set(child[0])},{_set(child[1])})", "", ""]
        elif child.tag == "mtable" and before.tag == after.tag == "mo":
            parts[at - 1 : at + 2] = [f"lr({JOIN.join(parts[at - 1 : at + 2])})", "", ""]
    return JOIN.join(filter(None, parts)) or '""'


def _token(node: Element) -> str:
    text = _text(node)
    if node.tag == "mtext":
        source = literal(text.replace("\\_", "_").replace("\\%", "%"))
    elif text in SYMBOLS:
        source = SYMBOLS[text]
    elif text.startswith("\\"):
        raise ValueError(f"TeX's {text} cannot be set in a PDF.")
    elif node.tag == "mn" or (len(text) == 1 and text.isalpha()):
        source = text
    elif len(text) > 1:
        source = f"op({literal(text)},limits:#{literal(text in LIMITS)})"
    else:
        source = f"\\u{{{ord(text):x}}}" if text else '""'
    if size := node.get("minsize"):
        source = f"stretch({source},size:#{size})"
    if side := node.get("side"):
        source = f"class({literal(side)},{source})"
    return VARIANTS.get(node.get("mathvariant", ""), "{}").format(source)


def _text(node: Element) -> str:
    return unescape(node.text or "")
