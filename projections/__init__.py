"""Read a Mothership campaign. docs/api.md describes everything named in `__all__`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from projections.auditing.audit import Audit, Finding, audit
    from projections.exports.json_lines import export
    from projections.exports.spreadsheet import export_csv
    from projections.memory import Memory
    from projections.recap import Recap
    from projections.statistics.chances import odds
    from projections.statistics.totals import stats
    from projections.view import View

__all__ = ["Audit", "Finding", "Memory", "Recap", "View", "audit", "export", "export_csv", "odds", "stats"]

# Each is imported on first use, so that a quick command does not pay for the rest.
_MODULE_OF = {
    "Audit": "auditing.audit",
    "Finding": "auditing.audit",
    "audit": "auditing.audit",
    "export": "exports.json_lines",
    "export_csv": "exports.spreadsheet",
    "odds": "statistics.chances",
    "stats": "statistics.totals",
    "Memory": "memory",
    "Recap": "recap",
    "View": "view",
}


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(name)
    return getattr(import_module(f"projections.{_MODULE_OF[name]}"), name)
