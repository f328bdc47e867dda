// A closed select reports a change for every option that the keys pass. Only the one that they stop at is a choice.

const REST_MS = 400;
const OPENS_THE_LIST = ["Enter", " ", "F4"];

// Calls `choose(select)` for each choice, and `done()` once the learner has said that it is final.
export function watchSettings({ root, on, choose, done, isBusy }) {
  let stepping = false; // a key that moves through a closed select is down
  let browsed, unsent, sent, resting;

  function send() {
    clearTimeout(resting);
    if (unsent) choose((sent = unsent));
    unsent = null;
  }

  // A refused option stays on show while the keys are on it, or the next key would only reach it again.
  function showChosen() {
    if (!isBusy()) sent = null;
    for (const select of root.querySelectorAll("select")) {
      if (select !== browsed && select !== sent && select.value !== select.dataset.chosen) select.value = select.dataset.chosen;
    }
  }

  function finish() {
    send();
    browsed = null;
    showChosen();
  }

  on(root, "keydown", (event) => {
    stepping = !(event.altKey || OPENS_THE_LIST.includes(event.key));
    if (event.key !== "Enter" || event.target !== browsed) return;
    event.preventDefault();
    finish();
    done();
  });
  for (const type of ["keyup", "pointerdown"]) on(root, type, () => (stepping = false));
  on(root, "focusout", ({ target }) => target === browsed && finish());
  on(root, "change", ({ target }) => {
    if (!target.dataset.setting) return;
    clearTimeout(resting);
    unsent = browsed = target;
    if (stepping) {
      resting = setTimeout(send, REST_MS);
    } else {
      finish();
      done();
    }
  });
  return { showChosen, isBrowsing: () => !!browsed };
}
