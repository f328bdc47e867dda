// Where the keyboard goes, and what is kept in the window, as the game moves on.

const FIELDS = ".hk-form, .hk-paste";
const WAY_ON = ["[data-action][data-main]:enabled", "a[data-main]", "[data-card][tabindex='0']", "[data-option]"];

export function focusIn(root) {
  return root.contains(document.activeElement) ? document.activeElement : null;
}

export function hasKeys(state) {
  return Object.keys(state.keys).length > 0;
}

// To the way on, else to the cards, else the table itself. A table with keys of its own keeps the focus, since cards
// and text boxes would take those keys for themselves. Only a panel with no felt is there to be typed in.
export function focusTheGame(root, state) {
  const places = hasKeys(state) ? [] : [...WAY_ON, ...(state.felt ? [] : [".hk-form input"])];
  const next = places.map((place) => root.querySelector(place)).find(Boolean);
  (next ?? root).focus({ preventScroll: true });
}

// Each part moves the page no further than it must, so where they do not all fit, the later ones win.
function bringIntoView(root, parts) {
  for (const part of parts) {
    const node = typeof part === "string" ? root.querySelector(part) : part;
    node?.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}

// The question, the cards and the verdict, and whatever field is in use. `last` must show, whatever else does.
function showTheGame(root, last) {
  if (root.closest("dialog:not([open])")) return; // the class's question has closed, and the page stays where it was
  const focused = focusIn(root);
  const fields = focused?.closest(FIELDS);
  const inTheGame = focused !== root && !fields && !focused?.closest(".hk-below"); // a button below is there to show the felt
  const game = [".hk-heading", ".hk-felt", WAY_ON[0], inTheGame ? focused : null, ".hk-invite", ".hk-picker", ".hk-talk"];
  const question = [".hk-hand[data-live]", ".hk-prompt"];
  // With no felt, the fields are the table, and stay where they are.
  const rest = fields && !root.querySelector(".hk-felt") ? [] : [...game, ...question, fields];
  bringIntoView(root, [...rest, fields && focused, last]);
}

// An observer is called after the next frame's layout and before its paint, so showing costs no layout of its own.
export function keepInView(root) {
  let last, shownAt; // `shownAt` is null until that frame
  const laidOut = new ResizeObserver(() => {
    laidOut.disconnect();
    showTheGame(root, last);
    shownAt = root.getBoundingClientRect().top;
  });
  return {
    show(part) {
      [last, shownAt] = [part, null];
      laidOut.observe(root);
    },
    wasScrolled: () => shownAt !== null && Math.abs(root.getBoundingClientRect().top - shownAt) >= 1,
    stop: () => laidOut.disconnect(),
  };
}

// The browser would put the focused card in the middle of the window, and the question above it.
export function showTheGameOnTab({ root, on }) {
  let tabbing = false;
  on(window, "keydown", ({ key }) => (tabbing = key === "Tab"), true);
  for (const type of ["keyup", "pointerdown"]) on(window, type, () => (tabbing = false), true);
  on(root, "focusin", ({ target }) => tabbing && showTheGame(root, target));
}
