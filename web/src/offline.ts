/** The service worker keeps the whole site. A new build takes over as soon as all of it has arrived. */
import { signal } from "@preact/signals";
import { notify } from "./notices";

export const worksOffline = signal(false);

let touched = false;
for (const type of ["keydown", "pointerdown", "input"]) addEventListener(type, () => (touched = true), true);

// Only https and localhost have service workers.
const workers = "serviceWorker" in navigator ? navigator.serviceWorker : null;
worksOffline.value = Boolean(workers?.controller);
workers?.addEventListener("controllerchange", () => {
  if (!worksOffline.value) worksOffline.value = true;
  else if (touched) notify("A new version is ready.", { label: "Reload", run: () => location.reload() });
  else location.reload();
});

/** If this fails, the site still works online, and the next visit tries again. */
export function keepOffline() {
  workers
    ?.register("./sw.js")
    .then((registration) => registration.update())
    .catch(() => {});
}
