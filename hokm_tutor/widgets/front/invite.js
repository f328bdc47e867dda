// The link by which a class joins. Only the page knows what address it is at.

import { h } from "./dom.js";

const LOOPBACK = /^(localhost|127\.|\[::1\])/;

function inviteAddress(lang, query) {
  const start = `${lang}/start.ipynb`;
  const { hokmSite, hokmStart } = document.body.dataset;
  if (hokmSite) return `${hokmSite}?${start === hokmStart ? "" : `path=${start}&`}${query}`;
  // A hub refuses one user's address to all others.
  const hub = location.pathname.match(/^(.*?)\/user\/[^/]+\//);
  if (hub) return `${location.origin}${hub[1]}/hub/user-redirect/voila/render/${start}?${query}`;
  return new URL(`start.ipynb?${query}`, location.href).href;
}

export function inviteBox({ state: { invite }, lang, words, local }) {
  if (!invite) return null;
  const address = inviteAddress(lang, invite);
  return h("div.invite", {},
    h("span", {}, words.invite),
    h("div.entry", {},
      h("input", { key: address, type: "text", dir: "ltr", readonly: true, value: address, "aria-label": words.invite }),
      h("button.button", { type: "button", "data-tool": "copy" }, local.copied ? words.copied : words.copy)),
    LOOPBACK.test(location.hostname) && h("small", {}, words.only_here));
}

export function outbox({ state: { outbox }, words, local }) {
  return outbox && h("div.invite", {},
    h("textarea", { key: outbox.text, rows: 11, dir: "ltr", readonly: true, "aria-label": outbox.label }, outbox.text),
    h("div.actions", {}, h("button.button", { type: "button", "data-tool": "copy" }, local.copied ? words.copied : words.copy)));
}

// The clipboard's newer interface needs https, which a laptop that serves the room does not have.
export function copyInvite(root) {
  root.querySelector(".hk-invite [readonly]").select();
  return document.execCommand("copy");
}
