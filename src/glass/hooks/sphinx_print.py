"""A figure as docutils nodes, for Sphinx's builders other than HTML."""

from docutils import nodes
from docutils.utils import new_document
from myst_parser.config.main import MdParserConfig
from myst_parser.mdit_to_docutils.base import DocutilsRenderer
from myst_parser.parsers.mdit import create_md_parser
from sphinx.application import Sphinx

from glass.figure import Figure
from glass.picture import Picture
from glass.vault.files import digest_of
lazy from glass.charts import engine

_ENDINGS = {"image/svg+xml": "svg", "application/pdf": "pdf", "image/png": "png"}


def printed(app: Sphinx, docname: str, figure: Figure, line: int) -> nodes.container:
    """The container takes over any label that the block had."""
    container, picture = nodes.container(), figure.picture
    if figure.error:
        container += nodes.paragraph(text=". ".join(figure.card_texts(line)))
    if picture and picture.svg:
        container += _image(app, docname, picture)
    if picture and picture.markdown:
        parser = create_md_parser(MdParserConfig(), DocutilsRenderer)
        document = parser.options["document"] = new_document(docname)
        parser.render(picture.linked_markdown(lambda link: None))
        container += document.children
    return container


def _image(app: Sphinx, docname: str, picture: Picture) -> nodes.paragraph:
    """An image in a format that the builder takes, or else the chart's description."""
    kind = next((kind for kind in _ENDINGS if kind in app.builder.supported_image_types), None)
    if kind is None:
        return nodes.paragraph(text=picture.alt)
    path = app.doctreedir / "glass" / f"chart-{digest_of(picture.svg.encode())[:12]}.{_ENDINGS[kind]}"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(_converted(picture.svg, _ENDINGS[kind]))
    app.env.images.add_file(docname, str(path))
    return nodes.paragraph("", "", nodes.image(uri=str(path), alt=picture.alt, candidates={kind: str(path)}))


def _converted(svg: str, ending: str) -> bytes:
    if ending == "svg":
        return svg.encode()
    return engine.to_pdf(svg) if ending == "pdf" else engine.to_png(svg, 2)
