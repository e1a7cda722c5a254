// The replay. It only shows what the ledger worked out: no rule and no sentence lives here.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const { first, frames, rules } = JSON.parse(byId("frames").textContent);
  const last = first + frames.length - 1;
  const [replay, slider] = [byId("replay"), byId("slider")];
  const docked = matchMedia("(max-width: 62rem)");
  const STEP_MS = 1400;
  const RESULTS_AT_ONCE = 30;

  // Frames hold changes. For each character and ship: the entries that changed the card, and the card after each.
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

  const has = (entry) => entry >= first && entry <= last;
  const linkTo = (entry, text, className) => Object.assign(element("a", text, className), { href: `#entry-${entry}` });

  function line([text, tone]) {
    const made = element("p", "", tone);
    const linked = (part) => /^#\d+$/.test(part) && has(Number(part.slice(1)));
    made.append(...text.split(/(#\d+)/).map((part) => (linked(part) ? linkTo(part.slice(1), part, "entry") : part)));
    return made;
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
    for (const bar of node.querySelectorAll(".gauge i i")) {
      const { field } = bar.closest(".gauge").querySelector("b").dataset;
      const most = field === "stress" ? topStress : card[`max_${field}`];
      bar.style.width = `${most ? Math.min(100, (100 * card[field]) / most) : 0}%`;
    }
  }

  function drawSheets(entry, changes) {
    // A card that stays is never taken out and put back, which would cost it the focus.
    let place = byId("sheets").firstElementChild;
    for (const [id, past] of histories) {
      const card = past.cards[latest(past.entries, entry)];
      if (place && place === past.node) place = place.nextElementSibling;
      if (!card) {
        past.node?.remove();
        continue;
      }
      past.node ??= byId(card.template ?? "card").content.firstElementChild.cloneNode(true);
      drawCard(past.node, card, changes[id] ?? {});
      if (!past.node.isConnected) byId("sheets").insertBefore(past.node, place);
    }
  }

  const moments = new Map();
  for (const moment of document.querySelectorAll(".moment[data-entries]")) {
    for (const entry of moment.dataset.entries.split(" ").map(Number)) {
      if (!moments.has(entry)) moments.set(entry, moment);
    }
  }
  const told = [...moments.keys()].sort((one, other) => one - other);
  const charts = [...document.querySelectorAll(".chart")];
  const ends = (chart) => [Number(chart.dataset.left), Number(chart.dataset.right)];
  let current;

  function show(wanted, follow = false) {
    const entry = Math.min(last, Math.max(first, wanted));
    const [lines, applied, changes] = frames[entry - first];
    const share = (entry - first) / Math.max(1, last - first);
    const focused = document.activeElement;
    slider.value = entry;
    slider.style.setProperty("--share", `${100 * share}%`);
    byId("position").textContent = `#${entry}`;
    byId("lines").replaceChildren(...lines.map(line));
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
    if (follow) bringIntoSight(moments.get(told[latest(told, entry)]));
    // What had the focus may have gone with the entry that it belonged to.
    if (focused !== document.body && !focused.getClientRects().length) byId("ruling").focus({ preventScroll: true });
  }

  // Into the part of the window that the drawer leaves free, if it is not there already.
  function bringIntoSight(node) {
    if (!node) return;
    const free = docked.matches ? replay.getBoundingClientRect().top : innerHeight;
    const { top, bottom, height } = node.getBoundingClientRect();
    if (top < 0 || bottom > free) scrollBy(0, top - Math.max(0, (free - height) / 2));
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
  function reading() {
    const box = document.querySelector(".charts")?.getBoundingClientRect();
    return !box || box.bottom < 0 || box.top > innerHeight;
  }
  const step = (by) => go(slider.valueAsNumber + by, reading());
  const pressed = (id, state) => byId(id).getAttribute(state) === "true";
  slider.addEventListener("input", () => step(0));
  byId("previous").addEventListener("click", () => step(-1));
  byId("next").addEventListener("click", () => step(1));
  byId("play").addEventListener("click", () => play(!pressed("play", "aria-pressed")));
  byId("drawer").addEventListener("click", () => openDrawer(!pressed("drawer", "aria-expanded")));

  // With `tapped`, the reader stays where they are; without, the story goes to the entry.
  function explain(entry, tapped) {
    openDrawer(true);
    go(entry, !tapped);
    bringIntoSight(tapped);
    byId("screen").scrollTop = docked.matches ? byId("found").offsetHeight : 0;
  }

  function followAddress(hash, tapped) {
    const entry = Number(/^#entry-(\d+)$/.exec(hash)?.[1]);
    const chapter = byId(hash.slice(1));
    if (has(entry)) explain(entry, tapped);
    else if (chapter) openDrawer(false);
    if (chapter?.dataset.first) go(Number(chapter.dataset.first));
    return has(entry);
  }

  addEventListener("hashchange", () => followAddress(location.hash));
  document.addEventListener("click", (event) => {
    const [link, moment, mark, chart] = ["a", "[data-entries]", "[data-entry]", ".chart"].map((it) => event.target.closest(it));
    if (link) {
      const hash = link.getAttribute("href");
      if (!hash.startsWith("#") || event.ctrlKey || event.metaKey) return;
      if (!followAddress(hash, link.closest("main .moment, main li, main p"))) return;
      // The address names the entry, to be shared, without a step in the browser's history for each.
      event.preventDefault();
      history.replaceState(null, "", hash);
    } else if (mark) {
      explain(Number(mark.dataset.entry), chart);
    } else if (chart) {
      const [box, [left, right]] = [chart.getBoundingClientRect(), ends(chart)];
      const x = ((event.clientX - box.left) / box.width) * chart.viewBox.baseVal.width;
      explain(Math.round(first + ((x - left) / (right - left)) * (last - first)), chart);
    } else if (moment && getSelection().isCollapsed) {
      explain(parseInt(moment.dataset.entries), moment);
    }
  });

  // ---- search, through every entry, told in the story or not

  const comparable = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  let texts, found = [];

  // A number matches only itself, so that 7 finds a roll of 07 and not one of 77, and Bo does not find Body.
  function matcher(word) {
    if (/^[a-z]{1,2}$/.test(word)) return (text) => text.split(/\W+/).includes(word);
    // Nor does Ana find "granada".
    if (/^[a-z]+$/.test(word)) return (text) => new RegExp(`\\b${word}`).test(text);
    if (!/^\d+$/.test(word)) return (text) => text.includes(word);
    const whole = new RegExp(`(^|[^\\d#])0*${Number(word)}(?!\\d)`);
    return (text) => whole.test(text);
  }

  function result(entry, text) {
    const link = linkTo(entry, "");
    link.append(element("b", `#${entry}`), element("span", text));
    const item = element("li", "");
    item.append(link);
    return item;
  }

  function showMore() {
    const added = found.splice(0, RESULTS_AT_ONCE).map(([entry, text]) => result(entry, text()));
    const focused = document.activeElement === byId("more");
    byId("results").append(...added);
    byId("more").hidden = !found.length;
    if (focused) added[0].firstChild.focus();
  }

  function search() {
    const words = comparable(byId("search").value).split(/\s+/).filter(Boolean);
    const wanted = words.map(matcher);
    texts ??= frames.map(([lines]) => comparable(lines.map(([text]) => text).join("\n")));
    const fitting = ([text]) => wanted.filter((fits) => fits(comparable(text))).length;
    const best = (lines) => lines.reduce((one, other) => (fitting(other) > fitting(one) ? other : one))[0];
    found = [];
    // The latest first, since a dispute is seldom old.
    for (let index = texts.length - 1; words.length && index >= 0; index--) {
      if (wanted.every((fits) => fits(texts[index]))) found.push([first + index, () => best(frames[index][0])]);
    }
    byId("count").textContent = `${replay.dataset.found} ${found.length}`;
    const number = Number(/^#? ?(\d+)$/.exec(words.join(" "))?.[1]);
    byId("count").hidden = has(number) && !found.length;
    if (has(number)) found.unshift([number, () => replay.dataset.goTo]);
    byId("found").hidden = !words.length;
    byId("results").replaceChildren();
    showMore();
    if (words.length) openDrawer(true);
    byId("screen").scrollTop = 0;
  }

  byId("search").addEventListener("input", search);
  byId("more").addEventListener("click", showMore);
  byId("search").addEventListener("keydown", (event) => {
    if (event.key === "Enter") byId("results").querySelector("a")?.click();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") openDrawer(false);
    if (event.key === "/" && event.target !== byId("search") && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      byId("search").focus();
    }
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.target.matches("input") || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    step(by);
  });

  replay.hidden = false;
  document.body.classList.add("replaying");
  show(last);
  followAddress(location.hash);
})();
