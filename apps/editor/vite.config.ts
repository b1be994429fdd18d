import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { nodeIcons } from "./node-icons-plugin.ts";

// The Host header stays the browser's, so that the server finds the Origin of a change to be its own.
const server = { target: "http://127.0.0.1:4680", changeOrigin: false };

export default defineConfig({
  plugins: [react(), tailwindcss(), nodeIcons()],
  // The content security policy allows no font from a data: address.
  build: { assetsInlineLimit: 0 },
  server: { proxy: { "/api": server, "/hooks": server, "/links": server, "^/\\?token=": server } },
});
