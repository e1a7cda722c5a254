"""Which entry a post starts at, and the notice to send if the last post ended elsewhere."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.words import say
from projections.view import View

# A longer campaign is posted whole only on request, because it would flood the channel.
LONG_CAMPAIGN = 200


class Start(NamedTuple):
    first: int
    remarks: list[str]
    # The channel has been sent entries that this log does not hold.
    replaced: bool = False


def latest_session(view: View) -> int | None:
    return view.world.campaign.state["session"]["number"] or None


def start_of(view: View, lang: str, posted: Mapping[int, str], asked: int | None) -> Start:
    """`posted` holds the head of each entry that the channel has had, and `asked` is `--from`."""
    start = _resumed(view, lang, posted) if posted else Start(1, [])
    if asked is not None:
        first = view.log.check_number(asked, view.at)
    elif not posted and view.at > LONG_CAMPAIGN:
        session = latest_session(view)
        first = max(view.session_span(session)[0] if session else 1, view.at - LONG_CAMPAIGN + 1)
    else:
        return start
    left_out = [say(lang, "post.left_out", first=start.first, last=first - 1)] if first > start.first else []
    return start._replace(first=first, remarks=start.remarks + left_out)


def _resumed(view: View, lang: str, posted: Mapping[int, str]) -> Start:
    last = max(posted)
    # A head covers everything before it, so the histories agree up to the latest head that matches.
    for number in sorted(posted, reverse=True):
        if number <= view.at and view.log.store.seal_of(number)[1] == posted[number]:
            if number == last:
                return Start(last + 1, [])
            return Start(number + 1, [say(lang, "post.replaced", kept=number, last=last)], True)
    return Start(min(*posted, view.at + 1), [say(lang, "post.replaced_early", last=last)], True)
