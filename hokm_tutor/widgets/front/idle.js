// Asks the kernel for work that nobody waits for, one short step at a time, so a click waits for one step at most.

const REST_MS = 400;
const REST_IN_STEPS = 10; // in a browser's Python a step is slow, so there it takes a longer rest to begin
const GAP_MS = 20;
const YIELDING = 20; // where a step had to queue behind other pages, the next waits this many times as long
const TRIP_MS = 100; // to the kernel and back, which is no sign of a queue
const LONGEST_MS = 10000;
const LOST_MS = 30000; // an answer can go with a broken connection

export function workWhileIdle({ root, on, ask, isAtRest }) {
  let timer, asked = null, stirred = 0, stepMs = 0;

  function askIn(gap) {
    const restLeft = stirred + Math.max(REST_MS, REST_IN_STEPS * stepMs) - performance.now();
    clearTimeout(timer);
    timer = setTimeout(() => {
      const awaited = asked !== null && performance.now() - asked < LOST_MS;
      if (awaited || !isAtRest()) return;
      if (document.hidden) return askIn(REST_MS);
      try {
        ask();
        asked = performance.now();
      } catch {} // a page that is being left has let go of its kernel
    }, Math.min(Math.max(gap, restLeft), LONGEST_MS));
  }

  function stir() {
    stirred = performance.now();
    askIn(0);
  }

  function answered({ idle, seconds }) {
    if (asked === null) return; // another view of this table asked
    const queued = Math.max(performance.now() - asked - 1000 * seconds - TRIP_MS, 0);
    [asked, stepMs] = [null, 1000 * seconds];
    if (idle) askIn(GAP_MS + YIELDING * queued);
  }

  for (const type of ["pointermove", "pointerdown", "keydown"]) on(root, type, stir); // a click may be on its way
  return { stir, answered, stop: () => clearTimeout(timer) };
}
