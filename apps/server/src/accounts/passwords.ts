import { randomBytes, type ScryptOptions, scrypt } from "node:crypto";
import { Fault } from "@signalbox/model";
import { PASSWORD_LENGTH } from "@signalbox/model/api";
import { LRUCache } from "lru-cache";
import { type Asker, QuietestFirst } from "../access/quietest-first.ts";
import { sameText } from "../access/same-text.ts";

/** A hash keeps its cost, so that a later release can raise it. */
export interface PasswordHash {
  cost: Pick<ScryptOptions, "N" | "r" | "p">;
  salt: string;
  key: string;
}

/** It takes 32 MB. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const GUESSES_ALLOWED = 10;
const GUESS_WINDOW_MS = 15 * 60_000;
/** No password fits it. Checking against it makes an unknown address take as long as a known one. */
const NO_PASSWORD: PasswordHash = { cost: COST, salt: "", key: "" };

const derive = (password: string, { cost, salt }: Omit<PasswordHash, "key">) =>
  new Promise<string>((resolve, reject) =>
    // The same letters can be typed as different code points on different devices.
    scrypt(password.normalize("NFKC"), salt, 32, { ...cost, maxmem: 2 ** 28 }, (error, key) =>
      error ? reject(error) : resolve(key.toString("base64url")),
    ),
  );

function refuseWeak(password: string, address: string): void {
  const weak = (message: string) => new Fault("weak-password", message);
  if ([...password].length < PASSWORD_LENGTH.least) {
    throw weak(`A password needs at least ${PASSWORD_LENGTH.least} characters. A few unrelated words make a good one.`);
  }
  if (new Set(password).size < 5 || password.toLowerCase() === address)
    throw weak("That password is too easy to guess.");
}

/** Hashes and checks passwords one at a time, so that a crowd of guessers cannot take the threads that files need. */
export class Passwords {
  private readonly line = new QuietestFirst();
  /** It holds more than can be checked in one window, so guesses at other addresses cannot push a count out. */
  private readonly guesses = new LRUCache<string, { count: number }>({ max: 50_000, ttl: GUESS_WINDOW_MS });

  /** For the account's owner, who has shown a link or is signed in, and so does not wait among strangers. */
  async hash(password: string, address: string): Promise<PasswordHash> {
    refuseWeak(password, address);
    const recipe = { cost: COST, salt: randomBytes(16).toString("base64url") };
    return { ...recipe, key: await this.line.run([address], () => derive(password, recipe)) };
  }

  /** After too many wrong guesses at an address it refuses even the right one, until time passes or the password is reset. */
  matches(password: string, address: string, stored = NO_PASSWORD, asker: Asker = [address]): Promise<boolean> {
    const name = `${stored.salt} ${address}`;
    return this.line.run(asker, async () => {
      const tally = this.guesses.get(name) ?? { count: 0 };
      if (tally.count >= GUESSES_ALLOWED) {
        const retryAfter = Math.max(Math.ceil(this.guesses.getRemainingTTL(name) / 1000), 1);
        const message = `There were too many wrong passwords for this address. Try again in ${Math.ceil(retryAfter / 60)} min, or have the password reset.`;
        throw new Fault("too-many-attempts", message, 429, { retryAfter });
      }
      const isRight = sameText(await derive(password, stored), stored.key);
      if (isRight) this.guesses.delete(name);
      else if (tally.count++ === 0) this.guesses.set(name, tally);
      return isRight;
    });
  }
}
