// Registers the service worker that stores the site for offline use, and reports new releases.

import { downloadSettled } from "./python_download.ts";

/**
 * Make the game playable offline. `onUpdate` is called when a newer release is stored whole; the
 * page keeps its own release until it calls `apply`, which reloads into the new one.
 *
 * Call this after starting the Python workers, so that it does not compete with their download.
 * Where service workers are blocked it does nothing, and the game plays online.
 */
export function registerOffline(onUpdate: (apply: () => void) => void): void {
  register(onUpdate).catch((error) => console.warn("The game will not be kept offline.", error));
}

/** Asks the service worker to also store the files that only the workshop needs. */
export function cacheWorkshopFiles(): void {
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("stock-up"));
}

async function register(onUpdate: (apply: () => void) => void): Promise<void> {
  navigator.serviceWorker.controller?.postMessage("opened");
  await downloadSettled();
  const registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });

  const apply = () => reloadInto(registration.waiting);
  let offered: ServiceWorker | undefined;
  const offer = () => {
    const { active, waiting } = registration;
    if (!active || !waiting || waiting === offered) return;
    offered = waiting;
    onUpdate(apply);
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  offer();
  watch();
  registration.addEventListener("updatefound", watch);

  // A game can stay open for days, and browsers look for a release only when a page loads.
  document.addEventListener("visibilitychange", () => {
    // This fails when offline, which is normal.
    if (!document.hidden) registration.update().catch(() => {});
  });
}

/**
 * Fetches the site's newest release, and reloads the page into it. Returns false, and does not
 * reload, if the site could not be reached.
 */
export async function reloadIntoNewestRelease(): Promise<boolean> {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  const isFetched = !registration || (await fetchNewest(registration));
  if (!isFetched && !registration?.waiting) return false;
  reloadInto(registration?.waiting);
  return true;
}

async function fetchNewest(registration: ServiceWorkerRegistration): Promise<boolean> {
  if (!(await registration.update().catch(() => null))) return false;
  const { installing } = registration;
  if (!installing) return true;
  await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  return installing.state !== "redundant";
}

/** Reloads into a stored release. With none, another tab may have let it take over already. */
function reloadInto(waiting: ServiceWorker | null | undefined): void {
  if (waiting) {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("take-over");
  } else location.reload();
}
