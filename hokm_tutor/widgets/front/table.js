// Draws the kernel's state and reports what was pressed. It decides nothing about the game.

import { h, update } from "./dom.js";
import { download } from "./download.js";
import { felt } from "./felt.js";
import { focusIn, focusTheGame, hasKeys, keepInView, showTheGameOnTab } from "./focus.js";
import { workWhileIdle } from "./idle.js";
import { copyInvite } from "./invite.js";
import { neighbour, sceneKey } from "./keys.js";
import { asksForALine, chart, countingPanel, panel, pasteBox, settingsForm, stops, tools } from "./panel.js";
import { sentence } from "./pieces.js";
import { watchSettings } from "./settings.js";
import { tricksAndFindings } from "./tricks.js";

const FOUR_COLOURS = "hokm-tutor:four-colours";
const PATIENCE_MS = 15000;
const DOUBLE_TAP_MS = 350;
const CALM_PAUSE_MS = 40;
const PART_BYTES = 1e6; // a server closes the connection on a message of 10 MB
const NARROW_PX = 460;
const REFUSAL = ".hk-note[data-tone=wrong]";

function prefersFourColours() {
  try {
    return localStorage.getItem(FOUR_COLOURS) === "on";
  } catch {
    return false;
  }
}

// The menu, and whoever serves the page, follow a change of learner or class. The kernel has escaped every name.
function followTab(root, { owner, badges }) {
  for (const place of (root.closest(".jp-Notebook") ?? document).querySelectorAll(".hokm-badges")) place.innerHTML = badges;
  root.dispatchEvent(new CustomEvent("hokm-tutor:owner", { detail: owner, bubbles: true }));
}

