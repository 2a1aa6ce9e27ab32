/** Once the page runs, has the service worker keep a copy of the very files that it runs on. */
export async function keepOfflineCopy() {
  const folder = new URL(".", import.meta.url).href;
  const files = performance
    .getEntriesByType("resource")
    .map(({ name }) => name)
    .filter((url) => url.startsWith(folder) && !url.startsWith(`${folder}fonts/`));
  try {
    await navigator.serviceWorker.register(new URL("service_worker.js", folder));
    const { active } = await navigator.serviceWorker.ready;
    active?.postMessage({ page: location.href.split("#")[0], files: [...new Set(files)] });
  } catch {
    // Over plain HTTP and in some private windows there are none, and the page works online only.
  }
}
