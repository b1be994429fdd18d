import { promises } from "node:dns";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { AddressGuard } from "./address-guard.ts";

test("connections to one name share a look-up while it lasts, and each is judged by its own guard", async () => {
  const found = [{ address: "127.0.0.1", family: 4 }];
  const resolver = vi.spyOn(promises, "lookup").mockResolvedValue(found);
  onTestFinished(() => resolver.mockRestore());
  const ask = (...allowed) => promisify(new AddressGuard(allowed).lookup)("localhost", { all: true });

  const refused = expect(ask()).rejects.toMatchObject({ code: "host-not-allowed" });
  expect(await Promise.all(Array.from({ length: 100 }, () => ask("localhost")))).toEqual(Array(100).fill(found));
  await refused;
  expect(resolver).toHaveBeenCalledTimes(1);

  resolver.mockRejectedValueOnce(new Error("no answer"));
  await expect(ask("localhost")).rejects.toThrow("no answer");
  expect(await ask("localhost")).toEqual(found);
});
