import type { ItemOf, ListKey, Reply, RequestOptions, RouteKey } from "@signalbox/client";
import { infiniteQueryOptions, keepPreviousData, queryOptions } from "@tanstack/react-query";
import type { LiveRoute } from "./altered-by.ts";
import { api } from "./client.ts";

// A query's key is its route and its options. From these, altered-by.ts knows which changes concern it.

type Arguments<Key extends RouteKey> =
  Record<never, never> extends RequestOptions<Key> ? [options?: RequestOptions<Key>] : [options: RequestOptions<Key>];

function send<Key extends RouteKey>(route: Key, options: object): Promise<Reply<Key>> {
  return api.request(route, ...([options] as Arguments<Key>));
}

/** The reply of a route, kept up to date. */
export const routeQuery = <Key extends LiveRoute>(route: Key, ...[options]: Arguments<Key>) =>
  queryOptions({ queryKey: [route, options], queryFn: ({ signal }) => send(route, { ...options, signal }) });

/** All the items of a short list, kept up to date. */
export const listQuery = <Key extends ListKey & LiveRoute>(route: Key, ...options: Arguments<Key>) =>
  queryOptions({
    queryKey: [route, options[0], "all"],
    queryFn: (): Promise<ItemOf<Key>[]> => api.list(route, ...options),
  });

/** A long list, a page at a time. While other filters load, it shows what it had. */
export const pagedQuery = <Key extends ListKey & LiveRoute>(route: Key, ...[options]: Arguments<Key>) =>
  infiniteQueryOptions({
    queryKey: [route, options, "pages"],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam, signal }) =>
      send(route, { ...options, signal, query: { ...(options as { query?: object })?.query, cursor: pageParam } }),
    getNextPageParam: (page) => (page as { next: string | null }).next,
    placeholderData: keepPreviousData,
    // Coming back to a list must not fetch again every page that was once scrolled through.
    gcTime: 0,
  });
