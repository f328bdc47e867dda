// The arrow keys within a row of cards or buttons, and the keys that a scene names, such as a clicker's.

const ARROW_ROWS = ".hk-hand, .hk-tiles, .hk-picker, .hk-stops";
// The nearest of these round the focus has the keys. In JupyterLab a cell of code has its own, unless it is a menu.
const KEY_OWNERS = ".hk-table, .jp-CodeCell:not(:has(nav)), .jp-NotebookPanel, main";

// The button that a key moves the focus to, if any.
export function neighbour({ target, key }) {
  const buttons = [...(target.closest(ARROW_ROWS)?.querySelectorAll("button:enabled") ?? [])];
  const at = buttons.indexOf(target);
  if (at < 0) return null;
  const right = getComputedStyle(target.parentNode).direction === "rtl" ? -1 : 1;
  const to = { ArrowRight: at + right, ArrowLeft: at - right, Home: 0, End: -1 }[key];
  return to === undefined ? null : buttons.at(to % buttons.length);
}

function isNeededWhereItFell({ target, key }, root) {
  const arrow = key.startsWith("Arrow");
  if (target.isContentEditable || target.matches("input, textarea")) {
    return !root.contains(target) || (arrow ? target.value !== "" : !/^(Page|F\d)/.test(key));
  }
  return arrow && target.closest(ARROW_ROWS) !== null;
}

// A clicker sends its keys to wherever the focus was left, so they count anywhere on the table's page that can spare them.
export function sceneKey(event, root, keys) {
  const { target, code, key } = event;
  const name = keys[code] ?? keys[key];
  if (!name || !root.offsetWidth || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return null;
  return (target.closest(KEY_OWNERS) ?? target).contains(root) && !isNeededWhereItFell(event, root) ? name : null;
}
