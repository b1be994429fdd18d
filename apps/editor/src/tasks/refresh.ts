import { queryClient } from "../api/query-client.ts";

/** Resolves once what is shown of tasks and absences has been fetched anew. */
export const refreshTasks = (): Promise<void> =>
  queryClient.invalidateQueries({
    predicate: ({ queryKey: [route] }) => /tasks|absence|questions/.test(String(route)),
  });
