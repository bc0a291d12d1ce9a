"""How any picture gets into a notebook."""

from base64 import b64encode
from html import escape


class Svg(str):
    """SVG text that displays as a picture."""

    def img(self, description: str, css_class: str = "bw-picture") -> str:
        """The picture as an element, which even an untrusted notebook shows."""
        source = f"data:image/svg+xml;base64,{b64encode(self.encode()).decode()}"
        alt = escape(description)
        return f'<img class="{css_class}" alt="{alt}" src="{source}" style="max-width:100%">'

    def __repr__(self) -> str:
        return "<SVG picture>"

    def _repr_svg_(self) -> str:
        return str(self)
