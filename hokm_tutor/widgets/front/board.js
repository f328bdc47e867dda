// Shows the host's board as the server words it, and reports what was pressed. The server has escaped every name.

import { update } from "./dom.js";
import { download } from "./download.js";

const SETTLE_MS = 600;

function described(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const attributes = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
  const key = [node.localName, node.className, node.dataset.key].join("/");
  return { name: node.localName, key, attributes, children: [...node.childNodes].map(described) };
}

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  const attributes = { ...model.get("kit"), class: "hokm-board", tabindex: "-1" };
  const settling = new WeakMap();
  let opener;

  function places() {
    return new Map([...root.querySelectorAll("[data-press]")].map((button) => {
      const { x, y } = button.getBoundingClientRect();
      return [button, `${button.dataset.press} ${Math.round(x)} ${Math.round(y)}`];
    }));
  }

  // A button that has just come under the pointer is not the one that was aimed at, so for a moment it takes no click.
  function letSettle(button) {
    clearTimeout(settling.get(button));
    button.style.pointerEvents = "none";
    settling.set(button, setTimeout(() => (button.style.pointerEvents = ""), SETTLE_MS));
  }

  function draw() {
    const before = places();
    const hadFocus = root.contains(document.activeElement);
    const { content } = Object.assign(document.createElement("template"), { innerHTML: model.get("html") });
    update(root, { attributes, children: [...content.childNodes].map(described) });
    const dialog = root.querySelector("dialog");
    if (dialog && !dialog.open) dialog.showModal();
    // Never to another pupil's button, which a second Enter would press.
    if (hadFocus && !root.contains(document.activeElement)) (opener?.isConnected ? opener : root).focus({ preventScroll: true });
    if (!dialog) opener = null;
    for (const [button, place] of places()) if (before.get(button) !== place) letSettle(button);
  }

  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const { press, save, enlarge } = button?.dataset ?? {};
    if (button?.ariaHasPopup) opener = button;
    if (press) model.send({ kind: "press", name: press });
    else if (save != null) model.send({ kind: "save" });
    else if (enlarge != null) button.closest("section").requestFullscreen();
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    model.send({ kind: "press", name: event.target.dataset.submit, line: event.target.elements[0].value });
  });
  root.addEventListener("cancel", (event) => {
    event.preventDefault();
    model.send({ kind: "press", name: "cancel" });
  }, true);
  model.on("change:html", draw);
  model.on("msg:custom", ({ name }, buffers) => download(name, buffers));
  draw();
}

export default { render };
