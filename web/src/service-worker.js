// Lets the page open while the server is down. The build puts FILES and CACHE above this text.
// The server is always asked first, so an upgrade shows at once. Nothing under /api is ever seen or kept.

self.addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(FILES))
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => {
  const dropOthers = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(
    caches
      .keys()
      .then(dropOthers)
      .then(() => self.clients.claim()),
  );
});

async function serverOrCopy(request, path) {
  const copy = () => caches.match(path, { cacheName: CACHE, ignoreVary: true });
  try {
    const response = await fetch(request);
    return response.status < 500 ? response : ((await copy()) ?? response);
  } catch {
    return (await copy()) ?? Response.error();
  }
}

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method === "GET" && origin === self.location.origin && FILES.includes(pathname)) {
    event.respondWith(serverOrCopy(event.request, pathname));
  }
});
