"""`--played-at`: dates as people type them."""

from contextlib import suppress
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import Refused
from ledger.dates import parse_when

# A Wednesday.
TODAY = date(2026, 3, 18)


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-03-14", "2026/3/14", "2026.03.14", "20260314", " 2026-03-14 ", "2026 March 14"),
        *("14/03/2026", "3/14/2026", "14.3.2026", "14-03-2026", "3/14/26", "14/3", "3/14"),
        *("14 March 2026", "March 14, 2026", "Mar 14th 2026", "the 14th of March", "14-Mar-26", "mar 14"),
        *("14 de marzo de 2026", "14 MARZO", "sábado, 14 de marzo de 2026", "sáb 14 mar", "Sat 14 March"),
        *("Saturday, March 14, 2026", "saturday", "last Saturday", "el sábado pasado"),
        *("4 days ago", "hace 4 días"),
    ],
)
def test_one_day_however_it_is_written(typed):
    assert parse_when(typed, TODAY) == "2026-03-14"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("today", "2026-03-18"),
        ("anoche", "2026-03-17"),
        ("last night", "2026-03-17"),
        ("wednesday", "2026-03-18"),
        ("last wednesday", "2026-03-11"),
        ("hace 2 semanas", "2026-03-04"),
        ("1º de marzo", "2026-03-01"),
        ("mar 3 feb", "2026-02-03"),
        ("24 December", "2025-12-24"),
        ("4/4/2026", "2026-04-04"),
        ("Tuesday 3/2/2026", "2026-02-03"),
        ("Yesterday at 8:30 PM", "2026-03-17T20:30"),
        ("ayer a las 20:30", "2026-03-17T20:30"),
        ("ayer a las 8:30 p. m.", "2026-03-17T20:30"),
        ("hoy 20h30", "2026-03-18T20:30"),
        ("14 March 8pm", "2026-03-14T20:00"),
        ("14 March 12am", "2026-03-14T00:00"),
        ("14 March 12:05 pm", "2026-03-14T12:05"),
        ("2026-03-14 08:30 PM", "2026-03-14T20:30"),
        ("Sat Mar 14, 2026 8:30 pm", "2026-03-14T20:30"),
        ("20:30 14-03-2026", "2026-03-14T20:30"),
        ("2026-03-14T20:30:15Z", "2026-03-14T20:30:15+00:00"),
        ("2026-03-14 20:30+01:00", "2026-03-14T20:30+01:00"),
        ("14 March 2026 20:30 UTC", "2026-03-14T20:30+00:00"),
        ("14 March 2026 20:30 GMT-5", "2026-03-14T20:30-05:00"),
        ("Sat, 14 Mar 2026 20:30:15 +0100", "2026-03-14T20:30:15+01:00"),
        ("[4/21/2021, 2:34:12 PM]", "2021-04-21T14:34:12"),
        ("[21/4/2021, 2:34:12\u202fp.\u00a0m.]", "2021-04-21T14:34:12"),
        ("(2021-04-21T14:34Z)", "2021-04-21T14:34+00:00"),
        ("8:30 PM · Mar 14, 2026", "2026-03-14T20:30"),
        ("20:30 | 14 Mar 2026", "2026-03-14T20:30"),
        ("20:30, Sat 14 Mar'26", "2026-03-14T20:30"),
        ("8.30pm • 14 March", "2026-03-14T20:30"),
        ("20:30-14 March", "2026-03-14T20:30"),
        ("20:30 -2026-03-14", "2026-03-14T20:30"),
        ("Posted Mar 14, 2026 @ 8:30pm", "2026-03-14T20:30"),
        ("20:30, 14 March 2026 (UTC)", "2026-03-14T20:30+00:00"),
        ("20:30 UTC - 14 March 2026", "2026-03-14T20:30+00:00"),
        ("20:30, Sat 14 Mar 2026 (GMT+1)", "2026-03-14T20:30+01:00"),
        ("20:30 GMT-5, 14 March 2026", "2026-03-14T20:30-05:00"),
        ("20:30 +0100 14 Mar 2026", "2026-03-14T20:30+01:00"),
        ("<t:86400:f>", "1970-01-02T00:00+00:00"),
    ],
)
def test_relative_days_times_and_zones(typed, meant):
    assert parse_when(typed, TODAY) == meant


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("03/04/2026", {"2026-04-03", "2026-03-04"}),
        ("1.2.2026 20:30", {"2026-02-01", "2026-01-02"}),
        ("2/3", {"2026-03-02", "2026-02-03"}),
        ("14/03/26", {"2026-03-14", "2014-03-26"}),
    ],
)
def test_a_date_that_reads_two_ways_is_refused_with_both(typed, readings):
    with pytest.raises(Refused) as refusal:
        parse_when(typed, TODAY)
    assert {refusal.value.fields["one"], refusal.value.fields["other"]} == readings


@pytest.mark.parametrize(
    "typed",
    [
        *("", "soon", "2026", "March", "mar", "March 2026", "30 February 2026", "2026-13-01", "2026-14-03"),
        *("14 March 25:00", "14 March 13pm", "Friday 14 March 2026", "20:30", "١٤/٣/٢٠٢٦", "9" * 200),
        "14 March 2026 20:30 CET",
    ],
)
def test_what_is_no_date_is_refused_with_a_form_that_works(typed):
    with pytest.raises(Refused, match="2026-03-14"):
        parse_when(typed, TODAY)


PIECES = [
    "14",
    "3",
    "2026",
    "/",
    "-",
    " ",
    ":",
    "30",
    "mar",
    "pm",
    "utc",
    "+",
    "hace",
    "days ago",
    "²",
    "h",
    "T",
]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=20))
def test_any_text_is_refused_or_gives_a_date_that_reads_back_the_same(typed):
    with suppress(Refused):
        when = parse_when(typed, TODAY)
        datetime.fromisoformat(when)
        try:
            assert parse_when(when, TODAY) == when
        except Refused:
            pytest.fail(f"{when} is refused")


def test_the_date_and_the_link_of_a_post_show_in_the_log(crew):
    entry = crew.json('save ana fear -d 12 --played-at "14 March 2026 8pm" --link https://example.org/t/9')
    assert entry["played_at"] == "2026-03-14T20:00"
    for line in ("log", f"show {entry['entry']}"):
        assert "Played on 14 March 2026, 20:00" in crew.do(line)
        assert "https://example.org/t/9" in crew.do(line)
    assert "2026-04-03" in crew.refuse("note Later --played-at 03/04/2026")
