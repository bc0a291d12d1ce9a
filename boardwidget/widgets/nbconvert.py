"""nbconvert's LaTeX and PDF, with every picture as a vector, and no need of Inkscape."""

import re
from base64 import b64decode, b64encode
from typing import Any

from nbconvert import LatexExporter, PDFExporter
from nbconvert.preprocessors import Preprocessor
from traitlets import Bool, default

from ..draw.formats.convert import pdf

_STILL = re.compile(r'<img class="bw-still" alt="[^"]*" src="data:image/svg\+xml;base64,([^"]+)"')
_SHEET = re.compile(r'<svg xmlns="[^"]+" width="\d+" height="\d+" viewBox="0 0 \d+ \d+" role="img"')


class AddPDFs(Preprocessor):
    """Gives each of this package's pictures a PDF, which LaTeX prefers to the other formats."""

    enabled = Bool(True)

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            still = _STILL.match(data.get("text/html", ""))
            svg = b64decode(still[1]).decode() if still else data.get("image/svg+xml", "")
            if _SHEET.match(svg):
                data["application/pdf"] = b64encode(pdf([svg])).decode()
        return cell, resources


class PicturesLatex(LatexExporter):
    """`jupyter nbconvert --to boardwidget-latex`"""

    export_from_notebook = ""  # not in JupyterLab's menu

    @default("default_preprocessors")
    def _with_pdfs(self) -> list[Any]:
        steps: list[Any] = LatexExporter.default_preprocessors.default() or []
        # After the cells have run, and before nbconvert looks for Inkscape.
        at = steps.index("nbconvert.preprocessors.SVG2PDFPreprocessor")
        return [*steps[:at], AddPDFs, *steps[at:]]


class PicturesPDF(PicturesLatex, PDFExporter):
    """`jupyter nbconvert --to boardwidget-pdf`"""

    export_from_notebook = "PDF with boards"
