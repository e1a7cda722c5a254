// Making a character. The server asks the questions and keeps the answers; this only shows them.

import { button, complain, draw, language, make, say, storage } from "./dom.js";
import { once } from "./sending.js";
import { ask, newKey, tokens } from "./server.js";
import { refresh, table } from "./table.js";

// `{ key, open }`. The key finds the answers again after a reload, and takes the seat in the end.
const draft = () => storage.get(`newcomer.${tokens.link}`);
const keep = (value) => storage.set(`newcomer.${tokens.link}`, value);
let page = null, fetchedFor = null, requests = 0, ownDice = false;

async function request(route, body = {}) {
  const number = ++requests, { key } = draft();
  const answer = await ask(route, { method: "POST", body: { key, ...body } });
  // An answer that arrives late must not replace a newer one.
  if (number !== requests) return;
  if (answer.status === "admitted") return sit(answer.name, key);
  if (answer.step !== page?.step || answer.status !== page.status) {
    ownDice = false;
    scrollTo(0, 0);
  }
  page = { ...answer, lang: language.current };
  table.redraw();
}

async function sit(character, key) {
  tokens.seat = (await ask("seats", { method: "POST", body: { character, key } })).seat;
  keep(null);
  [page, table.seatLost] = [null, false];
  refresh();
}

const answer = (text) => once(() => request("newcomer/answers", { step: page.step, text }));
const back = () => once(() => request("newcomer/back"));

function setOpen(open) {
  keep({ key: draft()?.key ?? newKey(), open });
  fetchedFor = null;
  table.redraw();
}

export const newcomerButton = (classes) => button(`${classes}.wide.seat.newcomer`, () => setOpen(true), say(draft() ? "new_resume" : "new"));

const form = (submit, ...children) => make("form", { novalidate: "", onsubmit: (event) => { event.preventDefault(); submit(); } }, ...children);

function textAnswer() {
  const attributes = { "aria-label": page.prompt, autocomplete: "off", autocapitalize: page.step === "pronouns" ? "off" : "sentences" };
  const field = page.step === "loadout" ? make("textarea", { rows: 4, maxlength: 2000, ...attributes }) : make("input", { maxlength: 200, ...attributes });
  const next = make("button.wide", { type: "submit" });
  field.oninput = () => {
    const skipping = page.optional && !field.value.trim();
    next.textContent = say(skipping ? "new_skip" : "new_next");
    next.className = `wide ${skipping ? "quiet" : "main"}`;
  };
  field.oninput();
  requestAnimationFrame(() => field.focus({ preventScroll: true }));
  return form(() => (page.optional || field.value.trim() ? answer(field.value) : field.focus()), field, next);
}

function choiceAnswer() {
  const option = ({ id, name }, about) => button("quiet.option", () => answer(id), make("b", name), about && make("span.about", about));
  if (!page.step.startsWith("skill")) return make("div.options", page.options.map((one) => option(one, one.about)));
  return [...new Set(page.options.map(({ about }) => about))].map((tier) =>
    [make("h3.label", tier), make("div.options.pairs", page.options.filter(({ about }) => about === tier).map((one) => option(one)))]);
}

function diceAnswer() {
  if (!ownDice) {
    const typeThem = () => {
      ownDice = true;
      table.redraw();
    };
    return [button("main.wide.big", () => answer(""), say("roll")), button("quiet.wide", typeThem, say("new_own_dice"))];
  }
  const fields = page.dice.map(({ expr }) => make("input", { inputmode: "numeric", autocomplete: "off", maxlength: 4, placeholder: expr }));
  const totals = () => fields.map((field) => field.value.trim());
  return form(() => (totals().every((total) => /^[0-9]+$/.test(total)) ? answer(totals().join(" ")) : complain(say("new_totals"))),
    make("p.hint", say("new_totals")),
    make("div.options.pairs", page.dice.map(({ name }, index) => make("label", make("span.about", name), fields[index]))),
    make("button.main.wide", { type: "submit" }, say("record")));
}

const ANSWERS = { text: textAnswer, choice: choiceAnswer, dice: diceAnswer, review: () => button("main.wide", () => answer(""), say("new_send")) };

function build() {
  if (!page) return make("p.hint", say("connecting"));
  const figures = page.figures.length > 0 && make("div.tiles", page.figures.map(([name, value]) => make("div.tile", make("b", value), make("span", name))));
  const facts = make("div.facts", page.facts.map(([name, value]) => make("div.thing.fact", make("span.about", name), make("span", value))));
  const waiting = page.status === "waiting", reviewing = page.kind === "review";
  const goBack = () => {
    if (!ownDice) return back();
    ownDice = false;
    table.redraw();
  };
  return make("div.making", make("h2.rubric", say("new_title")),
    page.status === "declined" && make("p.banner", say("new_declined")),
    waiting && make("p.banner", { role: "status" }, say("new_waiting", page)),
    // The keyboard would leave no room for a text field below the figures.
    ["choice", "dice"].includes(page.kind) && figures,
    !waiting && [make("h2.name", page.prompt), page.hint && make("p.hint", page.hint)],
    reviewing && [figures, facts],
    !waiting && ANSWERS[page.kind](),
    make("div.row", (page.can_go_back || ownDice) && button("quiet", goBack, say("new_back")), button("quiet", () => setOpen(false), say("new_later"))),
    !reviewing && facts);
}

// Draws the questions in place of the crew, and says whether it did.
export function drawNewcomer(state, seatless) {
  const { open } = draft() ?? {};
  if (!draft() || !seatless) return false;
  // Only the Warden can change a character that is waiting, so that is when each new state is a reason to ask.
  const outdated = page?.lang !== language.current || page.status === "waiting" || fetchedFor === null;
  if (outdated && fetchedFor !== state && !document.body.matches(".busy")) {
    fetchedFor = state;
    // The page already reports a lost connection, and the next state asks again.
    request("newcomer").catch(() => {});
  }
  if (open) draw("crew", [page, ownDice], build);
  return open;
}
