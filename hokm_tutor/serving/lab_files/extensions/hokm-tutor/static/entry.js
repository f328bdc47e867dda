// Makes JupyterLab ready to play. It borrows all it needs from Lab, so it has no build step:
// this file is the module-federation container that a bundler would otherwise write.
(() => {
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
  const python = (name) => `__import__('importlib').import_module('hokm_tutor.learner.${name}')`;
  const OWNER = "hokm-tutor:owner"; // this tab's learner and class, as a query
  const MOST_HIDDEN_LINES = 4; // a notebook with a longer cell is about its code, so the static site shows it
  const TAKES_CODE = /\b(Workshop|Track|check)\(/;
  const SHOWS = ["menu", "Workshop", "Track", "pick", "onward"];
  const LAYS_OUT = ["deal", "from_hands", "play", "read_game"];
  const STYLE = `
    .hokm-no-code :is(.jp-CodeCell .jp-Cell-inputWrapper, .jp-InputPrompt, .jp-OutputPrompt, .jp-Collapser,
      .jp-OutputArea-promptOverlay, .jp-cell-toolbar, .jp-Notebook-footer) { display: none !important; }
    /* Such a page fills the window. Lab's frame stays laid out beneath it, for the pages that show their code. */
    body:has(.hokm-no-code:not(.lm-mod-hidden)) #main { visibility: hidden; }
    .lm-Widget:has(.hokm-no-code:not(.lm-mod-hidden)), .hokm-no-code { contain: none !important; }
    .hokm-no-code > .jp-WindowedPanel { position: fixed !important; inset: 0 !important; width: auto !important;
      height: auto !important; visibility: visible; }
    .hokm-no-code .jp-WindowedPanel-outer { padding: 0; }
    .hokm-no-code .jp-Cell { max-width: 62rem; margin-inline: auto; box-shadow: none !important; outline: none !important; }
    .hokm-rtl .jp-RenderedMarkdown { direction: rtl; }
    .hokm-rtl .jp-RenderedMarkdown :is(p, li, th, td, h1, h2, h3, h4) { text-align: start; }
    .hokm-rtl .jp-RenderedMarkdown :is(ul, ol) { padding-inline: 2em 0; }
    .hokm-rtl .jp-RenderedMarkdown :is(pre, code) { direction: ltr; unicode-bidi: isolate; }
    .jp-NotebookPanel[data-hokm-loading] .hokm-still p { visibility: hidden; }
    .jp-NotebookPanel[data-hokm-loading]::after, .hokm-elsewhere {
      position: absolute; z-index: 100; padding: 0.7em 1.5em; border: 0;
      background: #17604a; color: #fff; font: 1.1rem system-ui, sans-serif; unicode-bidi: plaintext;
    }
    .jp-NotebookPanel[data-hokm-loading]::after {
      content: attr(data-hokm-loading); visibility: visible; bottom: 2em; left: 50%; translate: -50%; border-radius: 2em;
    }
    .hokm-elsewhere { inset: 0; width: 100%; z-index: 100000; cursor: pointer; }
  `;
  let shared;

  // anywidget gives a widget two seconds to load. One that misses them is drawn, but never hears its kernel.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 600_000 : ms);

  async function borrow(name) {
    const [provider] = Object.values(shared[name]);
    return (await provider.get())();
  }

  const langOf = (path) => path.split("/")[0];
  const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");
  const sources = (panel) =>
    JSON.stringify(panel.content.widgets.map(({ model }) => [model.type, model.sharedModel.getSource()]));

  // A cell with none of the learner's logic: a player's text, which is only kept, or a straight run of the tutor's calls.
  function setsUp(source) {
    if (/^%%player\b/.test(source)) return true;
    const code = source.replace(/(?<!\w)("""[\s\S]*?"""|"[^"\n]*"|'[^'\n]*')|#.*|^from hokm_tutor[\w.]* import [\w, ]+$/gm, "");
    const calls = [...code.matchAll(/(\w*)\s*\(/g)].map(([, name]) => name);
    if (/\b(def|class|lambda|for|while|import)\b|[%!*@]/.test(code)) return false;
    if (!calls.every((name) => SHOWS.includes(name) || LAYS_OUT.includes(name))) return false;
    return !code.trim() || calls.some((name) => SHOWS.includes(name));
  }

  // Pupils' code runs only when asked, so the rest of a notebook that takes some keeps its saved outputs.
  function runUnasked(panel) {
    const source = ({ model }) => model.sharedModel.getSource();
    if (!codeCells(panel).some((cell) => TAKES_CODE.test(source(cell)))) return codeCells(panel);
    for (const { model } of codeCells(panel)) model.trusted = true; // as a run would, or they lose their style
    return codeCells(panel).filter((cell) => setsUp(source(cell)));
  }

  // Without its kernel, a table looks alive but answers no click.
  function showStills(panel) {
    for (const { model } of codeCells(panel)) {
      model.outputs.toJSON().forEach((output, index) => {
        const { [WIDGET_VIEW]: view, ...data } = output.data ?? {};
        if (view && String(data["text/html"]).includes("hokm-still")) model.outputs.set(index, { ...output, data });
      });
    }
  }

  // With the code hidden, a stray key or double click must not add, delete or edit a cell.
  function makePlainPage(panel) {
    const stop = (event) => event.stopPropagation();
    panel.addClass("hokm-no-code");
    panel.node.addEventListener("keydown", stop);
    panel.node.addEventListener("contextmenu", stop);
    panel.node.addEventListener("dblclick", stop, { capture: true });
  }

  // Each tab of the static site works on its own copy of the stored progress, so only the newest may play.
  function yieldToNewerTabs(app, message) {
    const tabs = new BroadcastChannel("hokm-tutor");
    tabs.postMessage("opened");
    tabs.onmessage = () => {
      tabs.close();
      for (const part of document.body.children) part.inert = true;
      const cover = { className: "hokm-elsewhere", textContent: message(), onclick: () => location.reload() };
      document.body.append(Object.assign(document.createElement("button"), cover));
      app.serviceManager.sessions.shutdownAll().catch(() => {}); // they share a kernel, so the first ends them all
    };
  }

  function activate(app, tracker, { NotebookActions, options, opening }) {
    const { notebooks, rightToLeft, words, siteStart } = options;
    const [queries, saved, ranAs] = [new Map(), new WeakMap(), new WeakMap()];
    const whole = (path) => [queries.get(path), sessionStorage.getItem(OWNER)].filter(Boolean).join("&");

    function belongTo(owner, panel) {
      sessionStorage.setItem(OWNER, owner);
      ranAs.set(panel, whole(panel.context.path));
    }

    // Tells a notebook's kernel what its address asks for, and whose tab this is.
    async function arrive(panel) {
      const { path } = panel.context;
      const code = siteStart ? `await ${python("browser_home")}.keep_home_in_browser()` : "";
      const { kernel } = panel.sessionContext.session ?? {};
      if (code) await kernel?.requestExecute({ code, silent: true }).done;
      const asking = kernel?.requestExecute({ code: `print(${python("tab")}.arrive(${JSON.stringify(whole(path))}))`, store_history: false });
      if (!asking) return;
      asking.onIOPub = ({ content }) => {
        if (content.name !== "stdout" || !content.text.trim()) return;
        const query = new URLSearchParams(queries.get(path));
        query.delete("class"); // a teacher's link joins once, and not at each reload
        queries.set(path, String(query));
        belongTo(content.text.trim(), panel);
      };
      await asking.done;
    }

    // The static site's address names the page on show, so that a reload, "back" and a bookmark all find it.
    function showAddress(path, how) {
      const address = `${location.pathname}?${[`path=${path}`, queries.get(path)].filter(Boolean).join("&")}`;
      if (siteStart) history[how](null, "", address);
    }

    async function run(panel) {
      const { context, sessionContext } = panel;
      panel.node.dataset.hokmLoading = words[langOf(context.path)].loading;
      try {
        await sessionContext.ready;
        // JupyterLite tells sessions apart by name, which a lesson shares with its translations.
        if (siteStart) await sessionContext.session?.setName(context.path);
        await arrive(panel);
        if (panel.isDisposed) return;
        if (panel === tracker.currentWidget) showAddress(context.path, "replaceState");
        await NotebookActions.runCells(panel.content, runUnasked(panel), sessionContext);
      } finally {
        delete panel.node.dataset.hokmLoading;
        if (siteStart) app.shell.collapseLeft(); // an address that names a notebook opens the file list
      }
    }

    // On a server, trust is lost when a file is changed outside this Lab, and then it is for the learner to run it.
    const mayRun = (panel) =>
      notebooks.includes(panel.context.path) && (siteStart || codeCells(panel).every((cell) => cell.model.trusted));

    async function prepare(panel) {
      const { context, sessionContext } = panel;
      // Lab would turn the course's links into downloads.
      const { resolver } = panel.content.rendermime;
      const isLocal = resolver.isLocal.bind(resolver);
      resolver.isLocal = (href, ...rest) => isLocal(href, ...rest) && (href.startsWith("#") || !courseLink(href, panel));
      panel.toggleClass("hokm-rtl", rightToLeft.includes(langOf(context.path)));
      sessionContext.statusChanged.connect((_, status) => {
        if (!status.endsWith("restarting")) return;
        showStills(panel);
        if (ranAs.has(panel)) arrive(panel).catch(() => {}); // it waits for the new kernel, which may never come
      });
      await context.ready;
      saved.set(panel, sources(panel));
      context.saveState.connect((_, state) => state === "completed" && saved.set(panel, sources(panel)));
      // Only playing a lesson should not end in "Save your work?", nor in a saved copy that hides a newer one.
      context.model.stateChanged.connect(async ({ dirty }) => {
        await null; // after Lab's own listeners, and after the edit itself
        if (dirty && !panel.isDisposed && mayRun(panel) && sources(panel) === saved.get(panel)) context.model.dirty = false;
      });
      if (mayRun(panel)) context.model.dirty = false;
      if (siteStart && notebooks.includes(context.path)) {
        showStills(panel);
        const short = (cell) => cell.model.sharedModel.getSource().trim().split("\n").length <= MOST_HIDDEN_LINES;
        if (codeCells(panel).every(short)) makePlainPage(panel);
      }
      await panel.revealed;
      if (!panel.isDisposed && mayRun(panel)) await run(panel);
    }

    async function open(path, query, from, keep) {
      const shown = tracker.find((panel) => panel.context.path === path);
      queries.set(path, query);
      // A browser's Python is slow to start, so the static site's pages hand one kernel on.
      const id = siteStart && from?.sessionContext.session?.kernel?.id;
      await app.commands.execute("docmanager:open", { path, ...(id && !shown && { kernel: { id } }) });
      if (siteStart && from && !keep && from !== shown && sources(from) === saved.get(from)) from.dispose();
      if (shown) await catchUp(shown);
    }

    // A notebook that was left open is run again if its address has changed, or the tab has changed hands.
    async function catchUp(panel) {
      const stale = ranAs.has(panel) && ranAs.get(panel) !== whole(panel.context.path);
      if (stale && !panel.node.dataset.hokmLoading && mayRun(panel)) await run(panel);
    }

    function openAddress(search, from) {
      const query = new URLSearchParams(search);
      const path = query.get("path");
      query.delete("path");
      return open(notebooks.includes(path) ? path : siteStart, String(query), from);
    }

    function courseLink(href, panel) {
      const here = new URL(panel.context.path, location.origin);
      const address = URL.canParse(href, here) ? new URL(href, here) : null;
      const path = address?.origin === here.origin && address.pathname.slice(1);
      return notebooks.includes(path) && { path, query: address.search.slice(1) };
    }

    // Lab itself follows neither a link inside a widget nor one with a query.
    function follow(event) {
      const anchor = event.target.closest?.("a[href]");
      const href = anchor?.getAttribute("href");
      const from = href && !href.startsWith("#") && tracker.find((panel) => panel.node.contains(event.target));
      const link = from && courseLink(href, from);
      if (!link) return;
      event.preventDefault();
      event.stopPropagation();
      open(link.path, link.query, from, "keepPage" in anchor.dataset);
      showAddress(link.path, "pushState");
    }

    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    document.addEventListener("click", follow, { capture: true });
    tracker.forEach(prepare);
    tracker.widgetAdded.connect((_, panel) => prepare(panel));
    tracker.currentChanged.connect((_, panel) => panel && catchUp(panel));
    addEventListener(OWNER, ({ detail, target }) => {
      const panel = tracker.find(({ node }) => node.contains(target));
      if (panel) belongTo(detail, panel);
    });
    if (siteStart) {
      Object.assign(document.body.dataset, { hokmSite: new URL("..", location.href), hokmStart: siteStart });
      yieldToNewerTabs(app, () => (words[langOf(tracker.currentWidget?.context.path ?? "")] ?? words.en).elsewhere);
      app.restored.then(() => {
        app.shell.mode = "single-document";
        app.shell.collapseLeft();
        openAddress(opening);
      });
      // Before Lab's own router, which would start a second Python for the page.
      addEventListener("popstate", (event) => {
        event.stopImmediatePropagation();
        openAddress(location.search, tracker.currentWidget);
      }, { capture: true });
    }
  }

  async function plugin() {
    const opening = new URLSearchParams(location.search);
    const { INotebookTracker, NotebookActions } = await borrow("@jupyterlab/notebook");
    const { PageConfig } = await borrow("@jupyterlab/coreutils");
    const options = JSON.parse(PageConfig.getOption("hokmTutor"));
    return {
      id: "hokm-tutor:ready-to-play",
      autoStart: true,
      requires: [INotebookTracker],
      activate: (app, tracker) => activate(app, tracker, { NotebookActions, options, opening }),
    };
  }

  (window._JUPYTERLAB ??= {})["hokm-tutor"] = {
    init: (scope) => void (shared = scope),
    get: () => plugin().then((made) => () => ({ __esModule: true, default: made })),
  };
})();
