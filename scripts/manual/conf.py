"""Sphinx's settings."""

import boardwidget

project = "boardwidget"
release = boardwidget.__version__
extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx_copybutton",
    "scripts.manual.extension",
]
exclude_patterns = ["downloads"]

myst_enable_extensions = ["attrs_block", "dollarmath", "html_image"]
myst_heading_anchors = 4  # by GitHub's rule, so that one link serves both
smartquotes_action = "D"  # dashes only: a docstring's "human" is code, to be copied

nb_execution_mode = "off"
nb_merge_streams = True
nb_code_prompt_show = "Show the solution"
nb_code_prompt_hide = "Hide the solution"

default_role = "py:obj"  # `Board` in a docstring links to Board
add_module_names = False
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
napoleon_use_ivar = True
toc_object_entries_show_parents = "hide"
copybutton_exclude = ".linenos, .gp, .go"

html_theme = "furo"
html_title = "boardwidget"
html_static_path = ["static"]
html_css_files = ["manual.css"]
html_favicon = "static/icon.svg"
html_math_renderer = "mathml"
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_domain_indices = False
html_theme_options = {
    "light_css_variables": {"color-brand-visited": "var(--color-brand-content)"},
    "dark_css_variables": {"color-brand-visited": "var(--color-brand-content)"},
}
