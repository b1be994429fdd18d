import { Pool } from "undici";
import { CONNECTIONS } from "./measure.ts";

/** A lean JSON client, the same for every contender: it shares the cores with the server that it measures. */
export class Http {
  private readonly pool: Pool;
  private readonly headers: Record<string, string>;

  constructor(url: string, token?: string) {
    this.pool = new Pool(url, { connections: CONNECTIONS });
    this.headers = token ? { authorization: `Bearer ${token}` } : {};
  }

  get<Reply>(path: string): Promise<Reply> {
    return this.send("GET", path);
  }

  post<Reply>(path: string, body: unknown, headers?: Record<string, string>): Promise<Reply> {
    return this.send("POST", path, JSON.stringify(body), headers);
  }

  /** Leaves a large reply unread until it is asked for, since reading it holds up this client's other requests. */
  async postLarge<Reply>(path: string, body: unknown): Promise<() => Reply> {
    const chunks = await (await this.request("POST", path, JSON.stringify(body))).toArray();
    return () => JSON.parse(Buffer.concat(chunks).toString());
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private async send<Reply>(method: "GET" | "POST", path: string, body?: string, more?: object): Promise<Reply> {
    const text = await (await this.request(method, path, body, more)).text();
    return text ? JSON.parse(text) : (undefined as Reply);
  }

  private async request(method: "GET" | "POST", path: string, body?: string, more?: object) {
    const headers =
      body === undefined ? this.headers : { ...this.headers, "content-type": "application/json", ...more };
    const reply = await this.pool.request({ method, path, headers, body });
    if (reply.statusCode < 300) return reply.body;
    throw new Error(`${method} ${path} gave ${reply.statusCode}: ${(await reply.body.text()).slice(0, 600)}`);
  }
}
