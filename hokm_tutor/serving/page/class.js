// In a live class there is no kernel. This gives each widget its state, and carries its messages to the server and back.

const LEFT = 4000;
const GONE = 4404; // the server was started again, or this device is somebody else's now
const RETRY_MS = 1000;
const BEAT_MS = 5000;
const REFUSAL_MS = 8000;
const YEAR_SECONDS = 365 * 24 * 3600;

const page = JSON.parse(document.getElementById("class-page").textContent);
const stopped = document.getElementById("stopped");
const refused = document.getElementById("refused");
const unsent = []; // what was pressed before the line first opened
let line, fading, wasOpen = false, left = false;

// The QR code is the same for all, so the door needs this to bring a pupil back in their own language.
// biome-ignore lint/suspicious/noDocumentCookie: plain http has no cookieStore
document.cookie = `hokm-lang=${document.documentElement.lang}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;

function refuse(why) {
  Object.assign(refused, { textContent: why, hidden: false });
  clearTimeout(fading);
  fading = setTimeout(() => (refused.hidden = true), REFUSAL_MS);
}

// The part of anywidget's model that the widgets use.
class Model {
  #listeners = [];

  constructor(name, state) {
    Object.assign(this, { name, state });
  }

  get(key) {
    return this.state[key];
  }

  on(event, listener) {
    this.#listeners.push([event, listener]);
  }

  send(content, _callbacks, buffers = []) {
    const sizes = buffers.map((buffer) => buffer.byteLength);
    const report = new Blob([JSON.stringify({ widget: this.name, content, sizes }), "\n", ...buffers]);
    if (line.readyState === WebSocket.OPEN) line.send(report);
    else if (!wasOpen) unsent.push(report);
  }

  change(state) {
    Object.assign(this.state, state);
    for (const key of Object.keys(state)) this.tell(`change:${key}`);
  }

  tell(event, ...values) {
    for (const [wanted, listener] of this.#listeners) if (wanted === event) listener(...values);
  }
}

const models = new Map(Object.entries(page.widgets).map(([name, { state }]) => [name, new Model(name, state)]));

function hear({ data }) {
  const { widget, state, content, buffers, trouble } = JSON.parse(data);
  stopped.hidden = true;
  if (trouble) refuse(trouble);
  else if (state) models.get(widget).change(state);
  else models.get(widget).tell("msg:custom", content, buffers.map((text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt())));
}

function connect() {
  line = new WebSocket(`ws://${location.host}/class/line/${page.id}`);
  line.onmessage = hear;
  line.onopen = () => {
    stopped.hidden = wasOpen = true;
    for (const report of unsent.splice(0)) line.send(report);
  };
  line.onclose = ({ code }) => {
    if (left) return;
    if (code === GONE) return location.reload();
    stopped.hidden = false;
    setTimeout(connect, RETRY_MS);
  };
}

// After a sleep, a line that the server has given up looks open until something is sent down it.
const beat = () => line.readyState === WebSocket.OPEN && line.send("");
setInterval(beat, BEAT_MS);
document.addEventListener("visibilitychange", beat);
addEventListener("pagehide", () => {
  left = true;
  line.close(LEFT);
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
connect();

const kinds = page.kinds.map(([script, styles]) => {
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
});
for (const place of document.querySelectorAll("[data-view]")) {
  const name = JSON.parse(place.dataset.view).model_id;
  const el = place.appendChild(document.createElement("div"));
  kinds[page.widgets[name].kind].then((kind) => kind.default.render({ model: models.get(name), el }));
}
