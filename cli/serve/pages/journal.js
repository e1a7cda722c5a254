// The journal: open threads, people and places, and a search.

import { button, complain, draw, language, make, openDrawer, rubric, say } from "./dom.js";
import { showEntry } from "./feed.js";
import { ask } from "./server.js";

let askedFor = null;

const entryRow = ({ entry, lines }) => button("told", () => showEntry(entry),
  make("span.number", `#${entry}`), make("span.lines", lines.map((line) => make("p", line))));
const entryList = (key, entries) => entries.length > 0 && [rubric(key), make("div.entries", entries.map(entryRow))];

async function lookUp(subject) {
  try {
    const { title, facts, entries, more } = await ask("journal/about", { query: { subject } });
    openDrawer(title, facts.map((fact) => make("p", fact)), make("div.entries", entries.map(entryRow)),
      (more || !entries.length) && make("p.hint", say(more ? "journal.more" : "journal.nothing")));
  } catch (trouble) {
    openDrawer(subject);
    complain(trouble.message);
  }
}

function searchForm() {
  const typed = make("input", { type: "search", maxlength: 100, placeholder: say("journal.find"), "aria-label": say("journal.find") });
  const onsubmit = (event) => {
    event.preventDefault();
    if (typed.value.trim()) lookUp(typed.value.trim());
  };
  return make("form.typed", { onsubmit }, typed, make("button.quiet", { type: "submit" }, say("journal.search")));
}

// Its contents are fetched only while it is in view, because listing them reads the log.
export async function drawJournal({ head, own }, shown) {
  draw("finder", null, searchForm);
  const wanted = [head, own?.id, language.current].join();
  if (!shown || wanted === askedFor) return;
  askedFor = wanted;
  try {
    const journal = await ask("journal");
    if (wanted !== askedFor) return;
    draw("contents", journal, () => [
      entryList("journal.threads", journal.threads),
      Object.entries(journal.subjects).map(([kind, names]) => names.length > 0 &&
        [rubric(`journal.${kind}`), make("div.chips", names.map((name) => button("chip", () => lookUp(name), name)))]),
      entryList("journal.closed", journal.closed),
    ]);
  } catch (trouble) {
    askedFor = null;
    draw("contents", trouble.message, () => make("p.why", trouble.message));
  }
}
