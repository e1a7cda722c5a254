// The drawers in which a player rolls, chooses, hands over and writes.

import { button, complain, confirmFirst, make, openDrawer, say } from "./dom.js";
import { lineOf, send } from "./sending.js";
import { table } from "./table.js";

export const me = () => table.state.own.name;
export const label = (key) => make("h3.label", say(key));
const nameOf = (id, things) => things.find((thing) => thing.id === id).name;

// A row of choices, of which at most one is on. `chosen` is its value.
function chips(options, changed = () => {}, first = null) {
  const row = make("div.chips", options.map(([value, text]) => {
    const chip = button("chip", () => {
      row.chosen = row.chosen === value ? null : value;
      for (const other of row.children) other.setAttribute("aria-pressed", other === chip && row.chosen !== null);
      changed(row.chosen);
    }, text);
    chip.setAttribute("aria-pressed", value === first);
    return chip;
  }));
  row.chosen = first;
  return row;
}

export const form = (submit, ...children) => make("form", { novalidate: "", onsubmit: (event) => { event.preventDefault(); submit(); } }, ...children);
export const submitButton = (classes, key) => make(`button.${classes}`, { type: "submit" }, say(key));
export const digits = (options) => make("input", { inputmode: "numeric", autocomplete: "off", ...options });

export function aim(roll, bonus = 0) {
  const goal = roll.under !== null ? ["under", roll.under + bonus] : roll.above !== null ? ["above", roll.above] : null;
  return make("div.aim", goal && [make("span.label", say(goal[0])), make("b", goal[1])], roll.mark && make("span.mark", roll.mark));
}

// The command that makes a roll. An owed one is settled by its key, unless something is added to it.
export function sendRoll(roll, options) {
  const plain = roll.key && roll.command !== "vitals" && !options.skill && !options.trauma;
  send(roll.title, plain ? lineOf("settle", [me()], options) : lineOf(roll.command, [me(), roll.stat].filter(Boolean), options), roll.key);
}

// `act` gets the options: the skill, and the faces or `roll`.
export function openRoll(roll, { title = roll.title, before = [], act = (options) => sendRoll(roll, options) } = {}) {
  const own = table.state.own, goal = make("div.goal", aim(roll)), faces = make("div.faces");
  const bonuses = Object.entries(roll.skills).map(([id, bonus]) => [id, `${nameOf(id, own.skills)} +${bonus}`]);
  const skill = chips(bonuses, (id) => goal.replaceChildren(aim(roll, roll.skills[id] ?? 0)));
  const layFaces = (dice) => faces.replaceChildren(...dice.map((sides, index) =>
    digits({ value: faces.children[index]?.value, maxlength: String(sides).length, placeholder: `d${sides}`, "aria-label": say("die", { sides }) })));
  // Its [+] adds a die, or cancels a [-].
  const withTrauma = roll.mark === "[-]" ? [20] : [20, 20];
  const trauma = chips([[true, say("trauma")]], (on) => {
    layFaces(on ? withTrauma : roll.dice);
    faces.oninput();
  });
  const chosen = () => ({ skill: skill.chosen, trauma: trauma.chosen });
  const total = digits({ maxlength: 7, placeholder: say("total_of", { dice: roll.sum }), "aria-label": say("total_of", { dice: roll.sum }) });
  const typed = () => {
    if (total.value.trim()) return act({ total: total.value.trim() });
    const values = [...faces.children].map((input) => input.value.trim());
    if (values.every((value) => /^[0-9]+$/.test(value))) act({ ...chosen(), dice: values.join() });
    else complain(say("need_faces"));
  };
  // Once a face is typed, the large button records it. The ledger must not roll over a player's own dice.
  const anyTyped = () => [...faces.children, total].some((input) => input.value.trim());
  const large = button("main.wide.big", () => (anyTyped() ? typed() : act({ ...chosen(), roll: true })), say("roll"));
  faces.oninput = total.oninput = () => { large.textContent = say(anyTyped() ? "use_my_roll" : "roll"); };
  layFaces(roll.dice);
  skill.classList.add("pairs");
  openDrawer(title, goal, roll.why.map((why) => make("p.why", why)), before,
    bonuses.length > 0 && [label("skill"), skill],
    roll.command === "panic" && own.trauma && roll.first !== false && trauma,
    make("div.throwing", large,
      roll.dice.length > 0 && form(typed, roll.sum && [make("p.or", say("or_total")), make("div.typed", total)],
        make("p.or", say("or_faces")), make("div.typed", faces, submitButton("quiet", "record")))));
}

export function openChoice(owed) {
  const settle = (choice) => send(owed.title, lineOf("settle", [me()], { choice }), owed.key);
  if (!owed.points) {
    return openDrawer(owed.title, owed.choices.map(({ id, name }) => button("quiet.wide", () => settle(id), name)));
  }
  const share = (given) => {
    const left = owed.points - Object.values(given).reduce((a, b) => a + b, 0);
    const more = (id) => left && share({ ...given, [id]: (given[id] ?? 0) + 1 });
    openDrawer(owed.title, make("p", say("points", { count: left })),
      make("div.chips", owed.choices.map(({ id, name }) => button("chip", () => more(id), `${name} +${given[id] ?? 0}`))),
      make("div.row", button("quiet", () => share({}), say("again")),
        !left && button("main", () => settle(Object.entries(given).map((pair) => pair.join(":")).join()), say("record"))));
  };
  share({});
}

// Everyone else of some kinds, in the order of those kinds.
const others = (...kinds) => kinds.flatMap((kind) =>
  table.state.crew.filter((card) => card.kind === kind && !card.out && card.id !== table.state.own.id));
