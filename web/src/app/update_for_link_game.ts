/** Updates the page on demand, when a friend or a server has a later release. */

/**
 * Fetches the site's newest release, and reloads the page into it. Returns false, and does not
 * reload, if the site could not be reached.
 */
export async function reloadIntoNewestRelease(): Promise<boolean> {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  const isFetched = !registration || (await fetchNewest(registration));
  if (registration?.waiting) {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take-over");
  } else if (isFetched) location.reload();
  else return false;
  return true;
}

async function fetchNewest(registration: ServiceWorkerRegistration): Promise<boolean> {
  if (!(await registration.update().catch(() => null))) return false;
  const { installing } = registration;
  if (!installing) return true;
  await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  return installing.state !== "redundant";
}
