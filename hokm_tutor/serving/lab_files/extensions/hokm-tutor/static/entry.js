// Makes JupyterLab ready to play. It borrows all it needs from Lab, so it has no build step:
// this file is the module-federation container that a bundler would otherwise write.
(() => {
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
  const KEEP_HOME = "await __import__('importlib').import_module('hokm_tutor.learner.browser_home').keep_home_in_browser()";
  const LAST_PAGE = "hokm-tutor:page"; // where this tab was, for a reload
  const MOST_HIDDEN_LINES = 4; // a notebook with a longer cell is about its code, so the static site shows it
  // A cell that plays nobody's bot: the menu, a new workshop, or a player's text, which is only kept.
  const SET_UP = /^%%player\b|^(\s*(from hokm_tutor\.widgets import [\w, ]+|(menu|workshop = Workshop)\([^()]*\)))*\s*$/;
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
    .hokm-no-code[data-hokm-loading] .jp-Cell:first-child:not(:has(style)) { visibility: hidden; } /* the menu, unstyled */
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

  async function borrow(name) {
    const [provider] = Object.values(shared[name]);
    return (await provider.get())();
  }

  const langOf = (path) => path.split("/")[0];
  const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");
  const sources = (panel) =>
    JSON.stringify(panel.content.widgets.map(({ model }) => [model.type, model.sharedModel.getSource()]));

  // Pupils' code runs only when asked, so the rest of a notebook with a workshop keeps its saved outputs.
  function runUnasked(panel) {
    if (!codeCells(panel).some(({ model }) => model.sharedModel.getSource().includes("Workshop"))) return codeCells(panel);
    for (const { model } of codeCells(panel)) model.trusted = true; // as a run would, or they lose their style
    return codeCells(panel).filter(({ model }) => SET_UP.test(model.sharedModel.getSource()));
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
    const { notebooks, rightToLeft, queryVariable, words, siteStart } = options;
    const [queries, saved] = [new Map(), new WeakMap()];

    async function run(panel) {
      const { context, sessionContext } = panel;
      panel.node.dataset.hokmLoading = words[langOf(context.path)].loading;
      try {
        await sessionContext.ready;
        if (siteStart) {
          // JupyterLite tells sessions apart by name, which a lesson shares with its translations.
          await sessionContext.session?.setName(context.path);
          sessionStorage.setItem(LAST_PAGE, context.path);
        }
        const query = JSON.stringify(queries.get(context.path) ?? "");
        const code = `__import__('os').environ['${queryVariable}'] = ${query}\n${siteStart ? KEEP_HOME : ""}`;
        await sessionContext.session?.kernel?.requestExecute({ code, silent: true }).done;
        if (panel.isDisposed) return;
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
      sessionContext.statusChanged.connect((_, status) => status.endsWith("restarting") && showStills(panel));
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
      const [shown, asked] = [tracker.find((panel) => panel.context.path === path), queries.get(path) ?? ""];
      queries.set(path, query);
      // A browser's Python is slow to start, so the static site's pages hand one kernel on.
      const id = siteStart && from?.sessionContext.session?.kernel?.id;
      await app.commands.execute("docmanager:open", { path, ...(id && !shown && { kernel: { id } }) });
      if (siteStart && from && !keep && from !== shown && sources(from) === saved.get(from)) from.dispose();
      if (shown && query !== asked && mayRun(shown)) await run(shown);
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
    }

    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    document.addEventListener("click", follow, { capture: true });
    tracker.forEach(prepare);
    tracker.widgetAdded.connect((_, panel) => prepare(panel));
    if (siteStart) {
      Object.assign(document.body.dataset, { hokmSite: new URL("..", location.href), hokmStart: siteStart });
      yieldToNewerTabs(app, () => (words[langOf(tracker.currentWidget?.context.path ?? "")] ?? words.en).elsewhere);
      app.restored.then(() => {
        app.shell.mode = "single-document";
        app.shell.collapseLeft();
        const path = opening.get("path");
        if (path) queries.set(path, String(opening));
        else open((!opening.size && sessionStorage.getItem(LAST_PAGE)) || siteStart, String(opening));
      });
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
