// What both the felt and the panel are made of: cards, suits, icons, and sentences that name cards.

import { h } from "./dom.js";

const SUIT_OF = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

export function sentence(text) {
  return text
    .split(/((?:10|[2-9JQKA])[♠♥♦♣])/)
    .map((part, at) => (at % 2 ? h("bdi.named", { dir: "ltr", "data-suit": SUIT_OF[part.at(-1)] }, part) : part));
}

export function suitMark(suit) {
  const svg = `<svg viewBox="0 0 100 100"><use href="#hk-${suit}"/></svg>`;
  return h("span.mark", { "data-suit": suit, "aria-hidden": "true", svg });
}

export function icon(path) {
  return h("span.icon", { "aria-hidden": "true", svg: `<svg viewBox="0 0 24 24"><path d="${path}"/></svg>` });
}

export function face(art, suit) {
  return h("span.face", { "data-suit": suit, svg: `<svg viewBox="0 0 100 140" aria-hidden="true">${art}</svg>` });
}

export function shownCard(card, attributes) {
  const about = { key: card.code, role: "img", "aria-label": card.name, "data-shown": card.code, "data-tone": card.tone };
  return h("span.card", { ...about, ...attributes }, face(card.art, card.code[1]));
}

export function voteBar({ votes }) {
  return votes && h("span.votes", { style: `--share:${votes.share}`, "data-none": !votes.share }, h("span.bar"), h("b", {}, votes.count));
}

export function cardButton(card, { enabled, picked, first, style }) {
  const about = { key: card.code, type: "button", "data-card": card.code, "aria-label": card.name, "aria-description": card.votes?.told, style };
  const state = { disabled: !enabled, tabindex: first ? "0" : "-1", "data-tone": card.tone, "data-dim": card.dim, "data-value": card.value };
  const pressed = picked ? { "aria-pressed": String(picked.has(card.code)) } : {};
  return h("button.card", { ...about, ...state, ...pressed }, face(card.art, card.code[1]), voteBar(card));
}

export function tile(card, attributes = { role: "img" }) {
  const about = { key: card.code, "aria-label": card.name, "data-suit": card.code[1], "data-tone": card.tone, "data-value": card.value, ...attributes };
  return h(about.role ? "span.tile" : "button.tile", about, card.code[0].replace("T", "10"), suitMark(card.code[1]), voteBar(card));
}

export function tileButton(card, first) {
  return tile(card, { type: "button", "data-card": card.code, "data-dealt": card.dealt, tabindex: card.code === first ? "0" : "-1" });
}
