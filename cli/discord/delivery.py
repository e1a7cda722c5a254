"""Sending a post's messages so that a second attempt goes on where the first one stopped."""

from collections.abc import Callable, Iterator
from hashlib import sha256

from cli.discord.cursor import Cursor
from cli.discord.webhook import Blocked, Destination
from ledger.words import say
from projections.posting.messages import Message, PostDraft
from projections.posting.start import Start, start_of


def add_new_entries(draft: PostDraft, cursor: Cursor, lang: str, asked: int | None, recaps: bool) -> Start:
    """Add to a draft the entries after the cursor, or all the entries from number `asked` on."""
    start = start_of(draft.view, lang, cursor.heads(draft.campaign), asked)
    if (previous := cursor.latest_campaign()) != draft.campaign:
        draft.add_title()
        if previous:
            draft.add_remark(say(lang, "post.other_campaign"))
    for remark in start.remarks:
        draft.add_remark(remark)
    draft.add_entries_from(start.first, recaps)
    return start


def deliver(
    draft: PostDraft,
    destination: Destination,
    cursor: Cursor,
    blocked: Callable[[Message], str],
    one_off: str = "",
) -> Iterator[Message]:
    """Yield each message once it is sent. `one_off` names a post that leaves the cursor where it is.

    A message that Discord's filters block is sent again a passage at a time. `blocked` is called with each
    passage that is blocked by itself, and gives the notice to post in its place.
    """
    post = f"{draft.campaign} {one_off}"
    earlier = cursor.unfinished(post)
    digests: list[str] = []
    waiting = list(draft.messages())[::-1]
    while waiting:
        message = waiting.pop()
        digest = sha256(message.text.encode()).hexdigest()
        repeated = [*digests, digest] == earlier[: len(digests) + 1]
        if not repeated:
            try:
                destination.send(message.text)
            except Blocked:
                if len(passages := message.passages()) > 1:
                    waiting += reversed(passages)
                    continue
                destination.send(blocked(message))
        digests.append(digest)
        if message.heads and not one_off:
            cursor.move(draft.campaign, message.heads)
            earlier, digests = [], []
            cursor.save(post, digests)
        elif not repeated:
            cursor.save(post, digests)
        if not repeated:
            yield message
    cursor.save(post, [])
