// Sending a line. Nothing is shown as rolled until the ledger has answered with its entry.

import { SETTLING_MS, button, byId, complain, make, say, storage } from "./dom.js";
import { showEntry } from "./feed.js";
import { ask, newKey, tokens } from "./server.js";
import { isOffline, refresh, table } from "./table.js";

const ASK_AGAIN_MS = 1500;
let busy = false, resolving = false;

const quoted = (word) => `"${String(word).replace(/["\\]/g, "\\$&")}"`;

// A full command, in which nothing that a player typed can be taken for an option.
export function lineOf(command, values, options = {}) {
  const flags = Object.entries(options).filter(([, value]) => value)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name}=${quoted(value)}`));
  return [command, ...flags, "--", ...values.map(quoted)].join(" ");
}

// The line whose fate is unknown, kept through a reload too: `{ name, body, head }`.
// It gains `lost` once the server has said that it was not recorded.
export const doubt = () => (tokens.seat && !busy ? storage.get(`doubt.${tokens.seat}`) : null);
const remember = (action) => storage.set(`doubt.${tokens.seat}`, action);

// `answered(trouble)` may deal with a refusal itself, and then returns true.
export async function once(work, answered = () => false) {
  if (busy) return;
  busy = true;
  document.body.classList.add("busy");
  try {
    await work();
  } catch (trouble) {
    if (!answered(trouble)) complain(trouble.message);
  } finally {
    await new Promise((resume) => setTimeout(resume, SETTLING_MS));
    busy = false;
    document.body.classList.remove("busy");
    table.redraw();
  }
}

// `name` is what the page calls the action, should no answer come.
export async function send(name, line, owed, answered) {
  if (busy) return;
  if (doubt() && !doubt().lost) {
    // It may be the line of another tab, which has since been closed.
    resolveDoubt();
    return complain(say("still_in_doubt"));
  }
  if (isOffline()) return complain(say("not_sent"));
  const action = { name, body: { line, key: newKey(), owed }, head: table.state.head };
  await once(() => deliver(action), answered);
  resolveDoubt();
}

async function deliver(action) {
  remember(action);
  let entry;
  try {
    ({ entry } = await ask("lines", { method: "POST", body: action.body, seconds: 10 }));
  } catch (trouble) {
    refresh();
    // A server in trouble may have recorded it all the same.
    if (trouble.status === 0 || trouble.status >= 500) return byId("drawer").close();
    remember(null);
    throw trouble;
  }
  remember(null);
  refresh();
  await showEntry(entry, action.name);
}

// The log says whether the line's key was recorded. If it was not, the server sees to it that it never is.
export async function resolveDoubt() {
  if (resolving) return;
  resolving = true;
  for (let action; (action = doubt()) && !action.lost; table.redraw()) {
    try {
      const { entry } = await ask("withdrawals", { method: "POST", body: { key: action.body.key }, seconds: 10 });
      remember(entry ? null : { ...action, lost: true });
      refresh();
      if (entry) showEntry(entry, action.name);
    } catch {
      await new Promise((resume) => setTimeout(resume, ASK_AGAIN_MS));
    }
  }
  resolving = false;
}

// After any newer entry, the Warden may have recorded the same thing by hand.
export const mayResend = () => !table.trouble && doubt()?.head === table.state?.head;

export function doubtNotice() {
  const action = doubt();
  if (!action) return null;
  if (!action.lost) return make("p.banner.doubt", say("in_doubt", action));
  const forget = () => {
    remember(null);
    table.redraw();
  };
  return make("div.banner.doubt", make("p", say("not_recorded", action), !mayResend() && ` ${say("check_feed")}`),
    make("div.row", button("quiet", forget, say("seen")),
      mayResend() && button("main", () => send(action.name, action.body.line, action.body.owed), say("retry"))));
}
