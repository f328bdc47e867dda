// Draws the kernel's state and reports what was pressed. It decides nothing about the game.

const FOUR_COLOURS = "hokm-tutor:four-colours";
const PATIENCE_MS = 15000;
const DOUBLE_TAP_MS = 350;
const CALM_PAUSE_MS = 40;
const NARROW_PX = 460;
const ARROW_ROWS = ".hk-hand, .hk-tiles, .hk-picker, .hk-stops"; // in which the arrow keys move the focus

function prefersFourColours() {
  try {
    return localStorage.getItem(FOUR_COLOURS) === "on";
  } catch {
    return false;
  }
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

function render({ model, el }) {
  const kit = model.get("kit");
  const local = { picked: new Set(), fourColours: prefersFourColours(), lastTrick: false, fullScreen: false };
  const root = el.appendChild(document.createElement("div"));
  const listening = new AbortController();
  const on = (target, type, listener, capture) => target.addEventListener(type, listener, { signal: listening.signal, capture });
  const queued = []; // keys that were pressed before the kernel had answered the last one
  let state, pause, patience, sent, opening, byKeys, lastClick = { time: -Infinity };

  function draw() {
    const page = { ...kit, state, local };
    const focused = root.contains(document.activeElement) && document.activeElement;
    update(root, h("div.table",
      { dir: kit.dir, lang: kit.lang, tabindex: "-1", role: "region", "aria-label": state.title ?? kit.words.table,
        "aria-busy": String(sent || state.pause != null), "data-serial": state.serial,
        "data-four-colours": local.fourColours, "data-projector": state.large, "data-lm-suppress-shortcuts": "true" },
      h("span.art", { svg: `<svg width="0" height="0" aria-hidden="true">${kit.defs}</svg>` }),
      (state.title || state.stops.length > 0) && h("div.heading", {}, state.title && h("b", {}, sentence(state.title)), stops(page)),
      state.felt
        ? [h("div.layout", {}, felt(page), h("div.side", {}, panel(page), countingPanel(page), tools(page))), settingsForm(page)]
        : h("div.layout", { "data-wide": !state.chart }, settingsForm(page), chart(page), panel(page)),
      pasteBox(page)));
    if (focused && (focused === root || focused.disabled || !root.contains(focused))) moveFocus(focused.dataset.setting);
  }

  // The keyboard follows the game: to the way on, else to the cards, else it waits on the table itself.
  function moveFocus(setting) {
    const places = [`[data-setting="${setting}"]`, "[data-action][data-main]:enabled", "a[data-main]", "[data-card][tabindex='0']", "[data-option]"];
    if (state.pause == null) places.push(".hk-form input"); // between cards, it would raise a phone's keyboard
    const next = places.map((place) => root.querySelector(place)).find(Boolean);
    (next ?? root).focus({ preventScroll: true });
  }

  // What was opened from the form below comes into view, and has the keyboard unless it was refused.
  function backToFelt() {
    root.querySelector(".hk-layout").scrollIntoView({ block: "nearest" });
    if (!state.notes.some(({ tone }) => tone === "wrong")) root.focus({ preventScroll: true });
  }

  function receive() {
    const before = state;
    // A browser's Python leaves out what is None, so test its values with `== null`.
    state = model.get("state");
    clearTimeout(pause);
    clearTimeout(patience);
    sent = false;
    Object.assign(local, { lastTrick: false, trouble: null, copied: false });
    if (before?.question !== state.question) local.picked.clear();
    draw();
    if (opening && state.felt) backToFelt();
    opening = false;
    if (queued.length) send("press", queued.shift());
    const calm = !state.paced && matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (state.pause != null) pause = setTimeout(() => send("step"), calm ? Math.min(state.pause, CALM_PAUSE_MS) : state.pause);
  }

  // The serial makes the kernel drop a report about a state that has passed, such as a second view's.
  function send(kind, value, buffers) {
    try {
      model.send({ serial: state.serial, kind, value }, undefined, buffers);
    } catch {} // a page that is being left has let go of its kernel; any other says so when its patience ends
    if (kind !== "step") sent = true;
    root.setAttribute("aria-busy", (root.hkAttributes["aria-busy"] = "true"));
    clearTimeout(patience);
    patience = setTimeout(() => trouble(kit.words.no_answer), PATIENCE_MS);
  }

  function trouble(text) {
    local.trouble = text;
    draw();
  }

  async function open(file, kind = "open") {
    if (file.size > (state.upload ?? kit).most_bytes) return trouble((state.upload ?? kit.words).too_large);
    send(kind, null, [await file.arrayBuffer()]);
    opening = true;
  }

  const TOOLS = {
    last_trick: () => (local.lastTrick = !local.lastTrick),
    counting: () => send("counting"),
    save: () => ((local.saving = true), send("save")),
    confirm: () => send("choose", [...local.picked]),
    open_text: () => open(new Blob([root.querySelector("textarea").value])),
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
    draw();
  });

  on(root, "change", ({ target }) => {
    if (target.dataset.setting) {
      send("press", `set:${target.dataset.setting}:${target.value}`);
      opening = state.large && !byKeys; // each arrow key on the way to an option is a change too
    }
    if (target.files?.length) open(target.files[0]).then(() => (target.value = ""));
  });

  on(root, "pointerdown", () => (byKeys = false));
  on(root, "keydown", (event) => {
    byKeys = true;
    if (event.repeat && ["Enter", " "].includes(event.key) && event.target.matches("button")) event.preventDefault();
    if (event.key === "Enter" && event.target.matches(".hk-form input")) TOOLS.open_entry();
    const group = event.target.closest(ARROW_ROWS);
    const buttons = [...(group?.querySelectorAll("button:enabled") ?? [])];
    const at = buttons.indexOf(event.target);
    if (at < 0) return;
    const right = getComputedStyle(event.target.parentNode).direction === "rtl" ? -1 : 1;
    const to = { ArrowRight: at + right, ArrowLeft: at - right, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = buttons.at(to % buttons.length);
    next.focus();
    local.at = next.dataset.card;
    draw();
  });

  // A clicker sends its keys to wherever the focus is, so they count anywhere but in a text box or another widget.
  // They are caught on the way down, before JupyterLab takes them for its shortcuts.
  on(window, "keydown", (event) => {
    const { target, code } = event;
    const name = state.keys[code];
    if (!name || !root.offsetWidth || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const here = root.contains(target) || (target.closest(".hokm-no-code") ?? target).contains(root);
    const taken = target.matches("input, textarea") ? !code.startsWith("Page") : code.startsWith("Arrow") && target.closest(`select, ${ARROW_ROWS}`);
    if (!here || taken) return;
    event.preventDefault();
    event.stopPropagation();
    if (TOOLS[name]) TOOLS[name]();
    else if (!sent) send("press", name);
    else if (!event.repeat) queued.push(name);
  }, true);

  on(window, FOUR_COLOURS, ({ detail }) => ((local.fourColours = detail), draw()));
  on(root, "fullscreenchange", () => ((local.fullScreen = document.fullscreenElement === root), draw()));
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    const narrow = contentRect.width < NARROW_PX;
    if (narrow !== local.narrow) requestAnimationFrame(() => ((local.narrow = narrow), draw()));
  });
  resizing.observe(root);

  model.on("change:state", receive);
  model.on("msg:custom", (file) => {
    if (local.saving) download(file);
    local.saving = false;
  });
  receive();
  return () => {
    [pause, patience].forEach(clearTimeout);
    listening.abort();
    resizing.disconnect();
  };
}

export default { render };
