import { newPerson } from "@signalbox/testing/people";
import { ONE_DAY, sequence } from "@signalbox/testing/pipelines";
import { check, inParallel, median, milliseconds, percentile } from "./measure.ts";
import { startSignalbox } from "./signalbox.ts";
import { show, table } from "./table.ts";

const GROUP_SIZE = 1000;
const ASKS_OF_EACH_GROUP = 10;
const LISTS = 200;

/** Each account is in one group, and so has ten open tasks. The person whose list is timed is in every group. */
export async function measureTasks(accounts: number, databaseUrl?: string): Promise<void> {
  const box = await startSignalbox(databaseUrl);
  const groups = Array.from({ length: Math.ceil(accounts / GROUP_SIZE) }, (_, index) => `group${index}`);
  const tasks = groups.length * GROUP_SIZE * ASKS_OF_EACH_GROUP;
  try {
    await inParallel(groups.length * (GROUP_SIZE - 1), (index) =>
      box.http.post("/api/users", { email: `u${index}@example.test`, groups: [groups[index % groups.length]] }),
    );
    const { client } = await newPerson(box.server, { groups });
    const ask = { type: "ask", people: "{{ start.payload }}", title: "May we?", message: "Please.", timeout: ONE_DAY };
    await box.server.publish(sequence({ ask }), "ask");
    const asking: number[] = [];
    for (let round = 0; round < ASKS_OF_EACH_GROUP; round++)
      for (const group of groups) asking.push(await milliseconds(() => box.start("ask", group)));
    const listed = Math.min(asking.length, 100);
    const list = () => client.request("GET /api/tasks").then((page) => check(page.tasks.length === listed, page));
    const listing = await inParallel(LISTS, () => milliseconds(list), 1);

    const row = table(
      `${show(accounts)} accounts and ${show(tasks)} open tasks: ${box.name}`,
      "figure",
      "median",
      "p99",
    );
    row("asking a group of 1,000, ms", median(asking), percentile(asking, 0.99));
    row(`listing a person's ${listed} tasks, ms`, median(listing), percentile(listing, 0.99));
  } finally {
    await box.stop();
  }
}
