// The companion under a server: requests go over the network, and a long poll hears of other screens' actions.

import "./handing.js";
import { refresh, saveByLink, start, state } from "./page.js";

const POLL_MS = 14000; // a little over the longest that the server holds a poll
const PATIENCE_MS = 3000; // for a first try; each further one waits longer
const BYTES_A_MS = 200; // of an upload, on a poor link
const RETRY_MS = 700;
const SHORT_BODY = 8000; // browsers limit what may be sent once a page has gone

let poll = new AbortController();
let watched;

const banner = document.querySelector("#link");
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

// A tap carries its own id, so sending it again can never make it count twice.
async function send(method, path, body) {
  const keepalive = body?.length < SHORT_BODY; // so that a tap outlives its page
  for (let patience = PATIENCE_MS + (body?.size ?? body?.length ?? 0) / BYTES_A_MS; ; ) {
    try {
      const signal = AbortSignal.timeout(Math.round(patience));
      const response = await fetch(path, { method, body, headers: { "Content-Type": "application/json" }, signal, keepalive });
      const whole = new Response(response.status === 204 ? null : await response.blob(), response);
      banner.hidden = true;
      return whole;
    } catch (error) {
      banner.hidden = false;
      if (error.name === "TypeError") await pause(RETRY_MS);
      else patience *= 1.5;
      if (body instanceof File) await body.slice(0, 1).text(); // a file that has gone is no fault of the link's
    }
  }
}

async function follow(path, body, signal, told) {
  const response = await fetch(path, { method: "POST", body, headers: { "Content-Type": "application/json" }, signal });
  if (!response.ok) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", piece; !(piece = await reader.read()).done; ) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    lines.forEach(told);
  }
  return response;
}

async function listen() {
  for (;;) {
    poll = new AbortController();
    watched = state().battle;
    const timer = setTimeout(() => poll.abort("late"), POLL_MS);
    try {
      if (!watched) await new Promise((woken) => (poll.signal.onabort = woken));
      else {
        // After a break, ask with no number: the answer then comes at once, and shows that the link is back.
        const response = await fetch(`${watched}/wait?number=${banner.hidden ? state().number : ""}`, { signal: poll.signal });
        const latest = await response.text();
        banner.hidden = true;
        await refresh(latest);
        if (!response.ok) await pause(RETRY_MS);
      }
    } catch {
      if (poll.signal.reason === "again") continue;
      banner.hidden = false;
      await pause(RETRY_MS);
    } finally {
      clearTimeout(timer);
    }
  }
}

// A link from another phone carries its warband in the fragment, which a browser keeps to itself.
const openLink = () => location.hash.startsWith("#/take/") && location.replace(location.hash.slice(1));
addEventListener("hashchange", openLink);
openLink();

start({
  send,
  calculate: (path, signal) => fetch(path, { signal }),
  follow,
  path: () => location.pathname + location.search,
  address: (path) => path,
  save: saveByLink,
  shown: () => state().battle !== watched && poll.abort("again"),
});

// A phone drops its connections whenever the screen locks, and does not say so.
document.addEventListener("visibilitychange", () => poll.abort("again"));
addEventListener("online", () => poll.abort("again"));
addEventListener("offline", () => poll.abort("lost"));
listen();
