"""Text that is safe to show, whoever wrote it."""

import re
import sys

# Control characters but the newline, and whatever else XML forbids.
_UNSHOWABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_PLAIN = {"≤": "<=", "≥": ">=", "α": "alpha", "β": "beta", "∞": "inf", "…": "...", "×": "x"}
_PLAIN |= {"✓": "OK:", "✗": "No:"}
_PLAIN |= dict(zip("−–─│├└’", "---|+`'", strict=True))


def visible(text: str) -> str:
    """`text` with a space for each character that would command a terminal or break an SVG."""
    return _UNSHOWABLE.sub(" ", text)


def printable(text: str) -> str:
    """`text` in characters that `print` can write, also to a file on Windows."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    text = visible(text)
    lacking = {
        ord(sign): word for sign, word in _PLAIN.items() if not sign.encode(encoding, "ignore")
    }
    return text.translate(lacking).encode(encoding, "replace").decode(encoding)


def plural(count: int, noun: str, nouns: str = "") -> str:
    """Such as "1 move" and "1,200 moves". `nouns` is the plural, where it is irregular."""
    return f"{count:,} {noun if count == 1 else nouns or f'{noun}s'}"


def plies(count: int) -> str:
    return plural(count, "ply", "plies")


def spreadsheet_text(cell: object) -> object:
    """A CSV cell that a spreadsheet will not take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"[\t\r]|\s*[=+\-@]", cell) else cell
