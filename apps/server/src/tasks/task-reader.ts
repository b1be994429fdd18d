import {
  absenceIn,
  indexKey,
  isAway,
  isExcepted,
  isOwnId,
  ownerOf,
  type QuestionBody,
  type StoredTask,
  taskIdOf,
  taskIn,
} from "@signalbox/engine";
import type { Account, Actor, AskedQuestion, Task, TaskDetail } from "@signalbox/model";
import {
  fillPage,
  listAbsencesCoveredBy,
  listQuestionIds,
  listTasks,
  type PageRequest,
  readRows,
  tasksOfQuestion,
} from "@signalbox/store";
import type { Services } from "../services.ts";

/** A message may be long, and a question may have many tasks. */
const LONGEST_PAGE = { tasks: 200, questions: 20 };
const READ_AT_ONCE = { tasks: 10, questions: 1 };
const MOST_TASKS_SHOWN = 500;
/** How far up a chain of runs it looks for whoever began it. */
const MOST_PARENTS = 10;

interface Asked extends QuestionBody {
  /** Its wait's, while that is open. */
  deadline?: number | null;
}

export interface FoundTask {
  task: StoredTask;
  question: Asked;
}

const atMost = (most: number, page: PageRequest) => ({ ...page, limit: Math.min(page.limit, most) });
const isoTime = (time: number) => new Date(time).toISOString();

/** A task is marked as closed only after its wait has gone, and not at all while its run has failed. */
function statusOf({ task, question }: FoundTask): Task["status"] {
  if (task.status === "stood-in") return task.decision?.approved ? "approved" : "rejected";
  if (task.status !== "open" || question.deadline !== undefined) return task.status;
  return question.outcome ? "closed" : "on-hold";
}

function taskView(found: FoundTask): Task {
  const { title, message, at, deadline } = found.question;
  const { question, decision, handedFrom, handedTo } = found.task;
  // A deputy's own row stands for the task that they decided.
  const person = decision?.onBehalfOf ?? found.task.person;
  const id = person === found.task.person ? found.task.id : taskIdOf(question, person);
  const status = statusOf(found);
  return {
    ...{ id, runId: ownerOf(id), title, message, askedAt: isoTime(at) },
    deadline: status === "open" && deadline ? isoTime(deadline) : null,
    ...{ person, status, decision, handedFrom, handedTo },
  };
}

/** Reads tasks for those who may see them. What may be done with one is for the engine to say. */
export class TaskReader {
  constructor(private readonly services: Pick<Services, "store" | "engine">) {}

  /** A real run's task, whoever's it is. */
  async find(id: string): Promise<FoundTask | undefined> {
    const rows = await readRows(this.services.store, "tasks", [id].filter(isOwnId));
    const [found] = await this.withQuestions(rows.map(taskIn));
    return found && !found.question.test && found.task.status !== "stood-in" ? found : undefined;
  }

  async findFor(account: Account, id: string): Promise<FoundTask | undefined> {
    const found = await this.find(id);
    if (!found || [found.task.person, found.task.decision?.by].includes(account.email)) return found;
    if (!(await this.peopleCoveredBy(account)).includes(found.task.person)) return undefined;
    return (await this.withoutBarred(account, [found]))[0];
  }

  async list(account: Account, decided: boolean, page: PageRequest) {
    const filter: Parameters<typeof listTasks>[1] = decided
      ? { people: [account.email], statuses: ["approved", "rejected", "stood-in"] }
      : { people: [account.email, ...(await this.peopleCoveredBy(account))], statuses: ["open"] };
    const listed = await listTasks(this.services.store, filter, atMost(LONGEST_PAGE.tasks, page));
    const { rows, next } = await fillPage(listed, READ_AT_ONCE.tasks, (some) => this.withQuestions(some.map(taskIn)));
    const found = await this.withoutBarred(account, rows);
    return { tasks: found.map(taskView).filter(({ status }) => decided || status === "open"), next };
  }

