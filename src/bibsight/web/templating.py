"""Templates to HTML. Every value is escaped, so text from records stays text."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache, partial
from importlib import resources

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bibsight.web import charts
from bibsight.web.language import Language, relay, translate

_NAMES_SHOWN = 4


def render(template: str, language: Language, /, **values: object) -> str:
    return _environment(language, is_report=False).get_template(template).render(values)


def report(advice: object, language: Language) -> str:
    """Advice as one page that needs no server and no other file."""
    style = (resources.files(__package__) / "static" / "style.css").read_text(encoding="utf-8")
    page = _environment(language, is_report=True).get_template("report.html")
    return page.render(advice=advice, style=Markup(style))


@cache
def _environment(language: Language, *, is_report: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("bibsight.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        _=partial(translate, language), language=language, is_report=is_report, charts=charts
    )
    environment.filters.update(
        relay=partial(_message, language),
        number=_number,
        percent=_percent,
        byline=_byline,
        moment=_moment,
    )
    return environment


def _message(language: Language, message: str) -> Markup:
    """Commands between backticks are set as code."""
    parts = enumerate(relay(language, message).split("`"))
    return Markup().join(Markup("<code>{}</code>").format(p) if at % 2 else p for at, p in parts)


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10 else f"{round(value, 1):g}"


def _percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def _moment(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M}"


def _byline(names: Sequence[str]) -> str:
    return "; ".join(names[:_NAMES_SHOWN]) + " …" * (len(names) > _NAMES_SHOWN)
