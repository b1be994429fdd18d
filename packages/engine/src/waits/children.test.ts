import { expect, test } from "vitest";
import { child, finish, graph, onEachStore, request, sequence, wait } from "../../test/rig.ts";

const beside = (call) =>
  graph(
    { start: { type: "manual" }, call, hold: wait("Done"), done: finish(1) },
    "start -> call",
    "start -> hold -> done",
  );
const fromSideBranch = (call) =>
  graph(
    { start: { type: "manual" }, call, hold: wait("Done"), next: wait("Next") },
    "start -> hold -> next",
    "hold:waiting -> call",
  );

onEachStore((newRig) => {
  describeClosing("a Finish", beside);
  describeClosing("the end of the wait whose side branch called it", fromSideBranch);

  function describeClosing(cause, parentOf) {
    async function closed(file, more) {
      const rig = newRig();
      const grandchild = await rig.publish(sequence({ hold: wait("Never") }), "grandchild");
      const pipeline = await rig.publish(file);
      await rig.launch(parentOf(child(pipeline, more)));
      await rig.emit("Done");
      return { rig, statuses: () => [...rig.runsOf(pipeline), ...rig.runsOf(grandchild)].map(({ status }) => status) };
    }

    test(`${cause} cancels a child that is parked, and its own child`, async () => {
      const { statuses } = await closed(sequence({ call: child("grandchild") }));
      expect(statuses()).toEqual(["cancelled", "cancelled"]);
    });

    test(`after ${cause}, a child's call goes on, and the child gets as far as its next wait`, async () => {
      const { rig, statuses } = await closed(sequence({ mail: request(), hold: wait("Never") }));
      expect([statuses(), rig.calls[0].signal.aborted]).toEqual([["running"], false]);
      await rig.endCall(0, { outputs: {} });
      expect(statuses()).toEqual(["cancelled"]);
    });

    test(`after ${cause}, a child that never parks completes`, async () => {
      const { rig, statuses } = await closed(sequence({ mail: request() }));
      await rig.endCall(0, { outputs: {} });
      expect(statuses()).toEqual(["completed"]);
    });

    test(`${cause} leaves a child that nobody waited for`, async () => {
      const { statuses } = await closed(sequence({ hold: wait("Never") }), { wait: false });
      expect(statuses()).toEqual(["waiting"]);
    });
  }
});
