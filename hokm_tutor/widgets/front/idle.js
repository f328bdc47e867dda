// Asks the kernel for work that nobody waits for, one short step at a time, so a click waits for one step at most.

const REST_MS = 400;
const GAP_MS = 20;
const LONGEST_GAP_MS = 10000;
const LOST_MS = 15000; // an answer can go with a broken connection
const YIELDING = 20; // where a step had to queue behind other pages, the next waits this many times as long

export function workWhileIdle({ ask, isAtRest }) {
  let timer, asked = null;

  function askIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const awaited = asked !== null && performance.now() - asked < LOST_MS;
      if (awaited || !isAtRest()) return;
      if (document.hidden) return askIn(REST_MS);
      try {
        ask();
        asked = performance.now();
      } catch {} // a page that is being left has let go of its kernel
    }, milliseconds);
  }

  function answered({ idle, seconds }) {
    if (asked === null) return; // another view of this table asked
    const queued = Math.max(performance.now() - asked - 1000 * seconds, 0);
    asked = null;
    if (idle) askIn(Math.min(GAP_MS + YIELDING * queued, LONGEST_GAP_MS));
  }

  return { rest: () => askIn(REST_MS), answered, stop: () => clearTimeout(timer) };
}
