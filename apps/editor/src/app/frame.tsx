import { Outlet } from "@tanstack/react-router";
import { CloudOff } from "lucide-react";
import { Suspense } from "react";
import { useLiveUpdates } from "../api/live-updates.ts";
import { useAnswering } from "../run-actions/answering.ts";
import { Pending } from "../ui/empty-state.tsx";
import { lazyExport } from "../ui/lazy-export.ts";
import { Navigation } from "./navigation.tsx";
import { PausedNotice } from "./paused-notice.tsx";
import { useSignIn } from "./sign-in.ts";
import { SignInPage } from "./sign-in-page.tsx";

const AnswerDialog = lazyExport(
  () => import("../run-actions/answer-dialog.tsx"),
  (module) => module.AnswerDialog,
);

const EmitPage = lazyExport(
  () => import("./emit-page.tsx"),
  (module) => module.EmitPage,
);

export function Frame() {
  const { me, isOver } = useSignIn();
  if (isOver) return null;
  if (me.data?.scopes.includes("read")) return <SignedIn />;
  return (
    <main className="flex min-h-dvh flex-col">
      <Suspense>
        {me.data ? <EmitPage name={me.data.name} /> : me.data === null ? <SignInPage /> : <Pending query={me} />}
      </Suspense>
    </main>
  );
}

function SignedIn() {
  const { connected } = useLiveUpdates();
  const answering = useAnswering().target;
  return (
    <div className="flex h-dvh max-md:flex-col-reverse">
      <a
        href="#page"
        className="fixed -top-20 left-2 z-80 rounded-md border bg-raised px-3 py-2 shadow-pop focus:top-2"
      >
        Skip to the page
      </a>
      <Navigation />
      <main id="page" className="relative flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden">
        {connected && <PausedNotice />}
        {!connected && (
          <p
            role="alert"
            className="flex shrink-0 items-center justify-center gap-2 bg-warning-soft px-3 py-1 font-medium text-warning text-xs"
          >
            <CloudOff className="size-3.5 shrink-0" />
            The server cannot be reached, so this page may be out of date. Trying again…
          </p>
        )}
        <div className="flex min-h-0 flex-1 flex-col">
          <Outlet />
        </div>
      </main>
      <Suspense>{answering && <AnswerDialog target={answering} />}</Suspense>
    </div>
  );
}
