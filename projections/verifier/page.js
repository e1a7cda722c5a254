// The page. Whatever comes from the file or the player is only ever set as text.

const byId = (id) => document.getElementById(id);
let lang = document.documentElement.dataset.opensIn || (/^es/i.test(navigator.language) ? "es" : "en");
// The chosen file: its `name`, and in time its `chain`, any `mishap` and `secrets`, or the `trouble` with it.
let chosen = null;

function say(key, fields = {}) {
  return WORDS[lang][key].replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

function tell(state, lines = [], facts = []) {
  byId("verdict").dataset.state = state;
  byId("headline").textContent = say(`state.${state}`);
  byId("reasons").replaceChildren(...lines.map((line) => element("p", line)));
  byId("facts").replaceChildren(
    ...facts.flatMap(([key, value]) => [element("dt", say(`fact.${key}`)), element("dd", value)]),
  );
}

// A players' export that has lost its end has lost the reveals there too, and then looks like the Warden's.
// Only a players' export leaves a secret part out.
function warnOfSecrets(cut) {
  byId("secrets").hidden = !chosen?.secrets || chosen.chain?.withheld > 0;
  byId("secrets").textContent = say(cut ? "secrets_unknown" : "secrets");
}

function tellVerdict(chain, verdict) {
  if (verdict.faults.some((fault) => fault.key === "tail_cut")) warnOfSecrets(true);
  const { entries, witnessed_through: entry, withheld } = verdict;
  const facts = chain.campaign ? [["campaign", chain.campaign.name]] : [];
  facts.push([chain.whole ? "entries" : "sound", entries]);
  if (withheld) facts.push(["withheld", withheld]);
  if (verdict.head) facts.push(["head", verdict.head]);
  // A file that stops short is no sign of tampering, unless a checkpoint contradicts what is there.
  const faults = verdict.faults.map((fault) => ({ ...fault, key: (fault.key === "damaged_entry" && chosen.mishap) || fault.key }));
  const reasons = faults.map((fault) => say(fault.key, { entry: fault.entry, entries }));
  if (faults.length) {
    const state = { unfinished: "incomplete", reformatted: "unusable" }[chosen.mishap];
    tell(faults.length === 1 && state ? state : "failed", reasons, facts);
  } else if (!entry) {
    tell("unwitnessed", [say("sound"), say("no_witness")], facts);
  } else {
    const rest = entry < entries ? [say("some_unwitnessed", { count: entries - entry })] : [];
    tell("verified", [say("sound"), say("witnessed", { entry }), ...rest], facts);
  }
}

function show() {
  byId("chosen").textContent = chosen ? chosen.name : say("choose");
  warnOfSecrets(chosen?.chain?.whole === false);
  try {
    if (chosen?.trouble) throw chosen.trouble;
    const checkpoints = checkpointsIn(byId("checkpoint").value);
    if (!chosen) tell("waiting");
    else if (!chosen.chain) tell("checking", [say("checked", { count: chosen.checked })]);
    else tellVerdict(chosen.chain, judge(chosen.chain, checkpoints));
  } catch (trouble) {
    if (!(trouble instanceof Unusable)) throw trouble;
    tell("unusable", [say(trouble.key, trouble.fields)]);
  }
}

async function take(file) {
  if (!file) return;
  // Each file has its own record, so a slow one can never lend its verdict to the next.
  const record = (chosen = { name: file.name, checked: 0 });
  show();
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    refuseWrapped(bytes);
    record.secrets = holdsSecrets(bytes);
    const chain = await readChain(bytes, (count) => {
      record.checked = count;
      show();
      return new Promise((resume) => setTimeout(resume));
    });
    Object.assign(record, { chain, mishap: chain.whole ? null : mishapOf(bytes, chain) });
  } catch (trouble) {
    record.trouble = trouble instanceof Unusable ? trouble : new Unusable("unreadable");
  }
  show();
  byId("verdict").scrollIntoView({ block: "nearest" });
}

function speak(language) {
  document.documentElement.lang = lang = language;
  document.title = say("title");
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-pressed", button.lang === lang);
  }
  show();
}

for (const button of document.querySelectorAll("nav button")) {
  button.addEventListener("click", () => speak(button.lang));
}
byId("checkpoint").addEventListener("input", show);
// Emptied first, so that a newer export with the same name counts as a change.
byId("export").addEventListener("click", (event) => { event.target.value = ""; });
byId("export").addEventListener("change", (event) => take(event.target.files[0]));
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("over", name === "dragover");
    if (name === "drop") take(event.dataTransfer.files[0]);
  });
}
speak(lang);
document.querySelector("main").hidden = false;
