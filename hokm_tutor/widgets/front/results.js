// Sends dropped files to the kernel, and shows the report that it makes of them. The kernel has escaped every name.

const BATCH_BYTES = 2e6; // a server refuses a message over 10 MB
const BATCH_FILES = 100;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return found;
    for (const inner of some) found.push(...(await filesIn(inner)));
  }
}

// A full export is mostly games, which the report does not need.
async function withoutGames(file) {
  try {
    return new File([JSON.stringify({ ...JSON.parse(await file.text()), matches: {}, rounds: {}, mistakes: {} })], file.name);
  } catch {
    return file;
  }
}

function render({ model, el }) {
  const { frame, words, most_bytes, largest_export } = model.get("kit");
  el.innerHTML = frame;
  const root = el.querySelector(".hokm-report");
  const button = (name, onclick) => element("button", { type: "button", className: "hokm-button", name, onclick }, words[name]);
  const input = element("input", { type: "file", multiple: true, hidden: true });
  const csv = element("a", { className: "hokm-button", download: "class-results.csv" }, words.csv);
  const clear = button("clear", () => model.send({ kind: "clear" }));
  const zone = element("div", { className: "hokm-drop" }, words.here, button("choose", () => input.click()), csv, clear, input);
  zone.style.cssText = "display:flex;flex-wrap:wrap;align-items:center;justify-content:center;gap:.7em;padding:2em 1em;" +
    "border:2px dashed #2f8a62;border-radius:.8em";
  const report = element("div", {});
  root.append(zone, report);

  async function send(files) {
    root.setAttribute("aria-busy", "true");
    let named = [], buffers = [], size = 0;
    for (const whole of files) {
      const file = whole.size > most_bytes && whole.size <= largest_export ? await withoutGames(whole) : whole;
      const large = file.size > most_bytes;
      const content = large ? null : await file.arrayBuffer().catch(() => null);
      named.push([file.name, large ? "large" : content ? null : "unreadable"]);
      buffers.push(content?.byteLength ? content : new ArrayBuffer(1)); // an empty buffer may not arrive
      size += buffers.at(-1).byteLength;
      if (size > BATCH_BYTES || named.length >= BATCH_FILES) {
        model.send({ kind: "more", files: named }, undefined, buffers);
        [named, buffers, size] = [[], [], 0];
      }
    }
    model.send({ kind: "last", files: named }, undefined, buffers);
  }

  input.onchange = () => send([...input.files]).then(() => (input.value = ""));
  root.ondragover = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  root.ondrop = async (event) => {
    root.ondragover(event);
    // The items are gone once this handler first waits.
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    const files = await Promise.all(dropped.map(([entry, file]) => (entry?.isDirectory ? filesIn(entry).catch(() => file) : file)));
    send(files.flat());
  };

  function draw() {
    const { html, csv: sheet } = model.get("report");
    report.innerHTML = html;
    csv.href = `data:text/csv;base64,${sheet ?? ""}`;
    csv.style.display = sheet ? "" : "none";
    clear.style.display = html ? "" : "none";
    root.setAttribute("aria-busy", "false");
  }
  model.on("change:report", draw);
  draw();
}

export default { render };
