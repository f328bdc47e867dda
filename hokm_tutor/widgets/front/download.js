// Hands the browser a file that Python has sent.

const KEPT_MS = 15000;

export function download(name, buffers) {
  const href = URL.createObjectURL(new Blob(buffers, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
