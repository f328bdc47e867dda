// The JupyterLab extension of `hokm-tutor lab`. It borrows all it needs from Lab, so it has no build step:
// this file is the module-federation container that a bundler would otherwise write.
(() => {
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
  const STYLE = `
    .hokm-rtl .jp-RenderedMarkdown { direction: rtl; }
    .hokm-rtl .jp-RenderedMarkdown :is(p, li, th, td, h1, h2, h3, h4) { text-align: start; }
    .hokm-rtl .jp-RenderedMarkdown :is(ul, ol) { padding-inline: 2em 0; }
    .hokm-rtl .jp-RenderedMarkdown :is(pre, code) { direction: ltr; unicode-bidi: isolate; }
  `;
  let shared;

  async function borrow(name) {
    const [provider] = Object.values(shared[name]);
    return (await provider.get())();
  }

  const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");
  const sources = (panel) => JSON.stringify(panel.content.widgets.map((cell) => cell.model.sharedModel.getSource()));

  // A restart leaves tables on the page that look alive but answer no click.
  function showStills(panel) {
    for (const { model } of codeCells(panel)) {
      model.outputs.toJSON().forEach((output, index) => {
        const { [WIDGET_VIEW]: view, ...data } = output.data ?? {};
        if (view && String(data["text/html"]).includes("hokm-still")) model.outputs.set(index, { ...output, data });
      });
    }
  }

  async function plugin() {
    const { INotebookTracker, NotebookActions } = await borrow("@jupyterlab/notebook");
    const { PageConfig } = await borrow("@jupyterlab/coreutils");
    const { notebooks, rightToLeft } = JSON.parse(PageConfig.getOption("hokmTutor"));

    async function prepare(panel) {
      const { context, sessionContext } = panel;
      panel.toggleClass("hokm-rtl", rightToLeft.includes(context.path.split("/")[0]));
      sessionContext.statusChanged.connect((_, status) => status.endsWith("restarting") && showStills(panel));
      await Promise.all([context.ready, panel.revealed, sessionContext.ready]);
      if (panel.isDisposed || !notebooks.includes(context.path)) return;
      // Trust is lost when a file is changed outside this Lab, and then it is for the learner to run it.
      if (!codeCells(panel).every((cell) => cell.model.trusted)) return;
      const before = context.model.dirty ? null : sources(panel);
      await NotebookActions.runCells(panel.content, codeCells(panel), sessionContext);
      // Only looking at a lesson should not end in "Save your work?".
      if (!panel.isDisposed && sources(panel) === before) context.model.dirty = false;
    }

    return {
      id: "hokm-tutor:ready-to-play",
      autoStart: true,
      requires: [INotebookTracker],
      activate(_, tracker) {
        document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
        tracker.forEach(prepare);
        tracker.widgetAdded.connect((_, panel) => prepare(panel));
      },
    };
  }

  (window._JUPYTERLAB ??= {})["hokm-tutor"] = {
    init: (scope) => void (shared = scope),
    get: () => plugin().then((made) => () => ({ __esModule: true, default: made })),
  };
})();
