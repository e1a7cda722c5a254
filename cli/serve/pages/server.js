// Talking to the Warden's machine. A token travels in a header, never in an address or a cookie.

import { language, say, storage } from "./dom.js";

export class Trouble extends Error {
  // `status` is 0 when no answer came, so that what was asked may or may not have happened.
  constructor(status, body) {
    super(body?.error ?? say("no_answer"));
    this.status = body?.error ? status : 0;
    this.damaged = body?.damaged;
    this.looksSecret = body?.looks_secret;
  }
}

// A seat belongs to the link that it was taken under, so that two campaigns at one address keep theirs.
export const tokens = {
  get link() { return this.opened ?? storage.get("link"); },
  get seat() { return storage.get(`seat.${this.link}`); },
  set seat(token) { storage.set(`seat.${this.link}`, token); },
  opened: null,
};

export function takeLink() {
  tokens.opened = location.hash.match(/[0-9a-f]{32}/i)?.[0].toLowerCase() ?? tokens.link;
  storage.set("link", tokens.opened);
  // On a shared screen or a stream, the address bar would give the link away.
  if (storage.works) history.replaceState(null, "", location.pathname);
}

export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

// How many requests are overdue. The page says so long before it gives up on them.
export const network = { overdue: 0, changed: () => {} };
const OVERDUE_SECONDS = 2;

// `query.wait` is how many seconds the server may hold the request on purpose.
export async function ask(route, { query = {}, method = "GET", body, seconds = 15, stop = new AbortController() } = {}) {
  const given = Object.entries({ lang: language.current, ...query }).filter(([, value]) => value !== null);
  const after = (delay, act) => setTimeout(act, ((query.wait ?? 0) + delay) * 1000);
  let overdue = false;
  const timers = [after(seconds, () => stop.abort()), after(OVERDUE_SECONDS, () => {
    overdue = true;
    network.overdue++;
    network.changed();
  })];
  let response, answer;
  try {
    response = await fetch(`api/${route}?${new URLSearchParams(given)}`, {
      method,
      body: body && JSON.stringify(body),
      headers: { Authorization: `Bearer ${tokens.seat ?? tokens.link}`, "Content-Type": "application/json" },
      signal: stop.signal,
    });
    answer = await response.json();
  } catch {
    throw new Trouble(0);
  } finally {
    timers.forEach(clearTimeout);
    if (overdue) {
      network.overdue--;
      network.changed();
    }
  }
  if (!response.ok) throw new Trouble(response.status, answer);
  return answer;
}
