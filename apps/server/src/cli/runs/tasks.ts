import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../terminal.ts";

export const tasksCommand = clientCommand("tasks")
  .description("list whom a run has asked, and who decided")
  .argument("<run>", "the run's id")
  .addHelpText("after", examples('signalbox tasks "$run"'))
  .action(async (id: string, options: ConnectionOptions) => {
    const client = connect(options);
    await client.run(id);
    const questions = await client.list("GET /api/runs/:id/questions", { params: { id } });
    if (options.json) return printJson(questions);
    if (questions.length === 0) print("The run has asked nobody.");
    for (const { title, needs, people, outcome, tasks } of questions) {
      print(`${title}: ${needs} of ${people} must approve${outcome ? ` (${outcome})` : ""}`);
      for (const { id, person, status, decision, handedTo } of tasks) {
        const other = handedTo ? ` to ${handedTo}` : decision?.onBehalfOf ? ` by their deputy ${decision.by}` : "";
        print(`  ${id}  ${person}  ${status}${other}`);
      }
    }
  });

export const reassignCommand = clientCommand("reassign")
  .description("give an open task to someone else, as an admin")
  .argument("<task>", "its id, which `signalbox tasks` lists")
  .argument("<address>", "the email address of an enabled account")
  .addHelpText("after", examples('signalbox reassign "$task" ada@example.com'))
  .action(async (task: string, to: string, options: ConnectionOptions) => {
    const given = await connect(options).reassign(task, to);
    if (options.json) printJson(given);
    else print(`${to} now has the task ${given.id}.`);
  });
