import { ApiError, Client } from "@signalbox/client";

/** Someone is waiting at the screen, so a request that keeps failing says so soon. */
export const api = new Client({ retries: 2 });

/** Gets, or with a body posts, JSON at one of the few addresses outside `/api`, which the client does not have. */
export async function requestOutsideApi<Reply>(path: string, body?: object): Promise<Reply> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(path, body && { method: "POST", headers, body: JSON.stringify(body) });
  const reply = await response.json();
  if (!response.ok) throw new ApiError(reply);
  return reply;
}
