"""Read a Mothership campaign. docs/api.md describes everything named in `__all__`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from projections.auditing import Audit, Finding, audit
    from projections.chances import odds
    from projections.exporting import export
    from projections.recap import Recap
    from projections.spreadsheet import export_csv
    from projections.statistics import stats
    from projections.view import View

__all__ = ["Audit", "Finding", "Recap", "View", "audit", "export", "export_csv", "odds", "stats"]

# Each is imported on first use, so that a quick command does not pay for the rest.
_HOMES = {
    "Audit": "auditing",
    "Finding": "auditing",
    "audit": "auditing",
    "export": "exporting",
    "export_csv": "spreadsheet",
    "odds": "chances",
    "stats": "statistics",
    "Recap": "recap",
    "View": "view",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"projections.{_HOMES[name]}"), name)
