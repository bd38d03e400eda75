const EVERY_MS = 2000;
const main = document.querySelector("main");
let lastSeen = main.innerHTML;

const isBeingWritten = () => [...main.querySelectorAll("textarea")].some((field) => field.value !== "");

/** Swaps in the page's new content, and leaves the reader's open sections and focus as they were. */
function show(fresh) {
  if (fresh.innerHTML === lastSeen || isBeingWritten()) return;
  lastSeen = fresh.innerHTML;
  const opened = [...main.querySelectorAll("details[id][open]")].map(({ id }) => id);
  const focused = document.activeElement?.id;
  main.replaceChildren(...fresh.childNodes);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function refresh(url) {
  const response = await fetch(url, { redirect: "error" });
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  show(fresh.querySelector("main"));
  document.title = fresh.title;
}

for (let live = main.querySelector("[data-live]"); live; live = main.querySelector("[data-live]")) {
  await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  // A server that is restarting is asked again at the next turn.
  if (!document.hidden) await refresh(live.dataset.live).catch(() => {});
}
