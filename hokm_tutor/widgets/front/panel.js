// Beside the felt: what to do, the verdicts, the pickers and the buttons.

import { h } from "./dom.js";
import { inviteBox, outbox } from "./invite.js";
import { cardButton, icon, sentence, suitMark, tileButton, voteBar } from "./pieces.js";

const MOST_IN_A_SPREAD = 50;
const TONE_SIGNS = {
  right: "M4 13l5 5L20 6",
  wrong: "M6 6l12 12M18 6 6 18",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
};

function actionButton({ name, label, main, enabled, on, link }) {
  if (link) return h("a.button", { key: name, href: link, "data-link": name, "data-main": main }, label);
  const state = { "data-main": main, disabled: !enabled, "aria-pressed": on == null ? null : String(on) };
  return h("button.button", { key: name, type: "button", "data-action": name, ...state }, label);
}

function fileButtons({ state: { download, upload } }) {
  return [
    download && h("button.button", { key: "save", type: "button", "data-tool": "save", "data-main": !upload }, download),
    upload && h("button.button", { key: "open", type: "button", "data-tool": "open_file" }, upload.label),
    upload && h("input", { type: "file", hidden: true }),
  ];
}

export function stops({ state, words }) {
  return state.stops.length > 0 && h("div.stops", { role: "group", "aria-label": words.drills },
    state.stops.map((stop, at) => h("button.stop",
      { key: at, type: "button", "data-action": stop.name, "data-solved": stop.solved, "aria-label": stop.label,
        "aria-current": stop.current && "step" },
      stop.solved ? icon(TONE_SIGNS.right) : stop.number)));
}

export function note({ text, tone, action }) {
  return h("div.note", { key: text, "data-tone": tone },
    TONE_SIGNS[tone] && icon(TONE_SIGNS[tone]),
    h("div", {}, sentence(text), action && h("div.note-action", {}, actionButton(action))));
}

function picker({ state, words, local }) {
  const { ask } = state;
  if (!ask) return null;
  const picked = ask.kind === "cards" ? local.picked : null;
  const first = (ask.cards.find((card) => card.code === local.at) ?? ask.cards[0])?.code;
  return h("div.picker", { role: "group", "aria-label": words.choices, "data-kind": ask.kind },
    ask.cards.length > MOST_IN_A_SPREAD
      ? h("div.pack", { dir: "ltr" }, ask.cards.map((card) => tileButton(card, first)))
      : ask.cards.length > 0 &&
      h("div.spread", { dir: "ltr" }, ask.cards.map((card) => cardButton(card, { enabled: true, picked, first: card.code === first }))),
    ask.options.map((option) => h("button.button.option",
      { key: option.value, type: "button", "data-option": option.value, "data-tone": option.tone },
      option.suit && suitMark(option.suit), h("span.option-name", {}, option.label), voteBar(option))),
    picked && h("button.button", { type: "button", "data-tool": "confirm", "data-main": true }, words.confirm));
}

export function tools({ state, words, local }) {
  const tool = (name, on, enabled = true) =>
    h("button.tool", { key: name, type: "button", "data-tool": name, "aria-pressed": on == null ? null : String(on), disabled: !enabled }, words[name]);
  return h("div.tools", {},
    state.may_count && [tool("last_trick", local.lastTrick, !!state.last), tool("counting", !!state.counting)],
    state.counting?.may_guess && tool("guessing", !!state.counting.about_guess),
    tool("four_colours", local.fourColours),
    document.fullscreenEnabled && tool("full_screen", local.fullScreen),
    state.may_save && tool("save", null));
}

export function countingPanel({ state: { counting }, words }) {
  const rank = ({ label, place, tak }) => h("span.rank", { key: label, "data-where": place, "data-tak": tak }, label);
  const guess = (text) => h("small.guess", { key: text }, sentence(text));
  const row = (suit) => h("div.count-row", { key: suit.suit },
    h("div.ranks", { dir: "ltr", role: "img", "aria-label": suit.summary }, h("span.rank-suit", {}, suitMark(suit.suit)), suit.ranks.map(rank)),
    suit.odds && h("small.odds", {}, suit.odds),
    suit.guess && guess(suit.guess));
  const legend = (place, tak) => h("span", { key: place + tak }, rank({ label: "A", place, tak }), " ", words[tak ? "tak" : place]);
  return counting && h("section.counting", { "aria-label": words.counting },
    counting.facts.map((fact) => h("p", { key: fact }, sentence(fact))),
    counting.suits.map(row),
    h("small.legend", { "aria-hidden": "true" }, legend("yours"), legend("unseen"), legend("gone"), legend("unseen", true)),
    counting.about_odds && h("small.odds", {}, counting.about_odds),
    counting.about_guess && [counting.about_guess, ...counting.clues].map(guess));
}

// Such a box goes under its question: a pupil must read whose answers these are before typing a name.
export function asksForALine({ felt, form, entry }) {
  return !felt && form.length === 0 && !!entry;
}

export function panel(page) {
  const { state, local } = page;
  const notes = [...state.notes, ...(local.trouble ? [{ text: local.trouble, tone: "wrong" }] : [])];
  const buttons = [state.actions.map(actionButton), fileButtons(page)]; // a lone download is the way on, and goes first
  return h("div.panel", {},
    h("div.talk", { role: "status", "aria-atomic": "false" },
      state.news && h("p.unseen", { key: state.news }, state.news),
      state.outcome && h("p.outcome", { key: state.outcome }, sentence(state.outcome)),
      state.prompt && h("p.prompt", { key: state.prompt }, sentence(state.prompt)),
      notes.map(note)),
    state.progress != null && h("progress", { value: state.progress, "aria-label": state.prompt }),
    asksForALine(state) && settingsForm(page),
    picker(page),
    inviteBox(page),
    outbox(page),
    h("div.actions", {}, state.upload ? buttons : buttons.reverse()));
}

export function settingsForm({ state: { form, entry } }) {
  const field = ({ name, label, options, chosen }) => h("label.field", { key: name },
    h("span", {}, label),
    h("select", { "data-setting": name, "data-chosen": chosen },
      options.map((option, at) => h("option", { key: at, value: at }, option))));
  const line = entry && h("div.field", {},
    h("span", {}, entry.label),
    h("div.entry", {},
      h("input", { type: "text", dir: "auto", spellcheck: "false", autocomplete: "off", "aria-label": entry.label }),
      h("button.button", { type: "button", "data-tool": "open_entry" }, entry.button)));
  return (form.length > 0 || line) && h("div.form", {}, form.map(field), line);
}

export function pasteBox({ state, words }) {
  const label = state.paste?.label ?? words.paste;
  return state.paste && h("div.paste", {},
    h("textarea", { key: state.paste.taken, rows: state.paste.label ? 2 : 9, dir: "auto", spellcheck: "false", "aria-label": label, placeholder: label }),
    h("div.actions", {},
      h("button.button", { type: "button", "data-tool": "open_text" }, words.open_text),
      h("button.button", { type: "button", "data-tool": "open_file" }, words.open_file),
      h("input", { type: "file", hidden: true })));
}

export function chart({ state: { chart } }) {
  return chart && h("img.chart", { alt: chart.alt, src: `data:image/svg+xml,${encodeURIComponent(chart.svg)}` });
}
