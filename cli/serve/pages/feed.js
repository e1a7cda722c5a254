// The feed, and one entry with its dice and its rule.

import { button, byId, complain, date, draw, make, openDrawer, rubric, say } from "./dom.js";
import { ask } from "./server.js";
import { table } from "./table.js";

const SLOW_MS = 700;
const closeButton = () => button("main.wide", () => byId("drawer").close(), say("close"));

function lineOf([text, tone, loud]) {
  const start = loud ? text.lastIndexOf(loud) : -1;
  if (start < 0) return make(`span.line.${tone}`, text);
  return make("span.line", text.slice(0, start), make(`b.${tone}`, loud), text.slice(start + loud.length));
}

const toneOf = (told) => told.lines.map(([, tone]) => tone).find((tone) => ["good", "bad", "alarm"].includes(tone));

export const linesOf = (told) => told.lines.map(lineOf);

// A whisper shows only while its reader has it unfolded.
export const covered = (told, ...children) => make("details.whisper", make("summary", say("uncover", told)), children);

// In the feed, a whisper looks as it does on every other phone.
function item(told, most = Infinity) {
  const lines = (told.cover ?? told.lines).slice(0, most);
  const mine = !told.cover && told.by && told.by === table.state.own?.id;
  return button(`told.${told.struck ? "struck" : ""}.${mine ? "mine" : ""}`, () => showEntry(told.entry),
    make("span.number", `#${told.entry}`), make("span.lines", lines.map(lineOf)));
}

// `action` names the player's own line that this entry answers. The working is then folded away.
export async function showEntry(number, action = null) {
  const title = say("entry", { entry: number }), asOf = table.state?.entry ?? 0;
  // The line is recorded whether or not its details arrive, so nothing may invite a second try.
  const sayRecorded = () => openDrawer(title, make("p.good", say("recorded_as", { name: action, entry: number })), closeButton());
  const slow = action && setTimeout(sayRecorded, SLOW_MS);
  try {
    drawEntry(await ask(`entries/${number}`), action, asOf);
  } catch (trouble) {
    if (action) return sayRecorded();
    openDrawer(title);
    complain(trouble.message);
  } finally {
    clearTimeout(slow);
  }
}

// An entry that is open in the drawer is read again after a correction or a reveal.
async function refreshOpenEntry({ entry, feed }) {
  const open = () => byId("drawer").open && byId("drawer").querySelector(".result");
  const result = open();
  if (!result || !feed.some((told) => told.revises && told.entry > result.asOf)) return;
  const before = result.asOf;
  result.asOf = entry;
  try {
    const told = await ask(`entries/${result.dataset.entry}`);
    if (open() === result) drawEntry(told, result.action, entry);
  } catch {
    // The next answer from the server tries again.
    result.asOf = before;
  }
}

function drawEntry(told, action, asOf) {
  const [first] = told.dice;
  const working = [
    told.dice.length > 0 && [rubric("dice"), told.dice.map(({ faces, what, source }) => make("p", make("b.mono", faces.join(", ")), ` · ${what}, ${source}`))],
    told.rules.length > 0 && [rubric("rule"), told.rules.map((rule) => make("p", rule))],
    rubric("recorded"), make("p", date(told.at)), told.typed && make("p.mono.dim", told.typed),
  ];
  const result = make(`div.lines.result.${told.struck ? "struck" : ""}`, { "data-entry": told.entry }, told.lines.map(lineOf));
  const face = (value) => make(`span.face.${!told.struck && (first.kept === null || first.kept === Number(value)) ? "" : "dropped"}`, value);
  const shown = [
    first && make(`div.thrown.${toneOf(told) ?? ""}`, first.faces.slice(0, 12).map(face)),
    Object.assign(result, { action, asOf }),
    !action && make("div.working", working),
  ];
  openDrawer(say("entry", told), told.cover ? covered(told, shown) : shown, action && closeButton());
}

async function loadOlder(before) {
  const { head } = table.state;
  try {
    const older = await ask("entries", { query: { before } });
    if (head === table.state.head && (table.older.at(-1)?.entry ?? before) === before) table.older.push(...older);
    table.redraw();
  } catch (trouble) {
    complain(trouble.message);
  }
}

export function drawFeed({ entry, feed, own }) {
  refreshOpenEntry({ entry, feed });
  const entries = [...feed, ...table.older], oldest = entries.at(-1).entry;
  draw("feed", [entries, own?.id], () => [
    rubric("tab.feed"), make("div.entries", entries.map((told) => item(told))),
    oldest > 1 && button("quiet.wide", () => loadOlder(oldest), say("older")),
  ]);
  draw("ticker", feed[0], () => item(feed[0], 1));
}
