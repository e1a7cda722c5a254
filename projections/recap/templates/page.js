// The replay. It only shows what the ledger worked out: no rule and no sentence lives here.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const { first, frames, rules } = JSON.parse(byId("frames").textContent);
  const last = first + frames.length - 1;
  const [replay, slider] = [byId("replay"), byId("slider")];
  const docked = matchMedia("(max-width: 62rem)");
  const STEP_MS = 1400;

  // Frames hold changes. For each character: the entries that changed the card, and the card after each.
  const histories = new Map();
  let topStress = 10;
  frames.forEach(([, , changes], index) => {
    for (const [id, change] of Object.entries(changes)) {
      if (!histories.has(id)) histories.set(id, { entries: [], cards: [] });
      const { entries, cards } = histories.get(id);
      entries.push(first + index);
      cards.push(change && { ...cards[cards.length - 1], ...change });
      topStress = Math.max(topStress, change?.stress ?? 0);
    }
  });

  // The index of the last of the sorted numbers that is at most `wanted`, or -1.
  function latest(numbers, wanted) {
    let [low, high] = [0, numbers.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (numbers[middle] <= wanted) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  function element(tag, text, className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  function drawCard(node, card, change) {
    node.className = `card ${card.state}`;
    for (const slot of node.querySelectorAll("[data-field]")) {
      const value = card[slot.dataset.field];
      if (Array.isArray(value)) slot.replaceChildren(...value.map((item) => element("li", item)));
      else slot.textContent = value ?? "";
      slot.classList.toggle("changed", slot.dataset.field in change && !("about" in change));
    }
    for (const part of node.querySelectorAll("[data-needs]")) {
      const value = card[part.dataset.needs];
      part.hidden = value === null || (value === 0 && "unlessZero" in part.dataset);
    }
    for (const [field, most] of [["stress", topStress], ["health", card.max_health], ["wounds", card.max_wounds]]) {
      node.querySelector(`.${field} i i`).style.width = `${most ? Math.min(100, (100 * card[field]) / most) : 0}%`;
    }
  }

  function drawSheets(entry, changes) {
    const shown = [];
    for (const [id, history] of histories) {
      const card = history.cards[latest(history.entries, entry)];
      if (!card) continue;
      history.node ??= byId("card").content.firstElementChild.cloneNode(true);
      drawCard(history.node, card, changes[id] ?? {});
      shown.push(history.node);
    }
    byId("sheets").replaceChildren(...shown);
  }

  const moments = new Map();
  for (const moment of document.querySelectorAll(".moment[data-entry]")) {
    const entry = Number(moment.dataset.entry);
    if (!moments.has(entry)) moments.set(entry, moment);
    const button = element("button", `#${entry}`, "number");
    button.type = "button";
    button.setAttribute("aria-label", replay.dataset.explain + entry);
    moment.querySelector(".number").replaceWith(button);
  }
  const told = [...moments.keys()].sort((one, other) => one - other);
  const charts = [...document.querySelectorAll(".chart")];
  const ends = (chart) => [Number(chart.dataset.left), Number(chart.dataset.right)];
  let current;

  function show(wanted, follow = false) {
    const entry = Math.min(last, Math.max(first, wanted));
    const [lines, applied, changes] = frames[entry - first];
    const share = (entry - first) / Math.max(1, last - first);
    slider.value = entry;
    slider.style.setProperty("--share", `${100 * share}%`);
    byId("position").textContent = `#${entry}`;
    byId("lines").replaceChildren(...lines.map(([text, tone]) => element("p", text, tone)));
    byId("rules").hidden = !applied.length;
    byId("rules").lastElementChild.replaceChildren(...applied.map((name) => element("p", rules[name])));
    drawSheets(entry, changes);
    for (const chart of charts) {
      const [left, right] = ends(chart);
      chart.querySelector(".cursor").setAttribute("transform", `translate(${left + share * (right - left)})`);
    }
    current?.classList.remove("current");
    current = moments.get(entry);
    current?.classList.add("current");
    if (follow) moments.get(told[latest(told, entry)])?.scrollIntoView({ block: docked.matches ? "start" : "center" });
  }

  let timer;
  function play(playing) {
    clearInterval(timer);
    byId("play").setAttribute("aria-pressed", playing);
    if (!playing) return;
    if (slider.valueAsNumber === last) show(first, true);
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1, true);
      if (slider.valueAsNumber === last) play(false);
    }, STEP_MS);
  }

  function go(entry, follow) {
    play(false);
    show(entry, follow);
  }

  function openDrawer(open) {
    byId("drawer").setAttribute("aria-expanded", open);
    replay.classList.toggle("open", open);
  }

  // While the charts are in sight the reader is watching their cursor, so the story does not scroll.
  const reading = () => !charts.length || charts[charts.length - 1].getBoundingClientRect().bottom < 0;
  const step = (by) => go(slider.valueAsNumber + by, reading());
  const pressed = (id, state) => byId(id).getAttribute(state) === "true";
  slider.addEventListener("input", () => step(0));
  byId("previous").addEventListener("click", () => step(-1));
  byId("next").addEventListener("click", () => step(1));
  byId("play").addEventListener("click", () => play(!pressed("play", "aria-pressed")));
  byId("drawer").addEventListener("click", () => openDrawer(!pressed("drawer", "aria-expanded")));

  document.querySelector("main").addEventListener("click", (event) => {
    const [named, chart] = [event.target.closest("[data-entry]"), event.target.closest(".chart")];
    const selecting = !getSelection().isCollapsed && !event.target.closest("button");
    if (event.target.closest("a") || selecting || !(named || chart)) return;
    if (named) {
      go(Number(named.dataset.entry));
    } else {
      const [box, [left, right]] = [chart.getBoundingClientRect(), ends(chart)];
      const x = ((event.clientX - box.left) / box.width) * chart.viewBox.baseVal.width;
      go(Math.round(first + ((x - left) / (right - left)) * (last - first)));
    }
    openDrawer(true);
    byId("screen").scrollTop = 0;
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") openDrawer(false);
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.target === slider || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    step(by);
  });

  replay.hidden = false;
  document.body.classList.add("replaying");
  show(last);
})();
