"""The frame of every HTML page."""

from .svg import escape

PROSE = (
    "body { max-width: 50em; margin: 2em auto; padding: 0 1em; "
    "font: 16px/1.5 system-ui, sans-serif }"
)


def page(title: str, body: str, style: str = PROSE, reload_after: int = 0, head: str = "") -> str:
    """`title` is text, and `body` and `head` are HTML. It reloads after any seconds given."""
    refresh = f'<meta http-equiv="refresh" content="{reload_after}">\n' if reload_after else ""
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n{refresh}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{style}</style>\n{head}"
        f"<body>{body}</body>\n</html>\n"
    )


def headed_page(title: str, body: str, style: str = PROSE, reload_after: int = 0) -> str:
    return page(title, f"<h1>{escape(title)}</h1>\n{body}", style, reload_after)
