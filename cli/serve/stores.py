"""What a seat can take from stashes and its ship, and what it can buy, in the words that a page shows."""

from typing import TypedDict

from cli.seats.permissions import stores_of
from ledger.engine.world import World
from ledger.game.core.model.character import OUT_OF_PLAY, Sheet
from projections.telling.sums import money
from projections.telling.vocabulary import Vocabulary


class Goods(TypedDict):
    id: str
    name: str
    # How many a store has, or how many come in a pack.
    count: int
    # The price, in a shop.
    about: str


class Store(TypedDict):
    name: str
    credits: str | None
    items: list[Goods]


def stores_for(words: Vocabulary, world: World, own: Sheet) -> list[Store]:
    return [
        {
            "name": store["name"],
            "credits": money(words, store["credits"]) if store.get("credits", 0) > 0 else None,
            "items": _by_name(
                [
                    Goods(id=id, name=words.item(id), count=stock["count"], about="")
                    for id, stock in store.get("items", {}).items()
                    if stock["count"]
                ]
            ),
        }
        for store in stores_of(world, own)
        if own["status"] not in OUT_OF_PLAY
    ]


def shop_for(words: Vocabulary, world: World, own: Sheet) -> list[Goods]:
    """The goods on sale, or none while the shop is closed."""
    if "shop" not in world.campaign.state or own["status"] in OUT_OF_PLAY:
        return []
    return _by_name(
        [
            Goods(id=id, name=words.item(id), count=item.get("pack", 1), about=money(words, item["price"]))
            for id, item in world.rules["items"].items()
            if "price" in item
        ]
    )


def _by_name(goods: list[Goods]) -> list[Goods]:
    return sorted(goods, key=lambda one: one["name"].casefold())
