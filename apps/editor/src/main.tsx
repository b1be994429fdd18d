import "./api/no-eval.ts";
import "./ui/theme.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { Tooltip } from "radix-ui";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { meQuery } from "./api/queries.ts";
import { queryClient } from "./api/query-client.ts";
import { router } from "./app/router.tsx";
import { followTheme } from "./ui/theme.ts";
import { Toaster } from "./ui/toast.tsx";

followTheme();
// Neither need wait for the first render, nor for the other.
void router.load();
void queryClient.prefetchQuery(meQuery);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Tooltip.Provider delayDuration={400} disableHoverableContent>
        <RouterProvider router={router} />
        <Toaster />
      </Tooltip.Provider>
    </QueryClientProvider>
  </StrictMode>,
);
