// Describes the page as plain objects and brings the real one in line, so that cards keep their focus and motion.

function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const { key, svg, ...rest } = attributes ?? {};
  rest.class = [...classes.map((word) => `hk-${word}`), rest.class].filter(Boolean).join(" ") || null;
  const kept = children.flat(3).filter((child) => child || child === 0);
  return { name, key: `${tag}/${key ?? ""}`, svg, attributes: rest, children: kept };
}

function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const key = child.name ? child.key : undefined;
    const at = spare.findIndex((node) => node.hkKey === key);
    const node = at >= 0 ? spare.splice(at, 1)[0] : child.name ? document.createElement(child.name) : new Text();
    if (child.name) update(node, child);
    else if (node.data !== String(child)) node.data = child;
    return node;
  });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, at) => parent.childNodes[at] === node || parent.insertBefore(node, parent.childNodes[at]));
}

function update(node, { key, svg, attributes, children }) {
  node.hkKey = key;
  for (const name of Object.keys({ ...node.hkAttributes, ...attributes })) {
    const value = attributes[name];
    if (value === node.hkAttributes?.[name]) continue;
    if (value == null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.hkAttributes = attributes;
  // Only our own card art is ever markup. Every sentence goes in as text.
  if (svg === undefined) patch(node, children);
  else if (node.hkSvg !== svg) node.innerHTML = node.hkSvg = svg;
}

const SUIT_OF = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

function sentence(text) {
  return text
    .split(/((?:10|[2-9JQKA])[♠♥♦♣])/)
    .map((part, at) => (at % 2 ? h("bdi.named", { dir: "ltr", "data-suit": SUIT_OF[part.at(-1)] }, part) : part));
}

function suitMark(suit) {
  const svg = `<svg viewBox="0 0 100 100"><use href="#hk-${suit}"/></svg>`;
  return h("span.mark", { "data-suit": suit, "aria-hidden": "true", svg });
}

function icon(path) {
  return h("span.icon", { "aria-hidden": "true", svg: `<svg viewBox="0 0 24 24"><path d="${path}"/></svg>` });
}

function face(art, suit) {
  return h("span.face", { "data-suit": suit, svg: `<svg viewBox="0 0 100 140" aria-hidden="true">${art}</svg>` });
}

function shownCard(card, attributes) {
  const about = { key: card.code, role: "img", "aria-label": card.name, "data-shown": card.code, "data-tone": card.tone };
  return h("span.card", { ...about, ...attributes }, face(card.art, card.code[1]));
}

function cardButton(card, { enabled, picked, first, style }) {
  const about = { key: card.code, type: "button", "data-card": card.code, "aria-label": card.name, style };
  const state = { disabled: !enabled, tabindex: first ? "0" : "-1", "data-tone": card.tone, "data-dim": card.dim, "data-value": card.value };
  const pressed = picked ? { "aria-pressed": String(picked.has(card.code)) } : {};
  return h("button.card", { ...about, ...state, ...pressed }, face(card.art, card.code[1]));
}
