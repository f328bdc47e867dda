// Under the felt: the tricks of a round to step through, and what a review found.

import { h } from "./dom.js";
import { chart, note } from "./panel.js";

function trickRow({ name, label, spoken, current, number, ours, cards, marks }) {
  const card = ({ label, suit, own, wins }) =>
    h("span.named", { key: label, "data-suit": suit, "data-own": own, "data-wins": wins }, label);
  return h("li", { key: name },
    h("button.row", { type: "button", "data-action": name, "aria-label": spoken, "aria-current": current && "step" },
      number ? [h("span.row-number", { "data-ours": ours }, number), h("span.row-cards", { dir: "ltr" }, cards.map(card))] : label,
      marks.map(({ text, tone }, key) => h("span.row-mark", { key, "data-tone": tone }, text))));
}

export function tricksAndFindings(page) {
  const { state, words } = page;
  return (state.trick_list.length > 0 || state.findings.length > 0) && h("div.below", {},
    state.findings.length > 0 && h("div.findings", {}, state.findings.map(note), chart(page)),
    h("div.listed", {},
      h("ol.rows", { "aria-label": words.tricks }, state.trick_list.map(trickRow)),
      h("small.odds", {}, words.about_tricks)));
}
