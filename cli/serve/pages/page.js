// The page as a whole: its heading, its notices and its tabs.

import { drawCrew, followClaim } from "./crew.js";
import { button, byId, clock, draw, language, make, say, storage } from "./dom.js";
import { drawFeed } from "./feed.js";
import { drawFight } from "./fight.js";
import { drawJournal } from "./journal.js";
import { alarmNotice, drawMore, unheard } from "./more.js";
import { doubt, doubtNotice, mayResend, resolveDoubt } from "./sending.js";
import { network, takeLink, tokens } from "./server.js";
import { drawOwed, drawSheet } from "./sheet.js";
import { campaignId, followTable, isOffline, refresh, table } from "./table.js";

let tab = "crew", seat = null, owedKeys = [];

function show(name) {
  tab = name;
  redraw();
  scrollTo(0, 0);
}

function drawMasthead(state) {
  const status = unheard(campaignId()).length ? "alarm" : table.trouble ? "offline" : !state || table.checking ? "checking" : "checked";
  const where = state ? [state.session && say("session", { number: state.session }), state.day > 1 && say("day", state), `#${state.entry}`] : [];
  draw("masthead", [state?.campaign, where, status], () => [
    make("div", make("h1", state?.campaign ?? "mledger"), make("span.label", where.filter(Boolean).join(" · "))),
    state && button(`status.${status}`, () => show(tab === "more" ? (seat ? "sheet" : "crew") : "more"), say(`chip.${status}`)),
  ]);
}

function drawNotices(state) {
  const { trouble } = table, id = campaignId();
  const text = !tokens.link ? say("no_link")
    : isOffline() ? say("offline", { time: clock(trouble.since) })
    : trouble ? trouble.message
    : !state ? say("connecting")
    : network.overdue ? say("overdue")
    : table.seatLost && !state.own && say("seat_lost");
  draw("notices", [text, unheard(id).map((finding) => finding.name), doubt(), mayResend()], () =>
    [text && make("p.banner.connection", text), doubtNotice(), alarmNotice(id)]);
}

// A roll that is newly owed comes to the player, wherever they have scrolled to.
function callAttention(own) {
  const keys = own?.owed.map((owed) => owed.key) ?? [];
  const called = own?.owed.findLast((owed) => !owedKeys.includes(owed.key));
  if (called) {
    scrollTo(0, 0);
    // An earlier result that was left open would cover it.
    if (byId("drawer").querySelector(".result")?.dataset.entry < called.entry) byId("drawer").close();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  }
  owedKeys = keys;
  return keys.length;
}

function redraw() {
  const { state } = table, own = state?.own ?? null;
  if ((own?.id ?? null) !== seat) {
    [seat, tab] = own ? [own.id, "sheet"] : [null, "crew"];
    table.older = [];
    scrollTo(0, 0);
  }
  document.documentElement.lang = language.current;
  const mode = own ? "seated" : storage.get("screen") ? "screen" : "watching";
  Object.assign(document.body.dataset, { tab, mode, stale: Boolean(table.trouble) });
  drawMasthead(state);
  drawNotices(state);
  if (!state) return;
  const owing = callAttention(own);
  document.title = `${owing ? `(${owing}) ` : ""}${own ? `${own.name} · ` : ""}${state.campaign}`;
  drawFight(state);
  drawOwed(state);
  drawSheet(state, show);
  followClaim(state);
  drawCrew(state);
  drawFeed(state);
  drawJournal(state, tab === "journal");
  drawMore(state);
  draw("tabs", [tab, seat, owing], () => [own && "sheet", "crew", "feed", "journal", "more"].filter(Boolean).map((name) =>
    make(`button.to-${name}`, { type: "button", onclick: () => show(name), "aria-current": name === tab }, say(`tab.${name}`),
      name === "sheet" && owing > 0 && make("span.badge", owing))));
}

takeLink();
table.redraw = network.changed = redraw;
redraw();
if (tokens.link) followTable();
resolveDoubt();
addEventListener("hashchange", () => location.reload());
// A phone that slept, or changed networks, has lost its request without being told.
addEventListener("pageshow", (event) => event.persisted && refresh());
for (const name of ["online", "offline"]) addEventListener(name, refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
