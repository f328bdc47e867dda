// Draws the widgets, follows the system's light or dark, and brings a page back to life when its kernel has gone.
(() => {
  const CHECK_EVERY_MS = 5000;
  const GONE = [404, 424]; // the kernel; or, on a hub, the pupil's whole server, which a reload starts again
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

  // anywidget gives a widget two seconds to load. One that misses them is drawn, but never hears its kernel.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 600_000 : ms);

  // Voilà would draw them at once and give each two seconds to find its state, which a busy computer can miss.
  async function drawWidgets(app) {
    const manager = await app.widgetManagerPromise.promise;
    if (!manager.restoredStatus) await new Promise((restored) => manager.restored.connect(restored));
    for (const place of document.querySelectorAll("[data-view]")) {
      const renderer = manager.rendermime.createRenderer(WIDGET_VIEW);
      renderer.addClass("jp-OutputArea-output");
      renderer.constructor.attach(renderer, place);
      renderer.renderModel({ data: { [WIDGET_VIEW]: JSON.parse(place.dataset.view) } });
    }
  }
  let app;
  Object.defineProperty(window, "jupyterapp", { get: () => app, set: (started) => drawWidgets((app = started)) });

  // Widgets read the theme from the mark that JupyterLab leaves.
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const markTheme = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
  dark.addEventListener("change", markTheme);
  markTheme();

  // Voilà calls this while a slow cell runs.
  window.voila_heartbeat = () => {};

  // After a long sleep or a restart of the tutor the kernel is gone. Progress is on disk, so a reload carries on.
  let leftAt = -Infinity;
  addEventListener("beforeunload", () => (leftAt = performance.now()));
  const leaving = () => performance.now() - leftAt < CHECK_EVERY_MS;
  // Voilà ends the kernel on "beforeunload", which Safari on iOS never sends.
  addEventListener("pagehide", () => leftAt === -Infinity && dispatchEvent(new Event("beforeunload")));

  async function checkKernel() {
    const config = document.getElementById("jupyter-config-data");
    if (!config || document.hidden || leaving()) return;
    const { baseUrl, kernelId } = JSON.parse(config.textContent);
    const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" };
    const answer = await fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store", headers }).catch(() => null);
    if (leaving()) return;
    const gone = GONE.includes(answer?.status);
    document.getElementById("stopped").hidden = gone || answer?.status === 200;
    if (gone) location.reload();
  }
  setInterval(checkKernel, CHECK_EVERY_MS);
  document.addEventListener("visibilitychange", checkKernel);
})();
