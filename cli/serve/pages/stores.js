// Taking from a stash or the ship, and buying while the shop is open.

import { button, complain, make, openDrawer, say } from "./dom.js";
import { digits, form, label, me, submitButton } from "./forms.js";
import { lineOf, send } from "./sending.js";
import { table } from "./table.js";

const row = (open, name, count, about) => button("thing", open,
  make("span.what", make("b", name, count > 1 && make("span.shots", `\u00a0×${count}`))), about && make("span.shots", about));
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// Asks for a number, and sends the line that `lineFor` makes of it.
function askNumber(title, verb, question, first, lineFor) {
  const number = digits({ value: first, maxlength: 15, "aria-label": say(question) });
  const act = () => {
    const typed = number.value.trim();
    if (typed) send(`${say(verb)} · ${title} · ${typed}`, lineFor(typed));
    else complain(say("need_amount"));
  };
  openDrawer(title, form(act, label(question), number, submitButton("main.wide", verb)));
}

function openStore({ name, credits, items }) {
  const takeCredits = () => askNumber(`${name} · ${credits}`, "take_out", "amount", "", (sum) => lineOf("pay", [me(), sum], { from: name }));
  const take = (item) => askNumber(item.name, "take_out", "count", 1, (count) => lineOf("give", [me(), item.id], { from: name, count }));
  openDrawer(name, make("p.hint", say("store_hint")), make("div.things",
    credits && row(takeCredits, say("credits"), 1, credits), items.map((item) => row(() => take(item), item.name, item.count))));
}

function openShop() {
  const { shop, credits } = table.state.own, goods = make("div.things");
  const buy = (item) => askNumber(`${item.name} · ${item.about}`, "buy", "count", 1, (count) => lineOf("buy", [me(), item.id], { count }));
  const show = (typed) => goods.replaceChildren(...shop.filter(({ name }) => folded(name).includes(folded(typed.trim())))
    .map((item) => row(() => buy(item), item.name, item.count, item.about)));
  const filter = make("input", { type: "search", placeholder: say("shop_filter"), "aria-label": say("shop_filter"), oninput: () => show(filter.value) });
  show("");
  openDrawer([say("shop"), credits].filter(Boolean).join(" · "), filter, goods);
}

export const storeRows = ({ stores, shop }) => [
  ...(shop.length ? [row(openShop, say("shop"))] : []),
  ...stores.map((store) => row(() => openStore(store), store.name, 1, store.credits)),
];
