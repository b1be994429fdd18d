/** Base64, text encodings, randomness and digests. */
export const BYTES = `({ ask }) => {
  function viewOf(data) {
    if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    if (data instanceof ArrayBuffer) return new Uint8Array(data);
    throw new TypeError("expected bytes, such as those of new TextEncoder().encode(text)");
  }
  function toLatin1(data) {
    const bytes = viewOf(data);
    const parts = [];
    for (let i = 0; i < bytes.length; i += 8192) parts.push(String.fromCharCode.apply(null, bytes.subarray(i, i + 8192)));
    return parts.join("");
  }
  function toBytes(latin1) {
    const bytes = new Uint8Array(latin1.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = latin1.charCodeAt(i);
    return bytes;
  }

  class TextEncoder {
    get encoding() { return "utf-8"; }
    encode(text = "") { return toBytes(ask("encode", String(text))); }
  }

  let decoders = 0;
  class TextDecoder {
    #id = decoders++;
    constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
      Object.assign(this, { encoding: ask("encodingNamed", String(label)), fatal, ignoreBOM });
    }
    decode(data = new Uint8Array(), { stream = false } = {}) {
      return ask("decode", this.#id, this.encoding, { fatal: this.fatal, ignoreBOM: this.ignoreBOM }, toLatin1(data), stream);
    }
  }

  const nameOf = (algorithm) => String(algorithm?.name ?? algorithm).toUpperCase();
  function hashOf(algorithm) {
    const name = nameOf(algorithm);
    if (!/^(SHA-(1|256|384|512)|MD5)$/.test(name)) throw new TypeError("the digests are SHA-1, SHA-256, SHA-384, SHA-512 and MD5");
    return name.replace("-", "");
  }
  const secrets = new WeakMap();
  const signature = (key, data) => ask("hmac", hashOf(key.algorithm.hash), secrets.get(key), toLatin1(data));
  const subtle = {
    digest: async (algorithm, data) => toBytes(ask("digest", hashOf(algorithm), toLatin1(data))).buffer,
    async importKey(format, data, algorithm, extractable, usages) {
      if (format !== "raw" || nameOf(algorithm) !== "HMAC") throw new TypeError("only raw HMAC keys can be imported");
      const key = { type: "secret", extractable, usages, algorithm: { name: "HMAC", hash: { name: nameOf(algorithm.hash) } } };
      secrets.set(key, toLatin1(data));
      return key;
    },
    sign: async (_, key, data) => toBytes(signature(key, data)).buffer,
    verify: async (_, key, given, data) => signature(key, data) === toLatin1(given),
  };
  const crypto = {
    subtle,
    randomUUID: () => ask("randomUUID"),
    getRandomValues(array) {
      const bytes = viewOf(array);
      for (let filled = 0; filled < bytes.length; filled += 65536) bytes.set(toBytes(ask("randomBytes", bytes.length - filled)), filled);
      return array;
    },
  };

  return { atob: (text) => ask("atob", String(text)), btoa: (text) => ask("btoa", String(text)), TextEncoder, TextDecoder, crypto };
}`;
