import { expect, test } from "vitest";
import { ADMIN, DAY, days, delay, finish, graph, numbers, onEachStore, set, wait } from "../../test/rig.ts";
import { taskIn } from "../state/tasks.ts";

const [ANN, BOB, CAT, DAN] = ["ann", "bob", "cat", "dan"].map((name) => `${name}@example.com`);
const MAILING = { post: { urlOf: (id, guest) => `${guest ? "link" : "page"}:${id}`, mails: true } };
const ask = (config) => ({ type: "ask", title: "Buy a desk", timeout: days(7), ...config });
const ending = (pin) => finish([pin, "{{ ask.decisions.map((d) => d.by) }}"]);
const CALL = { type: "http-request", url: "https://example.com", body: "{{ ask }}", method: "POST" };

const asking = (config, nodes, ...paths) =>
  graph(
    {
      start: { type: "manual" },
      ask: ask(config),
      yes: ending("yes"),
      no: ending("no"),
      late: ending("late"),
      ...nodes,
    },
    ...["start -> ask:approved -> yes", "ask:rejected -> no", "ask:timeout -> late", ...paths],
  );

onEachStore((newRig) => {
  async function office(options) {
    const rig = newRig({ slice: { rows: 2 }, ...options });
    const change = (address, fields) => rig.engine.changeAccount({ address, change: () => fields });
    for (const address of [ANN, BOB, CAT]) await change(address, { groups: ["directors"] });
    await change(DAN, {});
    const tasks = () => rig.rows("tasks").map(taskIn);
    const taskOf = (person) => tasks().findLast((task) => task.person === person).id;
    return Object.assign(rig, {
      change,
      tasks,
      taskOf,
      open: () =>
        tasks()
          .flatMap(({ status, person }) => (status === "open" ? person : []))
          .sort(),
      vote: async (person, approved, task = taskOf(person), more = {}) =>
        (await rig.engine.decide(task, { approved, ...more }, { person })).recorded,
      hand: (from, to) => rig.engine.reassign(taskOf(from), to, { kind: "person", name: from }),
      away(person, deputy) {
        const [from, until] = [rig.store.now, rig.store.now + DAY].map((time) => new Date(time).toISOString());
        return rig.engine.setAbsence(person, { deputy, from, until });
      },
      async endCalls() {
        for (const [index] of rig.calls.entries()) await rig.endCall(index, { outputs: {} });
      },
    });
  }

  test("two of three approve, each once, and the third's task closes", async () => {
    const rig = await office();
    const run = await rig.launch(asking({ people: ["Directors", "ANN@example.com"], needs: 2 }));
    expect(await Promise.all([rig.vote(CAT, true), rig.vote(CAT, true)])).toEqual([true, false]);
    expect(await Promise.all([rig.vote(ANN, true), rig.vote(BOB, false)])).toEqual([true, false]);
    expect(await rig.output(run)).toEqual(["yes", [CAT, ANN]]);
    expect([rig.open(), rig.leftovers(), rig.errors]).toEqual([[], [], []]);
    expect(rig.rows("audit").filter(({ action }) => action === "decide-task")).toHaveLength(2);
  });

  test("a long list of addresses is looked up over several commits, with the same result", async () => {
    const rig = await office();
    await rig.change(BOB, { disabled: true });
    const guests = numbers(30).map((n) => `guest${n}@example.com`);
    const people = [ANN, ...guests.slice(0, 10), BOB, ...guests.slice(10), DAN];
    const pipeline = await rig.publish(asking({ people, guests: true }));
    let commitsBefore = 0;
    await rig.watching(
      () => (commitsBefore += rig.rows("questions").length === 0 ? 1 : 0),
      () => rig.start(pipeline).then(() => rig.engine.tick()),
    );
    const tasks = rig.tasks().sort((a, b) => a.place - b.place);
    expect(tasks.map(({ person, guest = false }) => [person, guest])).toEqual(
      people.filter((person) => person !== BOB).map((person) => [person, guests.includes(person)]),
    );
    expect([commitsBefore, rig.errors]).toEqual([5, []]);
  });

  test.each([
    [{ needs: 1, rejections: 1 }, 1],
    [{ needs: 1, rejections: 2 }, 2],
    [{ needs: 2, rejections: 3 }, 2],
    [{ needs: "all", rejections: 3 }, 1],
  ])("with %j, it is rejected by %i", async (config, count) => {
    const rig = await office();
    const run = await rig.launch(asking({ people: "directors", ...config }));
    const voters = [ANN, BOB, CAT].slice(0, count);
    for (const voter of voters) await rig.vote(voter, false);
    expect(await rig.output(run)).toEqual(["no", voters]);
  });

  test("the excepted and the disabled get no task, and too few people is an error", async () => {
    const rig = await office();
    await rig.change(BOB, { disabled: true });
    const config = { people: ["directors", BOB, "new@example.com"], except: [ANN.toUpperCase(), null] };
    await rig.launch(asking(config));
    expect(rig.open()).toEqual([CAT, "new@example.com"]);
    const { error } = await rig.run(await rig.launch(asking({ ...config, needs: 3 })));
    expect(error.code).toBe("not-enough-people");
  });

  test("nothing but its owner's vote decides a task", async () => {
    const rig = await office();
    const run = await rig.launch(asking({ people: [ANN], remind: days(1) }));
    const { waits } = await rig.run(run);
    expect(waits).toMatchObject([{ kind: "people", answerWith: null }]);
    expect(await rig.answer(run, "ask", { wait: waits[0].id, payload: { approved: true } })).toBe(false);
    for (const decider of [{ person: BOB }, { guest: true }, { tester: ADMIN }])
      await expect(rig.engine.decide(rig.taskOf(ANN), { approved: true }, decider)).rejects.toMatchObject({
        status: 404,
      });
    expect(await rig.status(run)).toBe("waiting");
  });

  test("fields are needed only to approve, and others are left out", async () => {
    const rig = await office();
    const file = asking({ people: [ANN, BOB], rejections: 2, fields: [{ name: "limit", type: "number" }] });
    file.nodes.find(({ id }) => id === "yes").config.output = "{{ ask.decisions.map((d) => [d.fields, d.comment]) }}";
    const run = await rig.launch(file);
    await expect(rig.vote(ANN, true)).rejects.toMatchObject({ code: "payload-mismatch" });
    await rig.vote(BOB, false, undefined, { comment: "No" });
    await rig.vote(ANN, true, undefined, { fields: { limit: 5, more: 1 } });
    expect(await rig.output(run)).toEqual([
      [{}, "No"],
      [{ limit: 5 }, null],
    ]);
  });

  test("a vote after the deadline loses, and a deadline can be moved", async () => {
    const rig = await office();
    const run = await rig.launch(asking({ people: "directors", needs: 2, remind: days(2) }));
    await rig.engine.setDeadline((await rig.run(run)).waits[0].id, rig.store.now + 9 * DAY, ADMIN);
    await rig.pass(8 * DAY);
    expect([await rig.vote(ANN, true), (await rig.journal(run, "reminded")).length]).toEqual([true, 1]);
    rig.skip(DAY);
    expect(await rig.vote(BOB, true)).toBe(false);
    expect([await rig.output(run), rig.leftovers()]).toEqual([["late", [ANN]], []]);
  });

  test("a timeout that is not wired fails the run, and a retry asks anew", async () => {
    const rig = await office();
    const run = await rig.launch(graph({ start: { type: "manual" }, ask: ask({ people: [ANN] }) }, "start -> ask"));
    await rig.pass(7 * DAY);
    expect([(await rig.run(run)).error.code, rig.open()]).toEqual(["ask-timeout", []]);
    await rig.engine.retry(run, ADMIN);
    expect([await rig.vote(ANN, true), await rig.output(run)]).toEqual([true, null]);
  });

  test("a run that fails keeps its votes, its mail and its reminders for a retry", async () => {
    const rig = await office(MAILING);
    const file = asking(
      { people: "directors", needs: 2, remind: days(1) },
      { call: { ...CALL, body: "" } },
      "start -> call",
    );
    const run = await rig.launch(file);
    await rig.vote(ANN, true);
    await rig.endCall(0, { error: { code: "broken", message: "It broke." } });
    expect([await rig.status(run), await rig.vote(BOB, true), rig.rows("waits"), rig.rows("calls")]).toEqual([
      "failed",
      false,
      [],
      [],
    ]);
    rig.calls.length = 0;
    await rig.engine.retry(run, ADMIN);
    await rig.engine.tick();
    await rig.endCalls();
    await rig.pass(DAY);
    const mails = rig.calls.filter(({ node }) => !node).map(({ config }) => `${config().to} ${config().reminder}`);
    expect(mails.sort()).toEqual([`${BOB} 0`, `${BOB} 1`, `${CAT} 0`, `${CAT} 1`]);
    await rig.vote(BOB, true);
    expect(await rig.output(run)).toEqual(["yes", [ANN, BOB]]);
  });

  test("Notify runs for each person with their own outputs: at the start, when reminded and when handed a task", async () => {
    const rig = await office(MAILING);
    const nodes = {
      pause: delay(0.25),
      note: set({ told: "{{ (vars.told ?? []).concat([[ask.person, ask.reminder, ask.url.slice(0, 4)].join()]) }}" }),
    };
    const file = asking(
      { people: [ANN, BOB, "guest@example.com"], guests: true, needs: 2, remind: days(1) },
      nodes,
      "ask:notify -> pause -> note",
    );
    file.nodes.find(({ id }) => id === "yes").config.output = "{{ vars.told }}";
    const run = await rig.launch(file);
    await rig.pass(DAY / 2);
    await rig.vote(ANN, true);
    await rig.hand(BOB, DAN);
    for (let half = 0; half < 3; half++) await rig.pass(DAY / 2);
    await rig.vote(DAN, true);
    expect((await rig.output(run)).sort()).toEqual([
      ...[`${ANN},0,page`, `${BOB},0,page`, `${DAN},0,page`, `${DAN},1,page`],
      ...["guest@example.com,0,link", "guest@example.com,1,link"],
    ]);
    expect([rig.calls, rig.leftovers(), rig.errors]).toEqual([[], [], []]);
  });

  test("a Notify branch that is parked closes with the question, and holds up no Join", async () => {
    const rig = await office();
    const nodes = {
      start: { type: "manual" },
      ask: ask({ people: "directors" }),
      pause: delay(3),
      join: { type: "join" },
    };
    const run = await rig.launch(graph(nodes, "start -> ask:approved -> join", "ask:notify -> pause", "start -> join"));
    await rig.vote(ANN, true);
    expect([await rig.output(run), rig.leftovers()]).toEqual([null, []]);
  });

  test("a task is handed on only to an enabled account that has not been asked and is not excepted", async () => {
    const rig = await office();
    const run = await rig.launch(asking({ people: [ANN, BOB], except: [CAT] }));
    const refusals = { [ANN]: "own-account", [BOB]: "already-asked", [CAT]: "excepted", "x@example.com": "no-account" };
    for (const [to, code] of Object.entries(refusals)) await expect(rig.hand(ANN, to)).rejects.toMatchObject({ code });
    expect(await rig.hand(ANN, DAN)).toBe(await rig.hand(ANN, DAN));
    await expect(rig.hand(BOB, DAN)).rejects.toMatchObject({ code: "already-asked" });
    await expect(rig.vote(ANN, true)).rejects.toMatchObject({ status: 404 });
    await rig.vote(DAN, true);
    expect(await rig.output(run)).toEqual(["yes", [DAN]]);
  });

  test("a deputy decides for someone who is away, and still has one vote", async () => {
    const rig = await office(MAILING);
    for (const [person, deputy] of [
      [ANN, DAN],
      [BOB, DAN],
      [CAT, ANN],
    ])
      await rig.away(person, deputy);
    const run = await rig.launch(asking({ people: "directors", needs: 2 }));
    await rig.engine.tick();
    await rig.endCalls();
    expect(rig.calls.map(({ config }) => config().to).sort()).toEqual([ANN, BOB, CAT, DAN, DAN]);
    await expect(rig.vote(ANN, true, rig.taskOf(CAT))).rejects.toMatchObject({ code: "already-asked" });
    expect([await rig.vote(DAN, true, rig.taskOf(ANN)), await rig.vote(ANN, true)]).toEqual([true, false]);
    await expect(rig.vote(DAN, true, rig.taskOf(BOB))).rejects.toMatchObject({ code: "already-asked" });
    rig.skip(DAY);
    await expect(rig.vote(DAN, true, rig.taskOf(BOB))).rejects.toMatchObject({ status: 404 });
    expect((await rig.journal(run, "decision")).map(({ output }) => [output.by, output.onBehalfOf])).toEqual([
      [DAN, ANN],
    ]);
  });

  test("tasks close when their run is cancelled, their side branch ends, or their caller lets go", async () => {
    const rig = await office();
    const child = await rig.publish(asking({ people: "directors", remind: days(1) }));
    const run = await rig.launch(
      graph(
        {
          start: { type: "manual" },
          hold: wait("Go"),
          each: { type: "for-each", items: [1, 2, 3], concurrency: 3 },
          ask: ask({ people: "directors" }),
          pause: delay(3),
          call: { type: "call-pipeline", pipeline: child },
          rest: delay(30),
        },
        ...["start -> hold -> rest", "hold:waiting -> each:each -> ask:notify -> pause", "hold:waiting -> call"],
      ),
    );
    const other = await rig.start(child);
    await rig.engine.tick();
    expect(rig.open()).toHaveLength(15);
    await Promise.all([rig.emit("Go"), rig.cancel(other)]);
    await rig.engine.tick();
    expect([rig.open(), await rig.parkedAt(run), rig.errors]).toEqual([[], ["rest"], []]);
    await rig.engine.purgeRuns([other], rig.store.now + 1);
    expect([rig.rows("tasks").length, rig.rows("questions").length]).toEqual([12, 4]);
  });

  test("mail is tried again, is not sent about a closed task, and never fails the run", async () => {
    const rig = await office(MAILING);
    const run = await rig.launch(asking({ people: [ANN, BOB], needs: 2 }));
    await rig.engine.tick();
    const error = { code: "email-failed", message: "It is down." };
    for (const index of [0, 1]) await rig.endCall(index, { error, retryIn: 1000 });
    await rig.vote(ANN, true);
    await rig.pass(1000);
    await rig.endCall(2, { error });
    expect(rig.calls.slice(2).map(({ config, attempt }) => [config().to, attempt])).toEqual([[BOB, 2]]);
    expect([await rig.status(run), rig.rows("calls")]).toEqual(["waiting", []]);
    expect(rig.tasks().find(({ person }) => person === BOB).mailError).toBe("It is down.");
  });

  test("a test run's tasks are on nobody's list, send no mail, and are decided by its author alone", async () => {
    const rig = await office(MAILING);
    const { runId } = await rig.engine.startRun({
      pipeline: "draft",
      draft: asking({ people: [ANN] }),
      payload: {},
      by: ADMIN,
    });
    expect([rig.rows("tasks")[0].person, rig.rows("calls")]).toEqual([null, []]);
    await expect(rig.vote(ANN, true)).rejects.toMatchObject({ status: 404 });
    await rig.engine.decide(rig.taskOf(ANN), { approved: true }, { tester: ADMIN });
    expect(await rig.output(runId)).toEqual(["yes", [ANN]]);
    expect(rig.rows("audit").filter(({ action }) => action === "decide-task")).toEqual([]);
  });

  test("a decision for a run that was retried into a queue is answered at once, and can be made in its turn", async () => {
    const rig = await office();
    const file = asking({ people: [ANN] }, { call: { ...CALL, body: "" } }, "start -> call");
    const pipeline = await rig.publish({ ...file, settings: { concurrency: { limit: 1 } } });
    const run = await rig.start(pipeline);
    const task = rig.taskOf(ANN);
    await rig.endCall(0, { error: { code: "broken", message: "It broke." } });
    const other = await rig.start(pipeline);
    await rig.engine.retry(run, ADMIN);
    const reply = await rig.watching(
      (changes) => expect(changes).toEqual({}),
      () => rig.engine.decide(task, { approved: true }, { person: ANN }),
    );
    expect(reply).toMatchObject({ recorded: false, reason: expect.stringContaining("is in a queue") });
    await rig.cancel(other);
    expect(await rig.vote(ANN, true, task)).toBe(true);
  });
});
