// Long calculations: one at a time, outside the queue of taps, with a way to stop.

let running;

export const stop = () => running?.abort();

export async function calculate(wire, form, data) {
  stop();
  const { signal } = (running = new AbortController());
  const place = () => document.getElementById(form.dataset.answer); // the page may have been redrawn meanwhile
  const show = (working, html) => {
    if (!place()) return;
    place().firstElementChild.hidden = !working;
    place().lastElementChild.innerHTML = html;
    place().scrollIntoView({ block: "start" });
  };
  show(true, "");
  try {
    const response = await wire.calculate(`${form.getAttribute("action")}?${new URLSearchParams(data)}`, signal);
    if (!response.ok) throw new Error("That could not be worked out.");
    show(false, await response.text());
  } catch (error) {
    if (running.signal === signal) show(false, "");
    if (!signal.aborted) throw error;
  }
}
