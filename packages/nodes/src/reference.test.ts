import { expect, test } from "vitest";
import { nodeReference } from "./reference.ts";

test("docs/nodes.md says what the definitions say", async () => {
  await expect(nodeReference()).toMatchFileSnapshot("../../../docs/nodes.md");
});
