"""Pictures that reports share."""

from base64 import b64encode
from html import escape


class Svg(str):
    """SVG text that displays as a picture."""

    def img(self, description: str) -> str:
        """The picture as an element, which even an untrusted notebook shows."""
        return (
            f'<img src="data:image/svg+xml;base64,{b64encode(self.encode()).decode()}" '
            f'alt="{escape(description)}" style="max-width:100%">'
        )

    def __repr__(self) -> str:
        return "<SVG picture>"

    def _repr_svg_(self) -> str:
        return str(self)
