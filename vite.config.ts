import { defineConfig, type Plugin } from "vite";

/** The preview server compresses each script that it sends, which takes longer than to send a dataset. */
const datasetsAsTheyAre: Plugin = {
  name: "datasets-as-they-are",
  configurePreviewServer({ middlewares }) {
    middlewares.use((request, _, next) => {
      if (request.url?.includes(".gz.js")) delete request.headers["accept-encoding"];
      next();
    });
  },
};

// Modules and URL workers fail on file:// and in sandboxes. So the worker is inline, and scripts/site.mjs
// joins the CommonJS chunks into two classic scripts.
export default defineConfig({
  publicDir: false,
  appType: "mpa",
  logLevel: "info",
  plugins: [datasetsAsTheyAre],
  worker: { format: "iife" },
  build: {
    target: ["chrome102", "firefox113", "safari16.4"],
    lib: { entry: ["www/main.ts", "www/later.ts"], formats: ["cjs"] },
  },
});
