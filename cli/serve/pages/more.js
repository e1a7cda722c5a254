// What the witness has to say, the files to take away, and this device's settings.

import { button, byId, clock, complain, date, draw, language, make, openDrawer, rubric, say, storage } from "./dom.js";
import { once } from "./sending.js";
import { ask, tokens } from "./server.js";
import { refresh, table } from "./table.js";
import { acknowledge, checkWhole, checkpointOf, findingsOf, memoryOf } from "./witness.js";

const sentence = (finding) => say(`fault.${finding.kind}`, finding);

function saveEvidence(id) {
  const file = new Blob([JSON.stringify(findingsOf(id), null, 1)], { type: "application/json" });
  make("a", { href: URL.createObjectURL(file), download: `evidence-${id}.json` }).click();
}

export const unheard = (id) => findingsOf(id).filter((finding) => !finding.heard);

export function alarmNotice(id) {
  const heard = () => {
    acknowledge(id);
    table.redraw();
  };
  return unheard(id).length > 0 && make("div.banner.changed", make("h2", say("alarm")),
    unheard(id).map((finding) => make("p", sentence(finding))), make("p", say("ask")),
    make("div.row", button("quiet", () => saveEvidence(id), say("save_evidence")), button("quiet", heard, say("seen"))));
}

function evidence(finding) {
  const lost = finding.seen.filter((one) => finding.lost.includes(one.entry));
  return make("article.finding", make("p.label", date(finding.at)), make("p", sentence(finding)), make("p.mono.dim", finding.checkpoint),
    lost.length > 0 && make("details", make("summary", say("lost")), lost.map((one) => make("p", `#${one.entry} ${one.told?.join(" · ") ?? ""}`))));
}

function copy(word, done) {
  getSelection().selectAllChildren(word);
  // Plain HTTP has no clipboard but this one. Failing it, the word is left selected.
  if (document.execCommand("copy")) done.textContent = say("copied");
}

function drawWitness({ id }) {
  const memory = memoryOf(id), findings = findingsOf(id);
  table.firstVisit ??= !memory;
  draw("witness", [memory?.head, memory && clock(memory.at), findings.length], () => {
    const word = memory && make("p.checkpoint", checkpointOf(id, memory));
    return [
      rubric("witness"),
      memory && [
        make("p.verdict", say("checked", { entry: memory.entry, time: clock(memory.at) })),
        make("p.hint", table.firstVisit && !findings.length ? say("first_visit") : say("since", { entry: memory.since }), " ", say("scope")),
        !storage.works && make("p.why", say("no_storage")),
        make("h3.label", say("checkpoint")), make("div.typed", word, button("quiet", (event) => copy(word, event.target), say("copy"))),
      ],
      findings.length > 0 && [rubric("evidence"), findings.map(evidence), button("quiet.wide", () => saveEvidence(id), say("save_evidence"))],
    ];
  });
  draw("checker", null, checker);
}

function checker() {
  const pasted = make("input", { autocapitalize: "off", autocomplete: "off", placeholder: "ml1-…", "aria-label": say("paste") });
  const verdict = make("p.whole", { role: "status" });
  const check = async () => {
    start.disabled = true;
    try {
      const found = await checkWhole(table.state, pasted.value, (count) => { verdict.textContent = say("checking_all", { count }); });
      verdict.textContent = found.map(([key, fields]) => say(key, fields)).join(" ");
    } catch (trouble) {
      verdict.textContent = trouble.message;
    }
    start.disabled = false;
    table.redraw();
  };
  const start = button("quiet.wide", check, say("check_all"));
  return [make("h3.label", say("paste")), pasted, start, verdict];
}

async function openFiles() {
  try {
    const files = await ask("files");
    openDrawer(say("recaps"), files.recaps.map(({ title, url }) => make("a.quiet.wide", { href: url, target: "_blank" }, title)),
      make("a.quiet.hot.wide", { href: files.export, download: "" }, say(table.state.own ? "own_export" : "export")));
  } catch (trouble) {
    complain(trouble.message);
  }
}

function askToLeave({ name }) {
  const leave = () => once(async () => {
    await ask("seats", { method: "DELETE" });
    [tokens.seat, table.seatLost] = [null, false];
    byId("drawer").close();
    refresh();
  });
  openDrawer(say("leave"), make("p", say("leave_sure", { name })), button("main.wide", leave, say("leave")));
}

function setting(text, on, change) {
  const chip = button("chip", () => {
    change();
    table.redraw();
  }, text);
  chip.setAttribute("aria-pressed", on);
  return chip;
}

function speak(lang) {
  storage.set("lang", (language.current = lang));
  table.older = [];
  refresh();
}

export function drawMore(state) {
  const shared = Boolean(storage.get("screen"));
  const named = (lang) => new Intl.DisplayNames(lang, { type: "language" }).of(lang).replace(/^./, (first) => first.toUpperCase());
  drawWitness(state);
  draw("extras", [state.own?.name, shared], () => [
    rubric("recaps"), button("quiet.wide.files", openFiles, say("files")),
    rubric("device"),
    make("div.chips", language.all.map((lang) => setting(named(lang), lang === language.current, () => speak(lang)))),
    state.own ? button("quiet.wide", () => askToLeave(state.own), say("leave"))
      : make("div.chips", setting(say("screen"), shared, () => storage.set("screen", !shared))),
  ]);
}
