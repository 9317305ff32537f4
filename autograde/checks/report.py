"""A function's result for people: plain text for terminals, HTML for notebooks and pages."""

import html
import re
import textwrap

from autograde.checks.results import CheckResult, Failure, TaskResult

# Text keeps the page's own colour and tints are translucent, so any theme can show them.
TINTS = {"passed": "0,158,115", "failed": "213,94,0", "not attempted": "128,128,128"}
CODE_STYLE = (
    "font-family:ui-monospace,Menlo,Consolas,monospace;font-size:.9em;color:inherit;"
    "background:none;border:0;padding:0;white-space:pre-wrap;overflow-wrap:anywhere"
)
# A printed table keeps its columns.
PRINTED_STYLE = "white-space:pre;overflow:auto;max-height:36em;min-width:0"
PRINTED = "Your code printed this in one of the calls:"
WIDTH = 88


def headline(result: TaskResult) -> str:
    if result.status == "not attempted":
        return f"`{result.function}`: not attempted yet"
    passed = sum(check.failure is None for check in result.checks)
    waiting = f", waiting for `{result.waiting_for}`" if result.waiting_for else ""
    return f"`{result.function}`: {passed} of {len(result.checks)} checks passed{waiting}"


def as_text(result: TaskResult) -> str:
    lines = [headline(result)]
    if result.status == "not attempted":
        return lines[0]
    for check, failure in _failures_to_show(result):
        lines.append(f"  {'FAIL' if check.failure else 'pass'}  {check.name} ({_points(check)})")
        if failure:
            lines += [
                _wrap(text, 8) for text in (failure.diagnosis, *_observations(failure)) if text
            ]
            lines += _rows_text(_evidence(failure))
    if result.printed:
        lines += [f"  {PRINTED}", *_rows_text(_prints(result.printed))]
    return "\n".join(lines + [_wrap(text, 2) for text in _closing(result)])


def as_html(result: TaskResult) -> str:
    parts = [f"<div><strong>{_prose(headline(result))}</strong></div>"]
    if result.status != "not attempted":
        opened = False
        for check, failure in _failures_to_show(result):
            parts.append(_check_html(check, failure, is_open=not opened))
            opened = opened or failure is not None
        if result.printed:
            parts.append(f'<div style="margin-top:.5em">{PRINTED}</div>')
            parts += _rows_html(_prints(result.printed))
        parts += [f'<div style="margin-top:.5em">{_prose(t)}</div>' for t in _closing(result)]
    tint = TINTS[result.status]
    return (
        # The two classes stop MathJax from typesetting a learner's dollar signs.
        f'<div class="check-report tex2jax_ignore mathjax_ignore" style="line-height:1.55;'
        f"border-left:4px solid rgb({tint});background:rgba({tint},.08);border-radius:4px;"
        'padding:.6em 1em;margin:.3em 0;max-width:52em;box-sizing:border-box">'
        f"{''.join(parts)}</div>"
    )


def _failures_to_show(result: TaskResult) -> list[tuple[CheckResult, Failure | None]]:
    """Each check with its failure, unless that repeats what an earlier check has said."""
    said, rows = set(), []
    for check in result.checks:
        gist = check.failure and (check.failure.mistake or check.failure.problem)
        # One failing call is enough for a function whose fault may lie elsewhere.
        gist = gist and (result.waiting_for or gist)
        rows.append((check, None if gist in said else check.failure))
        said.add(gist)
    return rows


def _observations(failure: Failure) -> list[str]:
    return [
        text for text in (failure.witness, failure.problem) if text and text != failure.diagnosis
    ]


def _evidence(failure: Failure) -> list[tuple[str, str]]:
    rows = {
        "At": failure.where,
        "Called": (f"# {failure.note}\n" if failure.note else "") + failure.call,
        "Returned": failure.returned,
        "Expected": failure.expected,
        "Printed": failure.printed,
    }
    return [(label, text) for label, text in rows.items() if text]


def _prints(printed: tuple[str, str]) -> list[tuple[str, str]]:
    return list(zip(("Called", "Printed"), printed, strict=True))


def _rows_text(rows: list[tuple[str, str]]) -> list[str]:
    return [f"{'':8}{label:<10}" + text.replace("\n", "\n" + " " * 18) for label, text in rows]


def _rows_html(rows: list[tuple[str, str]]) -> list[str]:
    scrolling = f';{PRINTED_STYLE}" tabindex="0'
    return [
        f'<div style="display:flex;flex-wrap:wrap;align-items:baseline">'
        f'<small style="width:6em">{label}</small>'
        f'<code style="flex:1 1 16em;{CODE_STYLE}{scrolling * (label == "Printed")}">'
        f"{html.escape(text)}</code></div>"
        for label, text in rows
    ]


def _closing(result: TaskResult) -> list[str]:
    at_fault = result.status == "failed" and not result.waiting_for
    reread = f"To reread: {result.reread}." if at_fault and result.reread else ""
    return [text for text in (result.advice, reread) if text]


def _points(check: CheckResult) -> str:
    return f"{check.score}/{check.points}"


def _wrap(text: str, indent: int) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent)


def _prose(text: str) -> str:
    return re.sub(r"`([^`]+)`", rf'<code style="{CODE_STYLE}">\1</code>', html.escape(text))


def _check_html(check: CheckResult, failure: Failure | None, is_open: bool) -> str:
    mark, word = ("✗", "failed") if check.failure else ("✓", "passed")
    title = (
        f'<span role="img" aria-label="{word}" style="display:inline-block;width:1.3em">{mark}'
        f"</span>{_prose(check.name)} <small>({_points(check)})</small>"
    )
    if failure is None:
        return f"<div>{title}</div>"
    body = [f"<div><strong>{_prose(failure.diagnosis)}</strong></div>"] if failure.diagnosis else []
    body += [f'<div style="margin-bottom:.3em">{_prose(t)}</div>' for t in _observations(failure)]
    if failure.picture:
        from autograde.checks.picture_html import picture_html  # would delay every first result

        body.append(picture_html(failure.picture))
    body += _rows_html(_evidence(failure))
    more = "" if is_open else " <small><u>show why</u></small>"
    return (
        f'<details style="margin:0;border:0"{" open" if is_open else ""}>'
        f'<summary style="display:block;cursor:pointer">{title}{more}</summary>'
        f'<div style="margin:.3em 0 .6em 1.3em">{"".join(body)}</div></details>'
    )
