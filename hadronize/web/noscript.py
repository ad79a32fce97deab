"""What a browser shows if it runs no script. Then nothing there can choose a language, so it is in them all."""

from html import escape

from hadronize.core.language import languages, speaking, tr


def needs_script(tag: str) -> str:
    """As HTML, with an element of that tag for each language."""

    def line(code: str) -> str:
        with speaking(code):
            return f'<{tag} lang="{code.replace("_", "-")}">{escape(tr("Hadronize needs JavaScript."))}</{tag}>'

    return "".join(map(line, languages()))
