"""`verifier`: the page with which a player checks an export, with nothing installed."""

from __future__ import annotations

from dataclasses import KW_ONLY

from cli.desk import Desk
from cli.files import binary_output
from cli.requests import Request
from projections.verifier import verifier_page


class WriteVerifier(Request):
    _: KW_ONLY
    output: str | None = None

    def run(self, desk: Desk) -> None:
        page = verifier_page()
        to_file = self.output not in (None, "-")
        if desk.json and not to_file:
            desk.out.json({"html": page})
            return
        with binary_output(desk, self.output) as file:
            file.write(page.encode())
        if desk.json:
            desk.out.json({"path": self.output})
        elif to_file:
            desk.out.line(desk.say("verifier.written", path=self.output))
