import { statSync } from "node:fs";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const size = (path: string) => statSync(new URL(path, import.meta.url)).size;

export default defineConfig({
  base: "./",
  appType: "mpa",
  define: {
    BYTES: {
      runtime: size("node_modules/pyodide/pyodide.asm.wasm"),
      stdlib: size("generated/stdlib.zip"),
      engine: size("generated/engine.zip"),
      networkx: size("generated/networkx.zip"),
      numpy: size("generated/numpy.zip"),
    },
  },
  build: {
    license: { fileName: "licenses.txt" },
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
  },
  // Pyodide's loader also has code for Node, and an `eval` that the engine never reaches.
  worker: {
    format: "es",
    rolldownOptions: { external: [/^node:/, "ws"], checks: { eval: false, commonJsVariableInEsm: false } },
  },
  plugins: [
    VitePWA({
      manifest: false,
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*"],
        maximumFileSizeToCacheInBytes: 20e6,
        inlineWorkboxRuntime: true,
        navigateFallback: null,
        ignoreURLParametersMatching: [/.*/],
        skipWaiting: true,
        clientsClaim: true,
      },
    }),
  ],
});
