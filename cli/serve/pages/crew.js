// The crew's cards, which are also where a seat is taken.

import { button, draw, make, rubric, say, storage } from "./dom.js";
import { drawNewcomer, newcomerButton } from "./newcomer.js";
import { once } from "./sending.js";
import { ask, newKey, tokens } from "./server.js";
import { refresh, table } from "./table.js";

export function gauges(card) {
  return card.gauges.length > 0 && make("div.gauges", card.gauges.map(({ id, label, now, most }) =>
    make(`div.gauge.${id}`, make("span.label", label), make("span.figure", make("b", now), id !== "stress" && most !== null && `/${most}`),
      most !== null && make("span.bar", { "--full": most ? Math.min(1, now / most) : 0 }))));
}

export const facts = (pairs) => pairs.map(([name, value]) => make("div.thing.fact", make("span.about", name), make("span", value)));
export const tags = (notes) => notes.length > 0 && make("div.tags", notes.map((note) => make("span.tag", note)));

// The same key gets the same seat, should the first answer be lost.
const sit = (card, key = storage.get("sitting")?.key ?? newKey()) => once(async () => {
  storage.set("claim", null);
  storage.set("sitting", { key, id: card.id });
  try {
    tokens.seat = (await ask("seats", { method: "POST", body: { character: card.name, key } })).seat;
    storage.set("sitting", null);
  } catch (trouble) {
    if (trouble.status) storage.set("sitting", null);
    throw trouble;
  }
  table.seatLost = false;
  refresh();
});

// A state from before the claim was made lacks its code, as does one from after the Warden has answered.
let stateBeforeClaim = null;

// For a player whose browser has forgotten their seat: the Warden can hand it back.
const claim = (card) => once(async () => {
  const key = newKey();
  const { code } = await ask("claims", { method: "POST", body: { character: card.name, key } });
  storage.set("claim", { id: card.id, key, code });
  stateBeforeClaim = table.state;
  refresh();
});

export function followClaim(state) {
  const made = storage.get("claim"), card = state.crew.find(({ id }) => id === made?.id);
  if (!card || state === stateBeforeClaim) return;
  if (!state.claims.includes(made.code) || !state.taken.includes(card.id)) sit(card, made.key);
}

export function drawCrew(state) {
  const { crew, taken, own } = state;
  const choosing = !own || crew.find((card) => card.id === own.id).out;
  if (drawNewcomer(state, choosing)) return;
  const seat = (card) => {
    if (!choosing || card.kind !== "player" || card.out) return null;
    const retrying = storage.get("sitting")?.id === card.id;
    if (retrying || !taken.includes(card.id)) return button("main.wide.seat", () => sit(card), say("sit", { name: card.name }));
    const made = storage.get("claim");
    return made?.id === card.id ? make("p.why.seat", say("claimed", made))
      : make("div.seat", make("p.label.seat", say("taken")), button("quiet.wide", () => claim(card), say("claim")));
  };
  const cardOf = (card) => make(`article.card.is-${card.kind}.${card.out ? "out" : ""}.${card.owed.length ? "owing" : ""}`,
    make("header", make("h3.name", card.name), make("span.about", card.id === own?.id ? say("you") : card.about)),
    gauges(card), tags(card.notes), card.facts.length > 0 && make("div.facts", facts(card.facts)),
    card.owed.map((what) => make("p.owes", say("owed_by", { what }))), seat(card));
  const players = crew.filter((card) => card.kind === "player"), others = crew.filter((card) => card.kind !== "player");
  draw("crew", [crew, taken, own?.id, storage.get("sitting"), storage.get("claim")], () => [
    rubric("crew"),
    !players.length ? make("p.hint", say("no_crew")) : !own && make("p.hint.seat", say("pick")),
    make("div.cards", players.map(cardOf)),
    choosing && newcomerButton(players.some((card) => !card.out && !taken.includes(card.id)) ? "quiet" : "main"),
    others.length > 0 && [rubric("others"), make("div.cards", others.map(cardOf))],
  ]);
}
