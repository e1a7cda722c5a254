// What the page knows of the table, kept up to date by one request at a time.

import { storage } from "./dom.js";
import { Trouble, ask, tokens } from "./server.js";
import { keepDamage, memoryOf, witness } from "./witness.js";

export const table = {
  state: null,
  // Entries from before the feed's own, once they have been asked for.
  older: [],
  // Why the state may be out of date: `{ status, message, since }`.
  trouble: null,
  seatLost: false,
  checking: false,
  redraw: () => {},
};

// A network can hang without a word, so the server is asked to answer every few seconds even with no news.
const WAIT_SECONDS = 5, LONGEST_PAUSE = 4000;
let interrupt = () => {}, interrupted = false;

// Ask afresh now: after sleep, a change of seat or language, or a line of our own.
export function refresh() {
  interrupted = true;
  interrupt();
}

const pause = (ms) => new Promise((resume) => {
  interrupt = resume;
  setTimeout(resume, ms);
});
export const campaignId = () => table.state?.id ?? storage.get(`campaign.${tokens.link}`);

// A player who is reading back keeps their place, unless a reveal or a correction has changed old entries.
function stillOlder({ entry, feed }) {
  const before = table.state, oldest = feed.at(-1).entry;
  const follows = before && entry > before.entry && oldest <= before.entry + 1;
  if (!follows || feed.some((told) => told.entry > before.entry && told.revises)) return [];
  return [...before.feed, ...table.older].filter((told) => told.entry < oldest);
}

async function poll(stamp) {
  const stop = new AbortController(), id = campaignId(), memory = memoryOf(id);
  interrupt = () => stop.abort();
  const query = { stamp, after: memory?.entry ?? null, wait: stamp && WAIT_SECONDS };
  const state = await ask("live", { query, stop, seconds: 10 });
  if (state.id !== id) {
    storage.set(`campaign.${tokens.link}`, state.id);
    // A new link to a campaign that this device already knows is checked from the head that it has.
    if (memoryOf(state.id)) {
      table.state = null;
      return poll(null);
    }
  }
  if (table.older.length && state.head !== table.state?.head) table.older = stillOlder(state);
  Object.assign(table, { state, trouble: null, checking: state.head !== memory?.head });
  table.redraw();
  await witness(state, state.id === id ? memory : null);
  table.checking = false;
  return state.stamp;
}

export async function followTable() {
  for (let stamp = null, failures = 0; ; table.redraw()) {
    if (interrupted) stamp = null;
    interrupted = false;
    const seat = tokens.seat;
    try {
      stamp = await poll(stamp);
      failures = 0;
    } catch (trouble) {
      stamp = null;
      if (!(trouble instanceof Trouble)) console.error(trouble);
      if (interrupted) continue;
      if (trouble.status === 401 && seat) {
        // Another tab may have just moved to a new seat.
        if (tokens.seat === seat) [tokens.seat, table.seatLost] = [null, true];
        continue;
      }
      if (trouble.damaged && campaignId()) await keepDamage(campaignId(), trouble.damaged);
      table.trouble = { status: trouble.status ?? 0, message: trouble.message, since: table.trouble?.since ?? Date.now() };
      table.redraw();
      await pause(trouble.status === 401 ? 600_000 : Math.min(LONGEST_PAUSE, 250 * 2 ** failures++));
    }
  }
}

export const isOffline = () => table.trouble?.status === 0;
