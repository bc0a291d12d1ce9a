"""Rows of text as a table, for a terminal or a page. The first row is the header."""

from collections.abc import Container, Sequence

from .svg import escape
from .text import printable

Cells = Sequence[Sequence[str]]


def text(table: Cells, prose: Container[int] = (0,)) -> str:
    """Columns are set to the right, apart from those of `prose`."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]

    def line(row: Sequence[str]) -> str:
        return "  ".join(
            (cell.ljust if column in prose else cell.rjust)(widths[column])
            for column, cell in enumerate(row)
        ).rstrip()

    return printable("\n".join(map(line, table)))


def html(caption: str, table: Cells, prose: Container[int] = ()) -> str:
    def cell(column: int, content: str, tag: str = "td", scope: str = "") -> str:
        style = ' style="text-align:start;white-space:normal"' if column in prose else ""
        scope = scope and f' scope="{scope}"'
        return f"<{tag}{scope}{style}>{escape(content)}</{tag}>"

    head = "".join(cell(column, each, "th", "col") for column, each in enumerate(table[0]))
    body = "".join(
        f"<tr>{cell(0, name, 'th', 'row')}{''.join(map(cell, range(1, len(rest) + 1), rest))}</tr>"
        for name, *rest in table[1:]
    )
    return (
        '<div style="overflow-x:auto" tabindex="0">'
        '<table style="margin:0 0 8px;white-space:nowrap;table-layout:auto">'
        f'<caption style="text-align:start;font-weight:bold;padding:4px 0">{escape(caption)}'
        f"</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def output(*parts: str) -> str:
    """HTML for a cell. The two classes keep MathJax from reading dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