function render({ model, el }) {
  const kit = model.get("kit");
  const local = { picked: new Set(), fourColours: prefersFourColours(), lastTrick: false, fullScreen: false };
  const root = el.appendChild(document.createElement("div"));
  const listening = new AbortController();
  const on = (target, type, listener, capture) => target.addEventListener(type, listener, { signal: listening.signal, capture });
  const queued = []; // keys, settings and texts that came before the kernel had answered the last one
  let state, pause, patience, opening, sent = false, lastClick = { time: -Infinity };
  let following = false; // the window follows the game from a move on, until the learner scrolls away

  const view = keepInView(root);
  const idle = workWhileIdle({
    root,
    on,
    ask: () => model.send({ kind: "idle" }),
    isAtRest: () => state.idle && state.pause == null && !sent,
  });
  const settings = watchSettings({
    root,
    on,
    choose: (select) => sendInTurn("change", [select.dataset.setting, Number(select.value)]),
    done() {
      if (!hasKeys(state)) return;
      focusTheGame(root, state);
      view.show();
    },
    isBusy: () => sent || queued.length > 0,
  });

  function draw() {
    const page = { ...kit, state, local };
    const focused = focusIn(root);
    update(root, h("div.table",
      { dir: kit.dir, lang: kit.lang, tabindex: "-1", role: "region", "aria-label": state.title ?? kit.words.table,
        "aria-busy": String(sent || state.pause != null), "data-serial": state.serial,
        "data-four-colours": local.fourColours, "data-projector": state.large },
      h("span.art", { svg: `<svg width="0" height="0" aria-hidden="true">${kit.defs}</svg>` }),
      (state.title || state.stops.length > 0) && h("div.heading", {}, state.title && h("b", {}, sentence(state.title)), stops(page)),
      state.felt
        ? [h("div.layout", {}, felt(page), h("div.side", {}, panel(page), countingPanel(page), tools(page))), settingsForm(page), tricksAndFindings(page)]
        : h("div.layout", { "data-wide": !state.chart }, !asksForALine(state) && settingsForm(page), chart(page), panel(page)),
      pasteBox(page)));
    settings.showChosen();
    if (focused && (focused === root || focused.disabled || !root.contains(focused))) focusTheGame(root, state);
  }

  function change(fields) {
    Object.assign(local, fields);
    draw();
  }

  function receive() {
    const before = state;
    following &&= sent || !view.wasScrolled();
    // A browser's Python leaves out what is None, so test its values with `== null`.
    state = model.get("state");
    clearTimeout(pause);
    clearTimeout(patience);
    sent = false;
    Object.assign(local, { lastTrick: false, trouble: null, copied: false });
    if (before?.question !== state.question) local.picked.clear();
    draw();
    if (before && state.tab) followTab(root, state.tab);
    if (opening && state.felt && !state.refused) focusTheGame(root, state);
    if (following) view.show(state.refused && !settings.isBrowsing() ? REFUSAL : null);
    opening = false;
    if (queued.length) send(...queued.shift());
    idle.stir();
    const calm = !state.paced && matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (state.pause != null) pause = setTimeout(() => send("step"), calm ? Math.min(state.pause, CALM_PAUSE_MS) : state.pause);
  }

  // The serial makes the kernel drop a report about a state that has passed, such as a second view's.
  function send(kind, value, buffers) {
    try {
      model.send({ serial: state.serial, kind, value }, undefined, buffers);
    } catch {} // a page that is being left has let go of its kernel; any other says so when its patience ends
    if (kind !== "step") {
      sent = true;
      opening = kind === "open" || kind === "submit";
      following = opening || ["press", "change", "choose"].includes(kind);
    }
    root.setAttribute("aria-busy", (root.hkAttributes["aria-busy"] = "true"));
    clearTimeout(patience);
    patience = setTimeout(() => change({ trouble: kit.words.no_answer }), PATIENCE_MS);
  }

  function sendInTurn(...report) {
    if (sent) queued.push(report);
    else send(...report);
  }

  async function open(file, kind = "open") {
    if (file.size > (state.upload ?? kit).most_bytes) {
      change({ trouble: (state.upload ?? kit.words).too_large });
      return view.show(REFUSAL);
    }
    const content = await file.arrayBuffer();
    let place = 0;
    for (; content.byteLength - place > PART_BYTES; place += PART_BYTES) {
      model.send({ kind: "part", value: place }, undefined, [content.slice(place, place + PART_BYTES)]);
    }
    sendInTurn(kind, place, [content.slice(place)]);
  }

  const TOOLS = {
    last_trick: () => (local.lastTrick = !local.lastTrick),
    counting: () => send("counting"),
    guessing: () => send("guessing"),
    save() {
      local.saving = true;
      send("save");
    },
    confirm: () => send("choose", [...local.picked]),
    open_text: () => open(new Blob([root.querySelector(".hk-paste textarea").value])),
    open_entry: () => open(new Blob([root.querySelector(".hk-form input").value]), "submit"),
    copy: () => (local.copied = copyInvite(root)),
    open_file: () => root.querySelector("input[type=file]").click(),
    full_screen: () => (local.fullScreen ? document.exitFullscreen() : root.requestFullscreen()),
    four_colours() {
      window.dispatchEvent(new CustomEvent(FOUR_COLOURS, { detail: !local.fourColours }));
      try {
        localStorage.setItem(FOUR_COLOURS, local.fourColours ? "on" : "off");
      } catch {} // a browser that stores nothing keeps the choice for this page only
    },
  };

  // The second half of a double click would land on whatever slid under the pointer. Only the same button may repeat.
  function isEcho(event, name) {
    const near = Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < 20;
    const tapped = event.pointerType === "touch" && near && event.timeStamp - lastClick.time < DOUBLE_TAP_MS;
    const echo = (event.detail > 1 || tapped) && !(name && name === lastClick.name);
    if (!echo) lastClick = { time: event.timeStamp, x: event.clientX, y: event.clientY, name };
    return echo;
  }

  on(root, "click", (event) => {
    const button = event.target.closest("button");
    const { card, option, action, tool } = button?.dataset ?? {};
    if (!(button || event.target.closest(".hk-felt")) || isEcho(event, action ?? tool)) return;
    if (tool) TOOLS[tool]();
    else if (card && state.ask?.kind === "cards") local.picked.delete(card) || local.picked.add(card);
    else if (card) send("choose", card);
    else if (option) send("choose", state.ask.options.find(({ value }) => String(value) === option).value);
    else if (action) send("press", action);
    else if (local.lastTrick) local.lastTrick = false;
    else if (state.held && state.actions.some(({ name }) => name === "next_trick")) send("press", "next_trick");
    if (card) local.at = card;
    const picking = state.ask?.kind === "cards" && event.detail === 0; // by keyboard, with more cards to come
    if ((card || option) && hasKeys(state) && !picking) focusTheGame(root, state);
    draw();
  });

  on(root, "change", ({ target }) => {
    if (target.files?.length) open(target.files[0]).then(() => (target.value = ""));
  });

  on(root, "keydown", (event) => {
    if (event.repeat && ["Enter", " "].includes(event.key) && event.target.matches("button")) event.preventDefault();
    if (event.key === "Enter" && event.target.matches(".hk-form input")) TOOLS.open_entry();
    const next = neighbour(event);
    if (!next) return;
    event.preventDefault();
    next.focus();
    change({ at: next.dataset.card });
  });

  // Caught on the way down, before JupyterLab takes them for its shortcuts.
  on(window, "keydown", (event) => {
    const name = sceneKey(event, root, state.keys);
    if (!name) return;
    event.preventDefault();
    event.stopPropagation();
    focusTheGame(root, state); // which also sends a setting that the keys had reached
    if (TOOLS[name]) TOOLS[name]();
    else if (!(sent && event.repeat)) sendInTurn("press", name);
  }, true);
  showTheGameOnTab({ root, on });
  // A notebook's shortcuts would take a select's arrows, and add a cell at B. The mark counts only on what has the focus.
  on(root, "focusin", ({ target }) => target.setAttribute("data-lm-suppress-shortcuts", "true"));

  on(window, FOUR_COLOURS, ({ detail }) => change({ fourColours: detail }));
  on(root, "fullscreenchange", () => change({ fullScreen: document.fullscreenElement === root }));
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    const narrow = contentRect.width < NARROW_PX;
    if (narrow !== local.narrow) requestAnimationFrame(() => change({ narrow }));
  });
  resizing.observe(root);

  model.on("change:state", receive);
  model.on("msg:custom", (message, buffers) => {
    if ("idle" in message) return idle.answered(message);
    if (local.saving) download(message.name, buffers);
    local.saving = false;
  });
  receive();
  return () => {
    [pause, patience].forEach(clearTimeout);
    listening.abort();
    resizing.disconnect();
    view.stop();
    idle.stop();
  };
}

export default { render };
