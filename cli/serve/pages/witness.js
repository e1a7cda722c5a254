// This device as a witness: it follows the chain from the last head that it saw, and keeps what contradicts it.
// `isSound`, `digest` and `checkpointsIn` are the verifier's.

import { storage } from "./dom.js";
import { ask } from "./server.js";

const KEPT_ENTRIES = 40, KEPT_LETTERS = 150_000, KEPT_FINDINGS = 8;

// A contradiction: `kind` is `cut`, `rewritten` or `damaged`.
class Fault extends Error {
  constructor(kind, entry) {
    super(kind);
    Object.assign(this, { kind, entry });
  }
}

// `{ entry, head, since, at, seen, whispers }`. `seen` has the latest entries as they were checked and told,
// and `whispers` the numbers of the whispers that have been checked.
export const memoryOf = (id) => storage.get(`witness.${id}`);
export const findingsOf = (id) => storage.get(`evidence.${id}`) ?? [];

export function checkpointOf(id, { entry, head }) {
  const body = `ml1-${id}-${entry}-${head.slice(0, 32)}`;
  return `${body}-${digest(body).slice(0, 4)}`;
}

const logAfter = (after) => ask("log", { query: { after } });

// Works out each head from `start` to entry `last`, and returns that one. `page` is the first of the lines.
async function walk(start, last, page, each = () => {}) {
  let { entry: number, head } = start;
  while (number < last) {
    page ??= await logAfter(number);
    if (page.last < last) throw new Fault("cut", last);
    if (page.head !== head) throw new Fault("rewritten", number);
    if (!page.lines.length) throw new Fault("damaged", number + 1);
    for (const line of page.lines.slice(0, last - number)) {
      const entry = soundEntry(line, ++number, head);
      head = entry.head;
      each(entry, line);
    }
    page = null;
  }
  return head;
}

function soundEntry(line, number, previous) {
  try {
    const entry = JSON.parse(line);
    if (isSound(entry, number, previous)) return entry;
  } catch {
    // A line that cannot be read is damaged like any other.
  }
  throw new Fault("damaged", number);
}

// The same, for a log that has to arrive at a known head.
async function walkTo(start, end, page, each) {
  if ((await walk(start, end.entry, page, each)) !== end.head) throw new Fault("rewritten", end.entry);
}

const whispersIn = (state) => state.whispers.map((told) => told.entry);

// The entries after `start`, checked up to the head that the page shows.
async function follow(start, state, page) {
  if (state.entry < start.entry) throw new Fault("cut", start.entry);
  if (page.head !== start.head) throw new Fault("rewritten", start.entry);
  const seen = [];
  const whispers = whispersIn(state);
  let opened = Math.min(...whispers.filter((entry) => !start.whispers?.includes(entry)));
  await walkTo(start, state, page, (entry, line) => {
    // Evidence is shown to others, so it holds a whisper as the players' export does.
    if (whispers.includes(entry.entry)) line = JSON.stringify({ ...entry, rows: entry.rows.filter((row) => !row.id.startsWith("hidden/")) });
    if (seen.push({ entry: entry.entry, head: entry.head, line }) > KEPT_ENTRIES) seen.shift();
    for (const row of entry.rows.filter((row) => row.topic === "secret.revealed")) {
      opened = JSON.parse(row.state).entries.reduce((a, b) => Math.min(a, b), opened);
    }
  });
  // A reveal opens rows of old entries, and so does taking a seat that has whispers. They are true if they lead to the head that was already known.
  if (start.at && opened <= start.entry) {
    const older = await logAfter(opened - 1);
    await walkTo({ entry: older.after, head: older.head }, start, older);
  }
  return seen;
}

// Checks a state against `memory`, which was read before the state was asked for: another tab may be ahead.
export async function witness(state, memory) {
  let seen, since = memory?.since, whispers = whispersIn(state);
  try {
    if (memory) seen = [...memory.seen, ...(await follow(memory, state, state.log))];
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    await keep(state.id, fault, memory, state);
  }
  if (!seen) {
    // With nothing to go on, or after a fault, the log is taken as it now is and watched from there.
    const page = memory ? await logAfter(Math.max(0, state.entry - KEPT_ENTRIES)) : state.log;
    [since, whispers] = [state.entry, whispers.filter((entry) => entry > page.after)];
    try {
      seen = await follow({ entry: page.after, head: page.head }, state, page);
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      return keep(state.id, fault, memory, state);
    }
  }
  const latest = memoryOf(state.id);
  if (latest?.head !== memory?.head && latest?.entry > state.entry) return;
  seen = seen.slice(-KEPT_ENTRIES);
  for (const one of seen) one.told ??= state.feed.find((told) => told.entry === one.entry && !told.cover)?.lines.map(([text]) => text);
  while (JSON.stringify(seen).length > KEPT_LETTERS) seen.shift();
  storage.set(`witness.${state.id}`, { entry: state.entry, head: state.head, since, at: Date.now(), seen, whispers });
}

async function keep(id, { kind, entry }, memory, state, pasted) {
  const checkpoint = pasted ?? (memory && checkpointOf(id, memory));
  const name = [kind, entry, kind === "damaged" ? "" : checkpoint].join();
  if (findingsOf(id).some((finding) => finding.name === name && (kind === "damaged" || !finding.heard))) return;
  const seen = memory?.seen ?? [];
  const finding = { name, kind, entry, at: Date.now(), checkpoint, seen, lost: [] };
  if (state) Object.assign(finding, { last: state.entry, now: checkpointOf(id, state) });
  if (state && seen.length && kind !== "damaged") {
    const page = await logAfter(seen[0].entry - 1).catch(() => null);
    finding.lost = page ? seen.filter(({ head }) => !page.lines.some((line) => line.includes(head))).map((one) => one.entry) : [];
  }
  // The first finding stays, however many follow it.
  const [first, ...later] = [...findingsOf(id), finding];
  storage.set(`evidence.${id}`, [first, ...later.slice(1 - KEPT_FINDINGS)]);
}

// The server itself met an entry that differs from its seal.
export const keepDamage = (id, entry) => keep(id, new Fault("damaged", entry), memoryOf(id));

export function acknowledge(id) {
  storage.set(`evidence.${id}`, findingsOf(id).map((finding) => ({ ...finding, heard: true })));
}

// Checks every entry, and any checkpoints in `text`. Returns what to say, as keys with their fields.
export async function checkWhole(state, text, progress) {
  let pins;
  try {
    pins = checkpointsIn(text);
  } catch {
    return [["mistyped"]];
  }
  if (pins.some((pin) => pin.campaign !== state.id)) return [["other_campaign"]];
  const heads = new Map(), found = [];
  const report = async (fault, pasted) => {
    found.push([`fault.${fault.kind}`, { entry: fault.entry, last: state.entry }]);
    await keep(state.id, fault, memoryOf(state.id), state, pasted);
  };
  try {
    await walkTo({ entry: 0, head: "" }, state, null, ({ entry, head }) => {
      heads.set(entry, head);
      if (entry % 500 === 0) progress(entry);
    });
  } catch (fault) {
    if (!(fault instanceof Fault || fault.damaged)) throw fault;
    await report(fault.damaged ? new Fault("damaged", fault.damaged) : fault);
    return found;
  }
  for (const pin of pins) {
    if (heads.get(pin.entries)?.startsWith(pin.head)) found.push(["pin_holds", { entry: pin.entries }]);
    else await report(new Fault(pin.entries > state.entry ? "cut" : "rewritten", pin.entries), pin.word);
  }
  return [["all_sound", { count: state.entry }], ...found];
}
