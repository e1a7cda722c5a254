// A seat's own sheet, and what it owes.

import { facts, gauges, tags } from "./crew.js";
import { button, draw, make, rubric, say } from "./dom.js";
import { aim, openAttack, openChoice, openDice, openItem, openNote, openPay, openRoll, reload, sendRoll } from "./forms.js";
import { storeRows } from "./stores.js";
import { unreadWhisper, whispersButton } from "./whispers.js";

const MOST_OWED = 6, LONG_TITLE = 22;

function owedCard(owed) {
  const rolling = [
    button("quiet", () => openRoll(owed), say(Object.keys(owed.skills).length ? "dice_or_skill" : "own_dice")),
    button("main.big", () => sendRoll(owed, { roll: true }), say("roll")),
  ];
  const actions = owed.choices.length ? button("main.big", () => openChoice(owed), say("choose")) : rolling;
  return make("article.due",
    make("header", make("div", make("span.label", `${say("owed")} · #${owed.entry}`), make(`h2.${owed.title.length > LONG_TITLE ? "long" : ""}`, owed.title)), aim(owed)),
    owed.why.map((why) => make("p.why", why)),
    owed.waits ? make("p.why", say("waits")) : make("div.row", actions));
}

export function drawOwed({ own }) {
  // The table is waiting for the latest call, and a phone has room for one or two.
  const owed = [...own?.owed ?? []].sort((a, b) => b.entry - a.entry).slice(0, MOST_OWED);
  draw("owed", owed, () => owed.map(owedCard));
}

const thing = ({ name, about, count }, ...extras) => [
  make("span.what", make("b", name, count > 1 && make("span.shots", `\u00a0×${count}`)), about && make("span.about", about)), extras,
];
const list = (key, rows) => rows.length > 0 && [rubric(key), make("div.things", rows)];
const itemRow = (item) => button("thing", () => openItem(item), thing(item));

function tiles(own) {
  // A roll of a kind that is owed would settle that one, so its own target is the one to show.
  const open = (roll) => openRoll(own.owed.find((owed) => owed.command === roll.command && owed.stat === roll.stat) ?? roll);
  const tile = ([name, value, roll]) => button(`tile.${roll.command}`, () => open(roll),
    make("b", value), make("span", name), roll.mark && make("i.mark", roll.mark));
  const of = (command) => own.stats.filter(([, , roll]) => roll.command === command).map(tile);
  return [
    rubric("stats"), make("div.tiles", of("check")),
    rubric("saves"), make("div.tiles", of("save"), tile([say("panic"), "d20", own.panic])),
  ];
}

function weaponRow(own, weapon) {
  const combat = own.stats.find(([, , roll]) => roll.stat === "combat")[2];
  const shots = weapon.most && make(`span.shots.${weapon.shots ? "" : "empty"}`, `${weapon.shots}/${weapon.most}`);
  const reloading = weapon.shots < weapon.most && button("quiet", () => reload(weapon), say("reload"));
  const handOver = () => openItem(weapon);
  return make("div.thing", weapon.id === "unarmed" ? thing(weapon) : button("what", handOver, thing(weapon)), shots || null,
    make("span.actions", reloading, weapon.shots !== 0 && button("quiet.hot", () => openAttack(weapon, combat), say("attack"))));
}

export function drawSheet(state, show) {
  const { own, crew } = state, unread = unreadWhisper(state);
  const card = crew.find(({ id }) => id === own?.id);
  draw("sheet", [own, card, unread], () => own && [
    make(`header.who.${card.out ? "out" : ""}`, make("h2.name", own.name), make("span.about", card.about)),
    gauges(card), tags(card.notes),
    card.out ? make("div.banner", make("p", say("gone", own)), button("main.wide", () => show("crew"), say("take_new"))) : tiles(own),
    make("div.row", !card.out && [button("quiet", openDice, say("any_dice")), button("quiet", openNote, say("note"))], whispersButton(unread)),
    list("conditions", own.conditions.map((condition) => make("div.thing.condition", thing(condition)))),
    list("weapons", card.out ? own.weapons.filter(({ id }) => id !== "unarmed").map(itemRow) : own.weapons.map((weapon) => weaponRow(own, weapon))),
    list("gear", [
      ...(own.credits ? [button("thing", openPay, thing({ name: say("credits") }, make("span.shots", own.credits)))] : []),
      ...own.items.map(itemRow),
    ]),
    list("stores", storeRows(own)),
    list("skills", own.skills.map(({ name, about }) => make("div.thing.fact", make("b", name), make("span.about", about)))),
    list("details", facts(own.facts)),
  ]);
}
