"""A study as HTML, with plots and the deals that differ most."""

from collections.abc import Sequence

from threetwofive.analysis.studies.columns import Row
from threetwofive.analysis.studies.estimates import Metric
from threetwofive.analysis.studies.study import Study
from threetwofive.display import studies
from threetwofive.display.diagrams import position_rows
from threetwofive.display.html import rendered
from threetwofive.display.positions import setting_text, split_text
from threetwofive.display.verdicts import verdicts
from threetwofive.formats.positions.reader import read_position
from threetwofive.spec.seats import SEATS


def _spans(metrics: Sequence[Metric]) -> list[dict[str, object]]:
    """Where to draw each difference and its interval, with zero at 50%."""
    known = [(m, m.low or 0, m.high or 0) for m in metrics if m.difference is not None]
    spans: list[dict[str, object]] = []
    for metric, low, high in known:
        alike = (max(-a, b) for other, a, b in known if other.is_share == metric.is_share)
        scale = 48 / (max(alike) or 1)
        places = (round(50 + scale * end, 1) for end in (low, metric.difference or 0, high))
        span = dict(zip(("low", "middle", "high"), places, strict=True))
        spans.append({"title": metric.title, "real": metric.real, **span})
    return spans


def _deal(study: Study, row: Row) -> dict[str, object]:
    position = read_position(row["position"], study.folder.plan.arms[row["arm"]].rules)
    tricks, sure = (
        split_text([row[f"{n}_{seat}"] for seat in SEATS]) for n in ("tricks", "guaranteed")
    )
    text = f"{setting_text(position)} Seats 5-3-2 were guaranteed {sure} and took {tricks}."
    return {"position": position, "rows": position_rows(position), "text": text}


def study_values(study: Study) -> dict[str, object]:
    return {
        "title": studies.study_title(study),
        "verdicts": list(verdicts(study)),
        "notes": study.notes,
        "settings": studies.settings_table(study),
        "footnote": studies.study_footnote(study),
        "levels": list(studies.level_tables(study)),
        "sections": [
            {
                "title": title,
                "headings": headings,
                "findings": studies.findings(metrics),
                "spans": _spans(metrics),
                "rows": [studies.metric_row(metric) for metric in metrics],
            }
            for title, headings, metrics in studies.sections(study)
        ],
    }


def report_html(study: Study) -> str:
    contrasts = [
        {
            "title": f"Match {base['unit'] + 1}, deal {base['deal']}"
            if study.unit == "matches"
            else f"Deal {base['unit'] + 1}",
            "deals": [_deal(study, base), _deal(study, other)],
        }
        for _, base, other in study.most_different()
    ]
    heading = "House rules compared" if study.metrics else "How fair these rules are"
    return rendered("report.html", heading=heading, contrasts=contrasts, **study_values(study))
