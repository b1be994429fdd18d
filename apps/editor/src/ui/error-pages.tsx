import { Link } from "@tanstack/react-router";
import { SearchX, TriangleAlert } from "lucide-react";
import { Button, buttonClass } from "./button.tsx";
import { EmptyState } from "./empty-state.tsx";
import { messageOf } from "./format.ts";
import { Page } from "./page.tsx";

export function ErrorPage({ error }: { error: unknown }) {
  return (
    <Page title="Something went wrong">
      <h1 className="sr-only">Error</h1>
      <EmptyState
        icon={TriangleAlert}
        title="This page could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        {messageOf(error)}
      </EmptyState>
    </Page>
  );
}

export function NotFoundPage({ what = "page" }: { what?: "page" | "run" | "pipeline" }) {
  const list = what === "run" ? "runs" : "pipelines";
  const back = (
    <Link to={`/${list}`} className={buttonClass()}>
      Go to {list}
    </Link>
  );
  return (
    <Page title="Not found">
      <h1 className="sr-only">Not found</h1>
      <EmptyState icon={SearchX} title={`There is no such ${what}`} action={back}>
        {what === "page" ? "Check the address." : "The address may be wrong, or it may have been deleted."}
      </EmptyState>
    </Page>
  );
}
