"""Ordinary HTML as Typst markup, which calls the functions of style.typ."""

import re
from collections.abc import Collection, Iterable
from urllib.parse import urlsplit

from bs4.element import Comment, PageElement, Tag

from autograde.pdf.literals import literal
from autograde.pdf.maths import formula
from book.article import Article, destination, part
from book.printed.svg import image

SPACES = re.compile(r"[ \t\r\n]+")
# Sphinx's delimiters, and what it puts round a formula of several lines.
TEX = re.compile(r"\s*\\[(\[](?:\\begin\{split\})?(.*?)(?:\\end\{split\})?\\[)\]]\s*", re.DOTALL)
WRAPPERS = {
    **{"em": "emph", "strong": "strong", "sub": "sub", "sup": "super"},
    **{"blockquote": "quote(block:true)", "dt": "term", "dd": "definition"},
}
PLAIN = {"article", "section", "div", "span", "dl", "details"}


class Prose:
    """What it does not know is an error, and is never dropped."""

    def __init__(self, page: Article, labels: Collection[str]) -> None:
        self.page, self.labels = page, labels

    def inside(self, element: Tag) -> str:
        return "".join(map(self.markup, list(element.children)))

    def each(self, elements: Iterable[Tag]) -> str:
        return "".join(f"[{self.inside(element)}]," for element in elements)

    def markup(self, node: PageElement) -> str:
        if not isinstance(node, Tag):
            return "" if isinstance(node, Comment) else _text(str(node))
        anchor = f"#anchor({literal(self.page.label(node))})" if node.get("id") else ""
        return anchor + self.element(node)

    def element(self, node: Tag) -> str:
        match node.name:
            case "span" | "div" if "math" in node.get_attribute_list("class"):
                return _maths(node)
            case "p" if node.css.match("p:has(+ div.math)"):
                return f"#lead-in[{self.inside(node)}]"
            case "p":
                return f"{self.inside(node)}#parbreak()"
            case "br":
                return "#linebreak()"
            case "h2" | "h3" | "h4":
                return f"#heading(level:{node.name[1]})[{self.inside(node)}]"
            case "a":
                return self._link(node)
            case "code":
                return f"#raw({literal(SPACES.sub(' ', node.get_text()))})"
            case "pre":
                kind = "output" if node.find_parent(class_="output") else "listing"
                return f"#{kind}({literal(node.get_text().rstrip())})"
            case "ul":
                return f"#list({self.each(node.find_all('li', recursive=False))})"
            case "ol":
                items = self.each(node.find_all("li", recursive=False))
                return f"#enum(start:{node.get('start', '1')},{items})"
            case "table":
                return self._table(node)
            case "figure":
                return self._figure(node)
            case name if name in WRAPPERS:
                return f"#{WRAPPERS[name]}[{self.inside(node)}]"
            case name if name in PLAIN:
                return self.inside(node)
        raise ValueError(f"HTML's <{node.name}> cannot be set in a PDF.")

    def _link(self, node: Tag) -> str:
        address, text = str(node["href"]), self.inside(node)
        if urlsplit(address).scheme:
            return f"#link({literal(address)})[{text}]"
        page, place = destination(address)
        label = next((each for each in (f"{page}#{place}", page) if each in self.labels), None)
        if not label:  # an exercise's page, or something else that only the site has
            return text
        # A figure's number says where it is, and the glossary is in order.
        return f"#see({literal(label)},{literal(not node.select('.std-numref,.std-term'))})[{text}]"

    def _caption(self, node: Tag, name: str) -> str:
        if not (caption := node.select_one(name)):
            return "none"
        number = part(caption, ".caption-number").get_text().strip()
        return f"caption({literal(number)})[{self.inside(caption)}]"

    def _figure(self, node: Tag) -> str:
        if not (panels := node.select_one(".panels")):
            raise ValueError("A figure that the kit did not draw cannot be set in a PDF.")
        drawings, columns = self.page.drawings(panels)
        images = ",".join(map(image, drawings))
        return f"#drawing({columns},{self._caption(node, 'figcaption')},{images})"

    def _table(self, node: Tag) -> str:
        head, *rows = (row.find_all(["th", "td"]) for row in node.find_all("tr"))
        classes = (cell.get_attribute_list("class") for cell in head)
        sides = "".join("right," if "text-right" in each else "left," for each in classes)
        cells = "".join(map(self.each, rows))
        return f"#tabular({self._caption(node, 'caption')},({sides}),({self.each(head)}),{cells})"


def _text(text: str) -> str:
    """Spaces at the ends are Typst's own, which vanish beside a block."""
    spaced = SPACES.sub(" ", text)
    words = spaced.strip(" ")
    return spaced.replace(words, f"#{literal(words)}") if words else spaced


def _maths(node: Tag) -> str:
    if not (tex := TEX.fullmatch(node.get_text())):
        raise ValueError(f"The formula {node.get_text()} cannot be set in a PDF.")
    try:
        source = formula(tex[1].strip())
    except Exception as error:  # the converter's own errors share no class
        reason = str(error) or type(error).__name__
        raise ValueError(f"in the formula {tex[1].strip()}: {reason}") from error
    return f"$ {source} $" if node.name == "div" else f"${source}$"
