import type { JsonObject } from "@signalbox/model";
import type { Scenario } from "@signalbox/rehearsal";
import { api } from "../api/client.ts";
import { hasStatus, queryClient } from "../api/query-client.ts";
import { routeQuery } from "../api/route-query.ts";

/** The server takes only what is a test, so these need no second check. */
const asTests = ({ scenarios }: { scenarios: JsonObject[] }) => scenarios as Scenario[];

export const testsQuery = (id: string) => ({
  ...routeQuery("GET /api/pipelines/:id/scenarios", { params: { id } }),
  select: asTests,
});

/** Changes the list as the server has it now, so that what someone else has saved meanwhile is kept. */
export async function changeTests(id: string, change: (tests: Scenario[]) => Scenario[]): Promise<void> {
  const params = { id };
  const stored = await api.request("GET /api/pipelines/:id/scenarios", { params });
  const body = { scenarios: change(asTests(stored)) as JsonObject[] };
  if (JSON.stringify(body.scenarios) === JSON.stringify(stored.scenarios)) return;
  try {
    const headers = { "if-match": `"${stored.revision}"` };
    const { revision } = await api.request("PUT /api/pipelines/:id/scenarios", { params, headers, body });
    queryClient.setQueryData(testsQuery(id).queryKey, { ...body, revision });
  } catch (error) {
    if (!hasStatus(error, 412)) throw error;
    await changeTests(id, change);
  }
}

/** Adds a test, or puts it in the place of the one that is named. */
export const saveTest = (id: string, test: Scenario, replacing?: string): Promise<void> =>
  changeTests(id, (tests) => {
    if (test.name !== replacing && tests.some(({ name }) => name === test.name)) {
      throw new Error("Another test has this name.");
    }
    const index = tests.findIndex(({ name }) => name === replacing);
    return index < 0 ? [...tests, test] : tests.with(index, test);
  });
