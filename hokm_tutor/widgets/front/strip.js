// The strip under the menu in a live class. The class's question opens it over the page, which stays just as it was.

import table from "./table.js";

const SETTLE_MS = 400;

function render({ model, el }) {
  const sheet = el.appendChild(Object.assign(document.createElement("dialog"), { className: "hk-strip" }));
  let drawn = false;

  function follow() {
    const { felt, notes, title } = model.get("state");
    if (!drawn && (felt || notes.length)) {
      drawn = true;
      table.render({ model, el: sheet });
    }
    sheet.hidden = !felt && !notes.length;
    if (felt === sheet.matches(":modal")) return;
    el.style.minHeight = felt ? `${el.offsetHeight}px` : ""; // the notes leave their place empty meanwhile
    sheet.ariaLabel = title;
    sheet.role = felt ? null : "none";
    if (!felt) return sheet.close();
    sheet.showModal();
    // A key or a tap that was meant for the page must not become a vote.
    sheet.firstChild.focus();
    sheet.scrollTop = 0;
    sheet.style.pointerEvents = "none";
    setTimeout(() => (sheet.style.pointerEvents = ""), SETTLE_MS);
  }

  sheet.role = "none";
  // Escape does what the button does, so that the server knows.
  sheet.addEventListener("close", () => !sheet.open && sheet.querySelector("[data-action=put_off]")?.click());
  // The table must have drawn the new state before the focus can go into it.
  model.on("change:state", () => queueMicrotask(follow));
  follow();
}

export default { render };
