// The felt: the score, the seats, the trick and the hand. It is never mirrored.

import { h } from "./dom.js";
import { cardButton, face, icon, shownCard, suitMark, tile, tileButton } from "./pieces.js";

const CROWN = "M3 18 2 7l6 5 4-8 4 8 6-5-1 11z";
const MOST_IN_A_FAN = 13;

function scoreboard({ state, words, dir }) {
  const tally = (kind, title, values) =>
    h("div.tally", { key: kind, "data-tally": kind },
      h("span.tally-title", {}, title),
      state.sides.map((side, at) => h("span.tally-side", { key: at }, h("small", { dir: "auto" }, side), h("b", {}, values[at]))));
  return h("div.board", { dir },
    state.trump && h("div.trump", { "data-trump": state.trump.suit },
      h("span.trump-card", {}, state.trump.suit ? suitMark(state.trump.suit) : state.trump.sign),
      h("span.tally-side", {}, !state.trump.none && h("small", {}, words.trump), h("b", {}, state.trump.name),
        state.trump.order && h("small.order", {}, state.trump.order))),
    tally("tricks", words.tricks, state.tricks),
    state.scores && tally("scores", state.target, state.scores));
}

function plate(seat, { words, dir }) {
  return h("div.plate", { dir, "data-turn": seat.turn, "data-friend": seat.friend },
    h("b", { dir: "auto" }, seat.name),
    seat.caption && h("small", { key: "caption" }, seat.caption),
    seat.role && h("small", {}, seat.role),
    seat.hakem && h("small.hakem", {}, icon(CROWN), words.hakem));
}

function openHand(seat, { state, local }) {
  const live = !state.ask && seat.open.some(({ code }) => state.choosable.includes(code));
  const first = (seat.open.find(({ code }) => code === local.at) ?? seat.open[0])?.code;
  return h("div.tiles", { role: "group", "aria-label": seat.holds, "data-large": live || seat.played },
    seat.open.map((card) => (live ? tileButton(card, first) : tile(card))));
}

function seatBox(seat, page) {
  const backs = Array.from({ length: seat.size }, (_, at) =>
    h("span.back", { key: at, style: `--at:${at - (seat.size - 1) / 2}` }, face(page.back)));
  const held = seat.open
    ? openHand(seat, page)
    : h("div.backs", { role: "img", "aria-label": seat.holds, style: `--count:${seat.size}` }, backs);
  return h("div.seat", { key: seat.place, "data-place": seat.place },
    plate(seat, page),
    (seat.place !== "bottom" || page.state.covered) && held,
    seat.exposed.length > 0 &&
      h("div.exposed", {}, h("small", { dir: page.dir }, page.words.turned_up), h("div.tiles", {}, seat.exposed.map((card) => tile(card)))));
}

function middle({ state, words, local, back, dir }) {
  const looking = local.lastTrick && state.last;
  const plays = (looking ? state.last : state.trick).map((play) =>
    shownCard(play, { "data-place": play.place, "data-wins": play.wins }));
  const stock = state.stock && h("div.stock", {},
    h("span.card", { role: "img", "aria-label": state.stock.label }, face(back), h("b.badge", {}, state.stock.size)),
    state.stock.offered && shownCard(state.stock.offered));
  return h("div.trick", { role: "group", "aria-label": looking ? words.last_trick : words.trick, "data-looking": !!looking },
    plays, !looking && stock, looking && h("span.ribbon", { dir }, words.last_trick));
}

function fan({ state, words, local }) {
  const { hand, choosable } = state;
  const first = choosable.includes(local.at) ? local.at : hand.find((card) => !card.dim && choosable.includes(card.code))?.code;
  const picked = state.ask?.kind === "cards" && choosable.length ? local.picked : null;
  const half = Math.ceil(hand.length / 2);
  const rows = local.narrow && hand.length > MOST_IN_A_FAN ? [hand.slice(0, half), hand.slice(half)] : [hand];
  return h("div.hand", { role: "group", "aria-label": words.hand, "data-live": hand.some(({ code }) => choosable.includes(code)) },
    rows.map((row, key) => h("div.fan", { key, style: `--count:${Math.max(row.length, 2)}` },
      row.map((card, at) => {
        const off = (at - (row.length - 1) / 2) / Math.max(row.length / 2, 4);
        const style = `--off:${off.toFixed(3)}`;
        return cardButton(card, { enabled: choosable.includes(card.code), picked, first: card.code === first, style });
      }))));
}

export function felt(page) {
  const { state } = page;
  return h("div.felt-frame", {},
    h("div.felt", { dir: "ltr", "data-players": state.seats.length, "data-held": state.held },
      scoreboard(page), state.seats.map((seat) => seatBox(seat, page)), middle(page), fan(page)));
}
