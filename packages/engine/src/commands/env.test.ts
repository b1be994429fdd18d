import { expect, test } from "vitest";
import { ADMIN, DAY, delay, finish, graph, onEachStore, sequence, set } from "../../test/rig.ts";

onEachStore((newRig) => {
  test("a step reads the value that is set when it runs", async () => {
    const rig = newRig();
    await rig.engine.setEnv("LIMIT", 1);
    const file = sequence({
      first: set({ a: "{{ env.LIMIT }}" }),
      pause: delay(1),
      done: finish("{{ [vars.a, env.LIMIT] }}"),
    });
    const run = await rig.launch(file);
    await rig.engine.setEnv("LIMIT", 0);
    await rig.pass(DAY);
    expect(await rig.output(run)).toEqual([1, 0]);
  });

  test.each(["{{ env.URL }}", "{{ env.URL }}/a", "{{ env.URL.trim() }}", "{{ env['U' + 'RL'] }}"])(
    "%s fails while the value is unset, and a retry reads it",
    async (output) => {
      const rig = newRig();
      const run = await rig.launch(sequence({ done: finish(output) }));
      expect((await rig.run(run)).error).toMatchObject({
        code: "unknown-env",
        message: expect.stringContaining('"URL"'),
      });
      await rig.engine.setEnv("URL", "here");
      await rig.engine.retry(run, ADMIN);
      expect(await rig.output(run)).toMatch(/^here/);
    },
  );

  test("a value that the expression does not come to need not be set", async () => {
    const rig = newRig();
    expect(await rig.output(await rig.launch(sequence({ done: finish("{{ run.key ? env.URL : 1 }}") })))).toBe(1);
  });

  test("a node named env hides the environment", async () => {
    const rig = newRig();
    await rig.engine.setEnv("payload", "the server's");
    const file = graph({ env: { type: "manual" }, done: finish("{{ env.payload.a }}") }, "env -> done");
    expect(await rig.output(await rig.launch(file, { a: 1 }))).toBe(1);
  });

  test("a field that also reads a secret has the value of its step's time", async () => {
    const rig = newRig();
    const file = sequence({ call: { type: "http-request", url: "{{ env.URL }}/?key={{ secrets.key }}" } });
    await rig.launch(file);
    await rig.engine.setEnv("URL", "https://crm.example");
    await rig.launch(file);
    await rig.engine.deleteEnv("URL");
    expect(() => rig.calls[0].config({ key: "k" })).toThrow(expect.objectContaining({ code: "unknown-env" }));
    expect(rig.calls[1].config({ key: "k" }).url).toBe("https://crm.example/?key=k");
  });
});
