// What was whispered to this seat, and whispering back. A neighbour sees none of it until the player taps.

import { button, make, openDrawer, say, storage } from "./dom.js";
import { covered, linesOf } from "./feed.js";
import { openWhisperBack } from "./forms.js";
import { table } from "./table.js";

const readKey = ({ id, own }) => `whispers.${id}.${own.id}`;
let announced = null;

function openWhispers() {
  const { whispers } = table.state;
  storage.set(readKey(table.state), whispers[0]?.entry ?? 0);
  openDrawer(say("whispers"),
    whispers.length ? whispers.map((told) => covered(told, make("div.lines", linesOf(told)))) : make("p.hint", say("no_whispers")),
    button("quiet.wide", openWhisperBack, say("whisper_back")));
  table.redraw();
}

// The number of the Warden's latest whisper, if this device has not opened the list since.
export function unreadWhisper(state) {
  const latest = state.whispers.find((told) => !told.by)?.entry;
  return latest && latest > storage.get(readKey(state)) ? latest : null;
}

// Every seat has the button, so having it tells a neighbour nothing.
export function whispersButton(unread) {
  if (unread && unread !== announced && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
  announced = unread;
  return button("quiet", openWhispers, say(unread ? "whispers_unread" : "whispers"));
}

// A phone that is put down, or handed over after unlocking, shows no open whisper.
document.addEventListener("visibilitychange", () => {
  for (const whisper of document.querySelectorAll("details.whisper")) whisper.open = false;
});
