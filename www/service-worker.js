// Answers for the page and its script when the network does not. The page fills the cache itself.

const home = new URL(".", location.href).href;

addEventListener("fetch", (/** @type {any} */ event) => {
  const path = event.request.url.slice(home.length).replace(/[?#].*/, "");
  if (!event.request.url.startsWith(home) || !["", "index.html", "quantum-reservoir.js"].includes(path))
    return;
  const key = path.endsWith(".js") ? event.request.url : home;
  const kept = () => caches.match(key, { cacheName: `quantum-reservoir ${home}`, ignoreVary: true });
  event.respondWith(fetch(event.request).catch(async () => (await kept()) ?? Response.error()));
});
