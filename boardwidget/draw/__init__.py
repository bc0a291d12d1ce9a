"""Plain data to SVG and text. Equal input gives equal output, to the byte."""