  async detail(found: FoundTask): Promise<TaskDetail> {
    const { store, engine } = this.services;
    const { people, needs, fields, outcome = null, pipeline } = found.question;
    const [decided, askedBy, catalog] = await Promise.all([
      tasksOfQuestion(store, found.task.question, MOST_TASKS_SHOWN, true),
      this.starterOf(ownerOf(found.task.id)),
      engine.catalog(),
    ]);
    const models = [...catalog.models].filter(([name]) => fields.some(({ type }) => type === name));
    return {
      ...taskView(found),
      ...{ people, needs, fields, outcome, askedBy, models: Object.fromEntries(models) },
      pipelineName: catalog.pipelines.get(pipeline)?.name ?? pipeline,
      decisions: decided.flatMap((row) => taskIn(row).decision ?? []).sort((a, b) => a.at.localeCompare(b.at)),
    };
  }

  async questionsOf(runId: string, page: PageRequest): Promise<{ questions: AskedQuestion[]; next: string | null }> {
    const listed = await listQuestionIds(this.services.store, runId, atMost(LONGEST_PAGE.questions, page));
    const { rows, next } = await fillPage(listed, READ_AT_ONCE.questions, (ids) => this.questionViews(ids));
    return { questions: rows, next };
  }

  private async questionViews(ids: string[]): Promise<AskedQuestion[]> {
    const { store } = this.services;
    const asked = await this.readQuestions(ids);
    const questions = [...asked].map(async ([id, question]) => {
      const { title, message, people, needs, fields, outcome = null } = question;
      const tasks = (await tasksOfQuestion(store, id, MOST_TASKS_SHOWN))
        .map(taskIn)
        .sort((a, b) => a.place - b.place || Number(!a.handedTo) - Number(!b.handedTo))
        .map((task) => {
          const { id, person, decision, handedFrom, handedTo, guest = false, mailError } = task;
          return { id, person, status: statusOf({ task, question }), decision, handedFrom, handedTo, guest, mailError };
        });
      return { id, title, message, people, needs, fields, outcome, tasks };
    });
    return Promise.all(questions);
  }

  async absenceOf({ email }: Account) {
    const [row] = await readRows(this.services.store, "absences", [indexKey(email)]);
    if (!row) return null;
    const { deputy, from, until } = absenceIn(row);
    return Date.parse(until) > Date.now() ? { deputy, from, until } : null;
  }

  private async peopleCoveredBy({ email }: Account): Promise<string[]> {
    const absences = (await listAbsencesCoveredBy(this.services.store, email)).map(absenceIn);
    return absences.filter((absence) => isAway(absence, Date.now())).map(({ person }) => person);
  }

  /** Leaves out the tasks of others that their deputy could not decide. */
  private async withoutBarred(account: Account, all: FoundTask[]): Promise<FoundTask[]> {
    const others = all.filter(({ task }) => task.person !== account.email);
    const ownIds = others.map(({ task }) => taskIdOf(task.question, account.email));
    const askedIn = new Set((await readRows(this.services.store, "tasks", ownIds)).map(({ question }) => question));
    return all.filter(
      ({ task, question }) =>
        task.person === account.email || !(askedIn.has(task.question) || isExcepted(question, account)),
    );
  }

  private async readQuestions(ids: string[]): Promise<Map<string, Asked>> {
    const { store } = this.services;
    // In this order, a wait that ends in between is not taken for one that is set aside.
    const deadlines = new Map((await readRows(store, "waits", ids)).map(({ id, dueAt }) => [id, dueAt]));
    const rows = await readRows(store, "questions", ids);
    return new Map(rows.map(({ id, body }) => [id, { ...JSON.parse(body), deadline: deadlines.get(id) }]));
  }

  private async withQuestions(tasks: StoredTask[]): Promise<FoundTask[]> {
    const questions = await this.readQuestions([...new Set(tasks.map(({ question }) => question))]);
    return tasks.flatMap((task) => {
      const question = questions.get(task.question);
      return question ? { task, question } : [];
    });
  }

  private async starterOf(runId: string, parents = 0): Promise<Actor | null> {
    const [started] = (await this.services.engine.read.journal(runId, { limit: 1, values: false })).entries;
    const by = started?.by ?? null;
    return by?.kind === "run" && by.name && parents < MOST_PARENTS ? this.starterOf(by.name, parents + 1) : by;
  }
}
