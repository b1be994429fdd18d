import type { Me } from "@signalbox/model/api";
import { LINK_REFUSED, localPath } from "@signalbox/model/scopes";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api } from "../api/client.ts";
import { meQuery } from "../api/queries.ts";
import { toast } from "../ui/toast.tsx";

/** What is wrong with the sign-in link that opened this page. It is read before the router changes the address. */
export const LINK_FAULT =
  location.hash === LINK_REFUSED
    ? "That sign-in link is wrong, has expired, or its token has been revoked."
    : undefined;

/** The server's own pages send a browser here, with `next` as the way back. Any other page asks for a sign-in in place. */
export const isSignInPath = (): boolean => location.pathname === "/sign-in";

/** Where the browser was going. */
export const destination = (): string =>
  localPath(
    isSignInPath() ? (new URLSearchParams(location.search).get("next") ?? "") : location.pathname + location.search,
  );

const identityOf = (me: Me | null | undefined) => me && JSON.stringify([me.name, me.scopes]);

/**
 * Who is signed in. A page serves one person only: once their sign-in has ended, or another tab has replaced it, it
 * is loaded afresh, which leaves nothing of theirs in memory.
 */
export function useSignIn() {
  const me = useQuery({ ...meQuery, refetchOnWindowFocus: "always" });
  const identity = identityOf(me.data);
  const first = useRef<typeof identity>(undefined);
  const isFromStart = useRef<boolean>(undefined);
  first.current ??= identity;
  if (identity !== undefined) isFromStart.current ??= identity !== null;
  const isOver = Boolean(first.current) && identity !== first.current;
  useEffect(() => {
    if (isOver) location.reload();
    // The sign-in page says so itself.
    else if (identity && isFromStart.current && LINK_FAULT)
      toast.error(`${LINK_FAULT} You are still signed in as before.`);
  }, [isOver, identity]);
  return { me, isOver };
}

export const useSignOut = () =>
  useMutation({ mutationFn: () => api.request("POST /api/sign-out"), onSuccess: () => location.reload() });
