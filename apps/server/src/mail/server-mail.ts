import type { Engine } from "@signalbox/engine";
import { Fault, type JsonObject } from "@signalbox/model";
import { checkedConfig, MAIL_NODE } from "@signalbox/nodes";
import { AddressGuard, type Executor, loadExecutor, type Surroundings, smtpServerOf } from "@signalbox/nodes/server";
import type { Logger } from "pino";
import { seal, unseal } from "../secrets/cipher.ts";
import { deriveKey } from "../secrets/keys.ts";
import { StartRefused } from "../startup/start-refused.ts";
import { type Letter, type TaskNotice, taskLetter } from "./task-mail.ts";

/** With pauses that double, this outlasts a mail server that is down for some hours. */
const RETRY = { attempts: 16, backoff: { value: 1, unit: "seconds" } };

/** The server's own mail, which the engine keeps until the executor of Send Email has sent it. */
export class ServerMail {
  private readonly key;
  private readonly guard: AddressGuard;
  private sender: Promise<Executor<never>> | undefined;

  constructor(
    private readonly account: { server: string; from: string },
    secretKey: string,
    private readonly engine: () => Engine,
    private readonly log: Logger,
  ) {
    this.key = deriveKey(secretKey, "mail");
    // Whoever runs the server has named this host, so it needs no --allow-host. Pipelines gain nothing by that.
    this.guard = new AddressGuard([smtpServerOf(account.server).host]);
  }

  /** Resolves once the letter is stored. It is encrypted there, since it may hold a link that signs someone in. */
  send(letter: Letter): Promise<void> {
    return this.engine().mail(seal(this.key, "mail", JSON.stringify(letter)));
  }

  readonly executor: Executor<TaskNotice | { sealed: string }> = {
    run: async (content, context) => {
      const letter = "sealed" in content ? this.open(content.sealed) : await taskLetter(content);
      const config = checkedConfig(MAIL_NODE, { ...this.account, ...letter, retry: RETRY });
      this.sender ??= loadExecutor(MAIL_NODE.type, { guard: this.guard } as Surroundings);
      const call = { ...context.call, input: { outlastOutage: true } };
      const result = await (await this.sender).run(config as never, { ...context, call });
      if ("error" in result && !context.signal.aborted)
        this.log.warn({ cause: result.error.message, triesAgain: "retryIn" in result }, "A mail was not sent");
      return result;
    },
  };

  private open(sealed: string): JsonObject {
    const letter = unseal(this.key, "mail", sealed);
    if (letter === undefined) throw new Fault("email-failed", "The mail was stored under another secret key.");
    return JSON.parse(letter);
  }
}

/** Undefined if the server is to send no mail. */
export function mailAccountIn({ SIGNALBOX_SMTP_URL: server, SIGNALBOX_MAIL_FROM: from }: NodeJS.ProcessEnv) {
  if (!server) return undefined;
  if (!/^smtps?:\/\//i.test(server) || !URL.parse(server))
    throw new StartRefused("SIGNALBOX_SMTP_URL must be like smtps://user:password@mail.example.com.");
  if (!from?.includes("@"))
    throw new StartRefused("With SIGNALBOX_SMTP_URL, set SIGNALBOX_MAIL_FROM to the address that mail is sent from.");
  try {
    smtpServerOf(server);
  } catch (error) {
    throw new StartRefused(`SIGNALBOX_SMTP_URL: ${(error as Error).message}`);
  }
  return { server, from };
}
