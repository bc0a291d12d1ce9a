"""A tree as TikZ that a person can edit: a style for each kind of node, and a line for each."""

import unicodedata
from collections.abc import Iterator, Sequence

from ..gametree import ROOMY, TreeNode, box_of, lay_out
from ..text import visible
from ..theme import COLORS, mix

MAX_NODES, MAX_WIDTH = 1_000, 16_000  # TeX runs out of memory and of dimensions not far beyond
_TITLE_HEIGHT = 26
_COLORS = {"best": COLORS["good"], "cut": COLORS["blunder"], "lit": mix(COLORS["last"], 0.5)}
_GREYS = {"best": "#000000", "cut": "#000000", "lit": "#dddddd"}

_DOCUMENT = r"""% Compile this file alone, or \input it in a document that loads tikz.
\ifdefined\tikzpicture \def\bwend{}\else
  \documentclass{article}
  \usepackage[paperwidth=<width>pt, paperheight=<height>pt, margin=6pt]{geometry}
  \usepackage{tikz}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \pagestyle{empty}\parindent=0pt \def\bwend{\end{document}}
  \begin{document}
\fi
\begingroup
% A character, or its stand-in where TeX lacks it.
\ifdefined\Umathcode \def\bwchar#1#2{\iffontchar\font`#1 #1\else#2\fi}\else
  \fontencoding{T1}\def\bwchar#1#2{\ifcsname u8:\detokenize{#1}\endcsname#1\else#2\fi}%
\fi
\definecolor{bwbest}{HTML}{<best>}\definecolor{bwcut}{HTML}{<cut>}\definecolor{bwlit}{HTML}{<lit>}%
\def\bwsize#1{\fontsize{#1}{#1}\selectfont}%
\begin{tikzpicture}[x=0.75pt, y=-0.75pt, inner sep=1pt, font=\bwsize{8},
  outline/.style={draw, fill=white}, inner/.style={minimum size=18pt},
  max/.pic={\path[pic actions] (0,-12) -- (14,12) -- (-14,12) -- cycle;},
  min/.pic={\path[pic actions] (0,12) -- (14,-12) -- (-14,-12) -- cycle;},
  chance/.pic={\path[pic actions] (0,0) circle (9pt);},
  leaf/.style={outline, inner sep=1.5pt, minimum height=13pt, minimum width=11pt},
  searched/.style={}, open/.style={fill=bwlit}, current/.style={open, very thick},
  waiting/.style={draw=black!45, text=black!55}, pruned/.style={waiting},
  unseen/.style={black!45, dashed}, best/.style={bwbest, line width=2pt},
  tiny/.style={font=\bwsize{6}}, tag/.style={fill=white, font=\bwsize{7}},
  value/.style={font=\bwsize{9}\bfseries}, title/.style={font=\bwsize{11}\bfseries},
  cut/.pic={\draw[bwcut, solid, line width=1.5pt] (-4,-4) -- (4,4) (-4,4) -- (4,-4);}]
<body>
\end{tikzpicture}%
\endgroup\bwend
"""

_SIGNS = {sign: f"\\{sign}" for sign in "#$%&_{}"}
_SIGNS |= {sign: f"{sign}{{}}" for sign in "-<>,'`!?"}  # which would join in ligatures
_SIGNS |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_SIGNS |= {'"': r"\textquotedbl{}", "\n": " ", "−": "$-$", "∞": r"$\infty$", "×": r"$\times$"}
_SIGNS |= {"α": r"$\alpha$", "β": r"$\beta$", "≤": r"$\le$", "≥": r"$\ge$"}
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328"
_ACCENTS = dict(zip(_COMBINING, "`'^~=u.\"rHvdck", strict=True))  # TeX's command for each


