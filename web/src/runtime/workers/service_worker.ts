// The service worker: stores one whole release and serves it, with or without a network.

import { notificationFor } from "../../words/push_notifications.ts";

declare const self: ServiceWorkerGlobalScope;
/** Every file of this release with its hash, and each HTML page's text. Written by `tools/site`. */
declare const RELEASE: {
  name: string;
  files: Record<string, string>;
  pages: Record<string, string>;
};

const SCOPE = self.registration.scope;
// Other copies of the game may be served from other folders of the same origin.
const CACHE_PREFIX = `everylastcity ${SCOPE} `;
const CACHE = CACHE_PREFIX + RELEASE.name;
const PAGE = "index.html";
/** The paths that include their content's hash, and so mean the same in every release. */
const HASHED = /^(assets|python|editor)\//;
/**
 * The paths that only the workshop needs. They are stored only when a page asks, to keep the first
 * visit small.
 */
const WORKSHOP_ONLY = /^(editor|examples)\//;
/** The page itself fetches and keeps these, if it ever needs one. See `archive_cache.ts`. */
const ARCHIVES = /^archives\//;
/** The page fetches and keeps this too. See `scenario_library_file.ts`. */
const SCENARIOS = /^scenarios\//;
const SCENARIO_CACHE = `everylastcity-scenarios ${SCOPE}`;

self.addEventListener("install", (event) => event.waitUntil(store(false).then(renewScenarios)));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => {
  if (event.data === "take-over") event.waitUntil(self.skipWaiting());
  // This fails when offline, which is normal. The page will ask again.
  if (event.data === "stock-up") event.waitUntil(store(true).catch(() => {}));
  if (event.data === "opened") event.waitUntil(dropOldReleases(event.source as Client));
});
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(SCOPE)) return;
  const path = url.slice(SCOPE.length).replace(/[?#].*/, "") || PAGE;
  if (!Object.hasOwn(RELEASE.files, path) && !HASHED.test(path)) return;
  event.respondWith(stored(path).then((response) => response ?? fetch(event.request)));
});

self.addEventListener("push", (event) => {
  event.waitUntil(self.registration.showNotification(...notificationFor(event.data?.json())));
});
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const { tag } = event.notification;
  if (tag) event.waitUntil(visit(`${SCOPE}#game=${tag}`));
});

async function visit(address: string): Promise<unknown> {
  const [tab] = await self.clients.matchAll({ type: "window" });
  return tab ? (await tab.focus()).navigate(address) : self.clients.openWindow(address);
}

/**
 * Caches this release's main files, or with `extras` its workshop files. It fails if the host lacks
 * any, so a half-deployed release is never used.
 */
async function store(extras: boolean): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all(
    Object.entries(RELEASE.files).map(async ([path, integrity]) => {
      if (ARCHIVES.test(path) || SCENARIOS.test(path)) return;
      if (WORKSHOP_ONLY.test(path) !== extras) return;
      if (await cache.match(path)) return;
      const response = (await stored(path)) ?? (await fetchFile(path, integrity));
      // A browser refuses a redirected response for a page, so only the content is kept.
      await cache.put(path, new Response(await response.blob(), { headers: response.headers }));
    }),
  );
}

/** If an earlier release's scenarios were kept, keeps this release's, so that they stay offline. */
async function renewScenarios(): Promise<void> {
  if (!(await caches.has(SCENARIO_CACHE))) return;
  const cache = await caches.open(SCENARIO_CACHE);
  for (const [path, integrity] of Object.entries(RELEASE.files)) {
    if (!SCENARIOS.test(path) || (await cache.match(path))) continue;
    await cache.put(path, await fetchExactly(path, integrity));
  }
}

async function dropOldScenarios(): Promise<void> {
  if (!(await caches.has(SCENARIO_CACHE))) return;
  const cache = await caches.open(SCENARIO_CACHE);
  for (const { url } of await cache.keys())
    if (!Object.hasOwn(RELEASE.files, url.slice(SCOPE.length))) await cache.delete(url);
}

function fetchFile(path: string, integrity: string): Promise<Response> {
  const built = RELEASE.pages[path];
  return built === undefined ? fetchExactly(path, integrity) : fetchPage(path, built);
}

/**
 * Some hosts add to HTML pages or minify them, so a page has no fixed hash. The host's page only has
 * to name this release's scripts. What is stored is the page as it was built, with the host's headers.
 */
async function fetchPage(path: string, built: string): Promise<Response> {
  const response = await fetch(path, { cache: "reload" });
  const served = await response.text();
  const scripts = Object.keys(RELEASE.files).filter(
    (file) => HASHED.test(file) && file.endsWith(".js") && built.includes(file),
  );
  if (!response.ok || !scripts.every((script) => served.includes(script))) {
    throw new Error(`Failed to fetch ${path} of this release.`);
  }
  const headers = new Headers(response.headers);
  headers.delete("Content-Length");
  headers.set("Content-Type", "text/html; charset=utf-8");
  return new Response(built, { headers });
}

async function fetchExactly(path: string, integrity: string): Promise<Response> {
  // The page has just fetched the large files, so the browser's own cache is tried first.
  return fetch(path, { integrity, cache: HASHED.test(path) ? "force-cache" : "reload" }).catch(() =>
    fetch(path, { integrity, cache: "reload" }),
  );
}

/** A tab that is still on an older release finds its hashed files in that release's cache. */
function stored(path: string): Promise<Response | undefined> {
  return caches.match(path, HASHED.test(path) ? {} : { cacheName: CACHE });
}

/** Deletes the caches of older releases, unless another tab is open and may still be using one. */
async function dropOldReleases(opened: Client): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window" });
  const names = await caches.keys();
  if (tabs.some((tab) => tab.id !== opened.id)) return;
  if (self.registration.installing || self.registration.waiting) return;
  const old = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await dropOldScenarios();
}
