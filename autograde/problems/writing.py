"""Numbers, points and tables as a problem's Markdown shows them."""

from collections.abc import Iterable, Sequence

from autograde.arrays import Array
from autograde.phrases import in_series
from autograde.problems.arithmetic import digits, rounded

NAMES = "ABCDEFGH"


def plain(value: float | str) -> str:
    """A number for use outside maths."""
    return value if isinstance(value, str) else digits(value).replace("-", "−")


def about(value: float) -> str:
    """As `plain`, but to two decimal places at most, saying so if that is not exact."""
    short = rounded(value, 2)
    return plain(short) if digits(short) == digits(value) else f"about {plain(short)}"


def listed(items: Iterable[float | str]) -> str:
    return in_series([plain(item) for item in items])


def vector(values: Iterable[float]) -> str:
    """For use inside maths."""
    return f"({', '.join(map(digits, values))})"


def matrix(rows: Iterable[Iterable[float]]) -> str:
    """For use inside maths."""
    body = r" \\ ".join(" & ".join(map(digits, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def points(rows: Iterable[Iterable[float]]) -> str:
    """Points named A, B, C and so on."""
    return listed(f"${name} = {vector(row)}$" for name, row in zip(NAMES, rows, strict=False))


def names(indices: Iterable[int]) -> str:
    return listed(f"${NAMES[i]}$" for i in indices)


def table(header: Sequence[float | str], rows: Iterable[Iterable[float | str]]) -> str:
    lines = [header, [":-:"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(plain, line))} |" for line in lines)


def columns(by_heading: dict[str, Iterable[float | str]]) -> str:
    return table(list(by_heading), zip(*by_heading.values(), strict=True))


def clusters(x: Array, labels: Array) -> str:
    """Points on a line, with a row for each cluster."""
    rows = [(j, ", ".join(map(plain, x[labels == j]))) for j in range(labels.max() + 1)]
    return table(["Cluster", "Points"], rows)


def triangle(labels: Sequence[str], D: Array) -> str:
    """A symmetric table, with each pair shown once."""
    rows = [[f"**{label}**", *[""] * i, *D[i, i + 1 :]] for i, label in enumerate(labels[:-1])]
    return table(["From", *labels[1:]], rows)