def tikz(trees: Sequence[tuple[str, TreeNode]], color: bool = True) -> str:
    """The trees, each under its title if it has one, and one below another."""
    if sum(1 for _, root in trees for _ in root.walk()) > MAX_NODES:
        raise ValueError(f"TikZ takes at most {MAX_NODES:,} nodes. Export a PDF instead.")
    lines: list[str] = []
    width = top = 0
    for number, (title, root) in enumerate(trees):
        wide, tall = lay_out(root)
        width = max(width, wide, 9 * len(title))
        if title:
            lines.append(rf"\node[title, right] at (0,{top + 10}) {{{_text(title)}}};")
            top += _TITLE_HEIGHT
        lines += _tree(root, top, prefix=chr(ord("a") + number))
        top += tall
    if width > MAX_WIDTH:
        raise ValueError("This tree is too wide for TeX. Export a PDF instead.")
    fields = {name: each[1:].upper() for name, each in (_COLORS if color else _GREYS).items()}
    fields |= {"width": f"{0.75 * width + 14:.0f}", "height": f"{0.75 * top + 14:.0f}"}
    fields["body"] = "\n".join([rf"\useasboundingbox (0,0) rectangle ({width},{top});", *lines])
    document = _DOCUMENT
    for name, value in fields.items():  # the body is last, since it holds users' text
        document = document.replace(f"<{name}>", value)
    return document


def _tree(root: TreeNode, top: int, prefix: str) -> Iterator[str]:
    """The nodes, then the edges, then the labels, which lie over the edges."""
    names = {node: f"{prefix}{index}" for index, (_, node) in enumerate(root.walk())}
    for node, name in names.items():
        status = "current" if node.current else node.status
        drawn = f"node[inner] ({name}) {{}} pic[outline, {status}] {{{node.shape}}}"
        if node.shape == "leaf":
            drawn = f"node[leaf, {status}] ({name}) {{{_text(node.value)}}}"
        yield rf"\path ({node.x:.1f},{node.y + top:g}) {drawn};"
    for parent, above in names.items():
        for node in parent.children:
            unseen = node.status in ("waiting", "pruned")
            style = "[best]" if node.best else "[unseen]" if unseen else ""
            cross = " pic[pos=0.6] {cut}" if node.crossed else ""
            end = f"({names[node]}.north)"
            # A staggered leaf's edge runs straight down between its neighbours.
            if rise := node.drop + (15 if node.edge else 0):
                end = f"([yshift={0.75 * rise:g}pt]{names[node]}.north) -- {end}"
            yield rf"\draw{style} ({above}.south) --{cross} {end};"
    for node, name in names.items():
        for style, place, text in _labels(node):
            if text:
                yield rf"\node[{style}] at ({name}.{place}) {{{text}}};"
        if node.boxed:
            x, y, width = box_of(node)
            yield rf"\node[leaf, minimum width={0.75 * width:g}pt] at ({x:.1f},{y + top:g}) {{}};"


def _labels(node: TreeNode) -> Iterator[tuple[str, str, str]]:
    """Each label's style, the anchor of the node that it stands at, and its text."""
    yield "tag, above=1pt", "north", _text(node.edge)
    if node.shape == "leaf":
        yield "tiny, below=1pt", "south", _text(node.name)
        return
    shift = {"max": -3, "min": 3}.get(node.shape, 0)  # to the wide part of a triangle
    yield f"tiny, yshift={shift}pt", "center", _text(node.name)
    window = [_text(f"{sign} {each}") for sign, each in zip("αβ", node.window or (), strict=False)]
    if node.room >= ROOMY:
        yield "value, left=12pt", "center", _text(node.value)
        yield "right=12pt, align=left", "center", r"\\".join(window)
        return
    yield "tag, value, below=1pt", "south", _text(node.value)
    if node.current or node.status == "open":
        yield f"tag, above={12 if node.edge else 1}pt", "north", r"\quad".join(window)


def _text(text: str) -> str:
    """`text` as text, in TeX."""
    return "".join(map(_character, unicodedata.normalize("NFC", visible(text))))


def _character(character: str) -> str:
    if character in _SIGNS or character.isascii():
        return _SIGNS.get(character, character)
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if not (letter.isascii() and letter.isalpha()):
        return rf"\bwchar{{{character}}}{{[U+{ord(character):04X}]}}"
    for mark in filter(_ACCENTS.__contains__, marks):
        letter = f"\\{_ACCENTS[mark]}{{{letter}}}"
    return rf"\bwchar{{{character}}}{{{letter}}}"
