// Building the page. Whatever comes from the campaign is only ever set as text.

import { WORDS } from "./words.js";

export const byId = (id) => document.getElementById(id);

// `make("p.big.dim", { onclick }, ...children)`. A child that is false, null or empty is left out.
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) node[name] = value;
      else if (name.startsWith("--")) node.style.setProperty(name, value);
      else if (value !== null && value !== undefined) node.setAttribute(name, value);
    }
  }
  node.append(...present(children));
  return node;
}

export const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
export const button = (classes, onclick, ...children) => make(`button.${classes}`, { type: "button", onclick }, ...children);
export const rubric = (key) => make("h2.rubric", say(key));

// Redraws only when what it shows has changed, so that a button stays under the thumb that is on it.
const drawn = new Map();
export function draw(id, data, build) {
  const now = JSON.stringify([language.current, data]);
  if (drawn.get(id) === now) return;
  drawn.set(id, now);
  byId(id).replaceChildren(...present([build()]));
}

// ---- what this browser remembers

const unsaved = new Map();
export const storage = {
  works: true,
  get(key) {
    try {
      return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`mledger.${key}`));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`mledger.${key}`, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      storage.works = false;
      unsaved.set(key, JSON.stringify(value));
    }
  },
};

// ---- words

const spoken = [storage.get("lang"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
export const language = { all: Object.keys(WORDS), current: spoken.find((lang) => lang in WORDS) ?? "en" };

export function say(key, fields = {}) {
  return WORDS[language.current][key].replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}

export const clock = (when) => new Date(when).toLocaleTimeString(language.current, { timeStyle: "short" });
export const date = (when) => new Date(when).toLocaleString(language.current, { dateStyle: "medium", timeStyle: "short" });

// ---- the drawer that rises from the bottom, where the thumb is

// The second half of a double tap must not land on whatever has just appeared.
export const SETTLING_MS = 350;

function ignoreTapsBriefly() {
  byId("drawer").classList.add("fresh");
  setTimeout(() => byId("drawer").classList.remove("fresh"), SETTLING_MS);
}

export function openDrawer(title, ...children) {
  const drawer = byId("drawer"), close = () => drawer.close();
  const cross = make("button.close", { type: "button", onclick: close, "aria-label": say("close") }, "×");
  const heading = make("h2", { id: "drawer-title", tabindex: -1 }, title);
  // An open drawer covers the page, so the notices move into it.
  const notices = byId("notices");
  drawer.onclose = () => { if (!drawer.open) byId("masthead").after(notices); };
  drawer.replaceChildren(notices, make("div.inside", make("header", heading, cross), children, make("p.problem", { role: "alert" })));
  drawer.onclick = (event) => { if (event.target === drawer && !drawer.matches(".fresh")) close(); };
  if (!drawer.open) {
    ignoreTapsBriefly();
    drawer.showModal();
  }
  heading.focus();
}

// A second, deliberate tap, for what a player cannot take back.
export function confirmFirst(title, text, verb, act) {
  openDrawer(title, make("p", text),
    make("div.row", button("quiet", () => byId("drawer").close(), say("cancel")), button("main.confirm", act, verb)));
  ignoreTapsBriefly();
}

export function complain(text) {
  if (!byId("drawer").open) openDrawer("");
  const problem = byId("drawer").querySelector(".problem");
  problem.textContent = text;
  problem.scrollIntoView({ block: "nearest" });
}
