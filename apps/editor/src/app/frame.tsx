import { Navigate, Outlet, useLocation } from "@tanstack/react-router";
import { CloudOff } from "lucide-react";
import { type ReactNode, Suspense, useEffect } from "react";
import { useLiveUpdates } from "../api/live-updates.ts";
import { useAnswering } from "../run-actions/answering.ts";
import { Loading, Pending } from "../ui/empty-state.tsx";
import { lazyExport } from "../ui/lazy-export.ts";
import { Navigation } from "./navigation.tsx";
import { PausedNotice } from "./paused-notice.tsx";
import { destination, isSignInPath, useSignIn } from "./sign-in.ts";
import { SignInPage } from "./sign-in-page.tsx";

const AnswerDialog = lazyExport(
  () => import("../run-actions/answer-dialog.tsx"),
  (module) => module.AnswerDialog,
);

const EmitPage = lazyExport(
  () => import("./emit-page.tsx"),
  (module) => module.EmitPage,
);

const WelcomePage = lazyExport(
  () => import("./welcome-page.tsx"),
  (module) => module.WelcomePage,
);

/** The pages that show only what is the person's own, and so need no scope. */
const OWN_PAGES = /^\/(tasks|forms|account)(\/|$)/;

export function Frame() {
  const { me, isOver } = useSignIn();
  const path = useLocation({ select: ({ pathname }) => pathname });
  if (isOver) return null;
  const alone = (page: ReactNode) => (
    <main className="flex min-h-dvh flex-col">
      <Suspense>{page}</Suspense>
    </main>
  );
  if (me.data === undefined) return alone(<Pending query={me} />);
  if (me.data === null) return alone(<SignInPage />);
  const { name, account, scopes } = me.data;
  if (isSignInPath()) return alone(account ? <GoOn /> : <SignInPage />);
  if (path === "/welcome" && scopes.includes("admin")) return alone(<WelcomePage />);
  const mayRead = scopes.includes("read");
  if (!mayRead && !account) return alone(<EmitPage name={name} />);
  return mayRead || OWN_PAGES.test(path) ? <SignedIn mayRead={mayRead} /> : <Navigate to="/tasks" replace />;
}

function GoOn() {
  useEffect(() => location.replace(destination()), []);
  return <Loading />;
}

function SignedIn({ mayRead }: { mayRead: boolean }) {
  const { connected } = useLiveUpdates(mayRead);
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
