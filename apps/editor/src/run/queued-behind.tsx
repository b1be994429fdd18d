import type { Run } from "@signalbox/model";
import { Callout } from "../ui/callout.tsx";
import { Mono } from "../ui/facts.tsx";
import { RunLink } from "./run-link.tsx";

export function QueuedBehind({ run: { concurrencyKey, queuedBehind = [] } }: { run: Run }) {
  return (
    <Callout className="m-4 mb-0">
      <p className="wrap-anywhere">
        Its pipeline has as many live runs{concurrencyKey === "" && " with no key"}
        {concurrencyKey && (
          <>
            {" "}
            for <Mono>{concurrencyKey}</Mono>
          </>
        )}{" "}
        as its settings allow. This one starts when there is room.
      </p>
      {queuedBehind.length > 0 && (
        <div className="mt-2 flex flex-col gap-1">
          <p className="text-muted text-xs">It waits behind</p>
          {queuedBehind.map((id) => (
            <RunLink key={id} id={id} withStatus />
          ))}
        </div>
      )}
    </Callout>
  );
}
