// Keeps a tab with its learner and class. The server makes a page before any script runs, so addresses carry them.
(() => {
  const OWNER = "hokm-tutor:owner";
  let owner;

  function owned(href, by) {
    const address = new URL(href, location.href);
    for (const name of ["learner", "in"]) address.searchParams.delete(name);
    for (const [name, value] of new URLSearchParams(by)) address.searchParams.set(name, value);
    return address;
  }

  // The page's kernel says whose it is, as the page opens and whenever that changes.
  window.belongTo = (told) => {
    const address = owned(location.href, (owner = told));
    address.searchParams.delete("class"); // a teacher's link joins once, and not at each reload
    history.replaceState(null, "", address);
    sessionStorage.setItem(OWNER, owner);
  };
  addEventListener(OWNER, ({ detail }) => window.belongTo(detail));

  for (const type of ["click", "auxclick", "contextmenu"]) {
    addEventListener(type, ({ target }) => {
      const link = target.closest?.("a[href]:not([href^='#'])");
      if (owner && link?.origin === location.origin && link.pathname.endsWith(".ipynb")) link.href = owned(link.href, owner);
    }, { capture: true });
  }

  // "Back" may lead to a page from before the tab changed hands, or to one whose kernel ended as it was left.
  const reopen = () => location.replace(owned(location.href.split("#")[0], sessionStorage.getItem(OWNER) ?? ""));
  const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const kept = sessionStorage.getItem(OWNER);
  if (cameBack && kept && owned(location.href, kept).href !== location.href) reopen();
  addEventListener("pageshow", (event) => event.persisted && reopen());
})();
