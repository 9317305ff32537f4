"""CommonMark, with pipe tables and TeX between dollars, as Typst content."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograde.pdf.literals import Content, literal
from autograde.pdf.maths import formula

PARSER = MarkdownIt("commonmark", {"html": False, "typographer": True})
PARSER.use(dollarmath_plugin, double_inline=True).enable(["table", "smartquotes"])
WRAPPERS = {"em": "emph", "strong": "strong", "blockquote": "quote(block:true)"}


@lru_cache(maxsize=4096)
def content(markdown: str) -> Content:
    return Content(_inside(SyntaxTreeNode(PARSER.parse(markdown))))


def _inside(node: SyntaxTreeNode) -> str:
    return "".join(map(_markup, node.children))


def _markup(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return f"#{literal(node.content)}"
        case "softbreak":
            return " "
        case "hardbreak":
            return "#linebreak()"
        case "inline":
            return _inside(node)
        case "paragraph":
            return _inside(node) + ("" if node.hidden else "#parbreak()")
        case "heading":
            return f"#heading(level:{node.tag[1]})[{_inside(node)}]"
        case "link":
            return f"#link({literal(str(node.attrs['href']))})[{_inside(node)}]"
        case kind if kind in WRAPPERS:
            return f"#{WRAPPERS[kind]}[{_inside(node)}]"
        case "code_inline":
            return f"#raw({literal(node.content)})"
        case "fence" | "code_block":
            return f"#raw({literal(node.content.rstrip())},block:true,lang:{literal(node.info)})"
        case "math_inline":
            return f"${formula(node.content)}$"
        case "math_block" | "math_inline_double":
            return f"$ {formula(node.content)} $"
        case "bullet_list":
            return f"#list({_each(node)})"
        case "ordered_list":
            return f"#enum(start:{node.attrs.get('start', 1)},{_each(node)})"
        case "table":
            return _table(node)
    raise ValueError(f"Markdown's {node.type} cannot be set in a PDF.")


def _each(node: SyntaxTreeNode) -> str:
    return ",".join(f"[{_inside(child)}]" for child in node.children)


def _table(node: SyntaxTreeNode) -> str:
    head, *body = (row for part in node.children for row in part.children)
    sides = [str(cell.attrs.get("style", "left")).split(":")[-1] for cell in head.children]
    layout = f"columns:{len(sides)},align:({','.join(sides)},)"
    return f"#table({layout},table.header({_each(head)}),{','.join(map(_each, body))})"
