"""Text that is safe to show, whoever wrote it."""

import codecs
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
    return visible(text).encode(encoding, __name__).decode(encoding)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _PLAIN.get(error.object[error.start], "?"), error.start + 1


codecs.register_error(__name__, _spell_out)
