"""Additions to Sphinx: formulas with no script, links to the reference, and widgets' signatures."""

import re

from docutils import nodes
from latex2mathml.converter import convert
from sphinx import addnodes
from sphinx.util.inspect import signature, stringify_signature

import boardwidget as bw


def write_math(translator, node) -> None:
    display = "block" if isinstance(node, nodes.math_block) else "inline"
    translator.body.append(convert(node.astext(), display=display))
    raise nodes.SkipNode


def link_names(app, doctree) -> None:
    """Link `bw.name` on any page, and a bare `name` in the first column of the API's table."""
    for literal in list(doctree.findall(nodes.literal)):
        found = re.match(r"(bw\.)?(\w+)($|\()", literal.astext())
        if not found or found[2] not in bw.__all__:
            continue
        linked = isinstance(literal.parent, nodes.reference | addnodes.pending_xref | nodes.title)
        listed = app.env.docname == "docs/api" and in_first_table(literal, doctree)
        if (found[1] or listed) and not linked:
            link = addnodes.pending_xref(
                "", literal.deepcopy(), refdomain="py", reftype="obj", refexplicit=True
            )
            link["reftarget"] = f"boardwidget.{found[2]}"
            literal.replace_self(link)


def in_first_table(node, doctree) -> bool:
    return any(each is node for each in doctree.next_node(nodes.table).findall(nodes.literal))


def widget_signature(app, what, name, value, options, found, returns):
    """Autodoc reads a widget's parameters from traitlets' `__new__`, which takes anything."""
    if what == "class" and found == "(*args, **kwargs)":
        parameters = signature(value.__init__, bound_method=True)
        return stringify_signature(parameters, show_annotation=False), None
    return None


def setup(app) -> None:
    app.add_html_math_renderer("mathml", (write_math, None), (write_math, None))
    app.connect("doctree-read", link_names)
    app.connect("autodoc-process-signature", widget_signature)
