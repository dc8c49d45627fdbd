// The companion under a server: requests go over the network, and a long poll hears of other screens' actions.

import { refresh, start, state } from "./page.js";

const PATIENCE_MS = 14000; // a little over the longest that the server holds a poll
const RETRY_MS = 700;

let poll = new AbortController();
let watched;

const linkDown = (down) => (document.querySelector("#link").hidden = !down);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

async function listen() {
  for (;;) {
    poll = new AbortController();
    watched = state().battle;
    const timer = setTimeout(() => poll.abort("late"), PATIENCE_MS);
    try {
      if (!watched) await new Promise((woken) => (poll.signal.onabort = woken));
      else {
        // After a break, ask with no number: the answer then comes at once, and shows that the link is back.
        const number = document.querySelector("#link").hidden ? state().number : "";
        const response = await fetch(`${watched}/wait?number=${number}`, { signal: poll.signal });
        const latest = await response.text();
        linkDown(false);
        await refresh(latest);
        if (!response.ok) await pause(RETRY_MS);
      }
    } catch {
      if (poll.signal.reason === "again") continue;
      linkDown(true);
      await pause(RETRY_MS);
    } finally {
      clearTimeout(timer);
    }
  }
}

start({
  send: (method, path, body) =>
    fetch(path, { method, body, headers: { "Content-Type": "application/json" }, signal: AbortSignal.timeout(PATIENCE_MS) }),
  calculate: (path, signal) => fetch(path, { signal }),
  path: () => location.pathname + location.search,
  address: (path) => path,
  shown: () => state().battle !== watched && poll.abort("again"),
});

// A phone drops its connections whenever the screen locks, and does not say so.
document.addEventListener("visibilitychange", () => poll.abort("again"));
addEventListener("online", () => poll.abort("again"));
addEventListener("offline", () => poll.abort("lost"));
listen();
