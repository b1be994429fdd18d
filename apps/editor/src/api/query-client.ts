import { ApiError } from "@signalbox/client";
import { MutationCache, notifyManager, QueryCache, QueryClient } from "@tanstack/react-query";
import { toast } from "../ui/toast.tsx";

export const ME_KEY = ["me"];

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;

/** Brings up the sign-in page if the error says that the sign-in has ended. */
export function noticeSignOut(error: unknown): void {
  if (hasStatus(error, 401)) queryClient.setQueryData(ME_KEY, null);
}

// A button is then `busy` before the next click or Enter can reach it. The default is a timer, which input can overtake.
notifyManager.setScheduler(queueMicrotask);

export const queryClient: QueryClient = new QueryClient({
  // The client retries what is safe to retry, and a server on this machine is there even when the network is not.
  defaultOptions: {
    queries: { retry: false, networkMode: "always", refetchOnWindowFocus: false, staleTime: 1000 },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({
    onError(error, _variables, _result, mutation) {
      noticeSignOut(error);
      if (!mutation.meta?.quiet) toast.error(error);
    },
  }),
});