const byName = (cards, first, changed) => chips(cards.map(({ name }) => [name, name]), changed, first);

export function openAttack(weapon, combat) {
  const creatures = others("creature");
  const target = byName(others("creature", "contractor", "player"), creatures.length === 1 ? creatures[0].name : null);
  const title = `${say("attack")} · ${weapon.name}`;
  const attack = (options) => send(`${title} → ${target.chosen}`, lineOf("attack", [me(), target.chosen], { weapon: weapon.id, ...options }));
  openRoll(combat, {
    title,
    before: [label("target"), target, make("p.hint", say("unseen_target"))],
    act: (options) => (target.chosen ? attack(options) : complain(say("need_target"))),
  });
}

const someone = (changed) => {
  const cards = others("player", "contractor", "ship", "creature");
  const stashes = table.state.own.stores.filter((store) => !cards.some(({ name }) => name === store.name));
  return byName([...cards, ...stashes], null, changed);
};
const needing = (who, act) => () => (who.chosen ? act() : complain(say("need_someone")));

// The buttons that use an item: on whoever is chosen, or else on each weapon that it may be for.
function uses(item, on) {
  const use = (classes, text, options) => button(classes, () => {
    const name = `${text} · ${item.name}`;
    confirmFirst(name, item.hint, say("use"), () => send(name, lineOf("use", [me(), item.id], options)));
  }, text);
  if (!item.usable || others("ship").some(({ name }) => name === on)) return [];
  const buttons = on ? [use("main.wide", say("use_on", { name: on }), { on })]
    : item.fits.length ? item.fits.map(({ id, name }) => use("quiet.hot.wide", say("use_with", { name }), { weapon: id }))
    : [use("main.wide", say("use"), {})];
  return [...buttons, make("p.hint", item.hint)];
}

export function openItem(item) {
  const count = digits({ value: 1, maxlength: 7, "aria-label": say("count") });
  const many = () => count.value.trim() || "0";
  const counted = () => ({ count: many() === "1" ? null : many() });
  const named = (verb) => `${say(verb)} · ${item.name}${many() === "1" ? "" : ` ×${many()}`}`;
  const drop = button("quiet", () => confirmFirst(named("drop"), say("drop_sure"), say("drop"),
    () => send(named("drop"), lineOf("drop", [me(), item.id], counted()))), say("drop"));
  const give = () => send(`${named("give")} → ${who.chosen}`, lineOf("give", [who.chosen, item.id], { from: me(), ...counted() }));
  const using = make("div", uses(item, null));
  const who = someone((on) => {
    using.replaceChildren(...uses(item, on));
    // A dropped item goes to nobody, so it is no choice once someone is chosen.
    drop.disabled = Boolean(on);
  });
  openDrawer(item.name, item.about && make("p.why", item.about), label("to"), who, item.count > 1 && [label("count"), count],
    make("div.row", drop, button("quiet", needing(who, give), say("give"))), using);
}

export function reload(weapon) {
  const name = `${say("reload")} · ${weapon.name}`, act = () => send(name, lineOf("reload", [me(), weapon.id]));
  if (table.state.own.items.some(({ id }) => id === "magazine")) confirmFirst(name, say("reload_sure"), say("reload"), act);
  else act();
}

export function openPay() {
  const who = someone(), amount = digits({ maxlength: 15, placeholder: say("in_credits"), "aria-label": say("amount") });
  const name = () => `${say("pay")} · ${amount.value.trim()} → ${who.chosen}`;
  const pay = () => (amount.value.trim() ? send(name(), lineOf("pay", [who.chosen, amount.value], { from: me() })) : complain(say("need_amount")));
  openDrawer(`${say("credits")} · ${table.state.own.credits}`,
    form(needing(who, pay),
      label("to"), who, label("amount"), amount, submitButton("main.wide", "pay")));
}

const whisperLine = (text) => lineOf("whisper", [me(), text]);

// A player's words can never be withdrawn, so a note that reads like a secret is asked about first.
function askWhoReads(text, trouble) {
  if (!trouble.looksSecret) return false;
  openDrawer(say("note"), make("p", text), make("p.hint", say("note_looks_secret")),
    button("main.wide", () => send(say("whisper_back"), whisperLine(text)), say("whisper_back")),
    button("quiet.wide", () => send(say("note"), lineOf("say", [text], { who: me() })), say("tell_everyone")));
  return true;
}

function openWriting(key, lineFor) {
  const text = make("textarea", { rows: 4, maxlength: 900, "aria-label": say(key) });
  const write = (typed) => typed && send(say(key), lineFor(typed), undefined, (trouble) => askWhoReads(typed, trouble));
  openDrawer(say(key), form(() => write(text.value.trim()),
    text, make("p.hint", say(`${key}_hint`)), submitButton("main.wide", "record")));
  text.focus();
}

export const openNote = () => openWriting("note", (text) => lineOf("note", [text], { who: me() }));
export const openWhisperBack = () => openWriting("whisper_back", whisperLine);

export function openDice() {
  const expression = make("input", { maxlength: 40, autocapitalize: "off", placeholder: say("expression"), "aria-label": say("expression") });
  const roll = (dice) => send(`${say("roll")} · ${dice}`, lineOf("roll", [dice], { roll: true }));
  openDrawer(say("any_dice"), make("div.chips", ["1d5", "1d10", "2d10", "1d20", "1d100"].map((dice) => button("chip", () => roll(dice), dice))),
    form(() => roll(expression.value), make("div.typed", expression, submitButton("main", "roll"))));
}
