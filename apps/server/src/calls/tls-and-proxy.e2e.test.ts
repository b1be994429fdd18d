import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { serverForFile, serverForTest } from "@signalbox/testing";
import { attempt } from "@signalbox/testing/attempt";
import { certificateForFile } from "@signalbox/testing/certificate";
import { mockHttp, mockSmtp } from "@signalbox/testing/mocks";
import { afterAll, beforeEach, expect, test } from "vitest";

/** Only the proxy knows these names. */
const [API, IMPOSTOR] = ["api.example.test", "impostor.example.test"];
const { key, cert, file } = certificateForFile("IP:127.0.0.1", `DNS:${API}`);

async function portOf(listener) {
  await once(listener.listen(0, "127.0.0.1"), "listening");
  afterAll(() => listener.close().closeAllConnections());
  return listener.address().port;
}

const tlsPort = await portOf(createTlsServer({ key, cert }, ({ url }, response) => response.end(`secure ${url}`)));

const proxied = [];
beforeEach(() => void proxied.splice(0));
const note = ({ method, url, headers }) => proxied.push([method, url, atob(headers["proxy-authorization"].slice(6))]);
const proxyPort = await portOf(
  createServer(async (request, response) => {
    note(request);
    const { pathname, searchParams } = new URL(request.url);
    if (pathname === "/away") response.writeHead(302, { location: searchParams.get("to") });
    response.end(`${(await text(request)).length} bytes`);
  }).on("connect", (request, socket) => {
    note(request);
    const onward = connect(tlsPort, "127.0.0.1").on("error", () => {});
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(onward).pipe(socket);
  }),
);

const proxy = `http://ann:p%40ss@127.0.0.1:${proxyPort}`;
const server = await serverForFile({
  args: ["127.0.0.1", API, IMPOSTOR].flatMap((host) => ["--allow-host", host]),
  env: { NODE_EXTRA_CA_CERTS: file, http_proxy: proxy, https_proxy: proxy, no_proxy: "127.0.0.1" },
});
const call = (config) => attempt(server, "http-request", config);

test.each([3, 300_000])("an HTTP request of %i bytes goes to the proxy, with its password", async (size) => {
  const url = `http://${API}/a?b=1`;
  expect((await call({ url, method: "POST", body: "x".repeat(size) })).body).toBe(`${size} bytes`);
  expect(proxied).toEqual([["POST", url, "ann:p@ss"]]);
});

test("an HTTPS request is tunnelled, and its certificate is checked against its host", async () => {
  expect((await call({ url: `https://${API}/a` })).body).toBe("secure /a");
  expect(proxied).toEqual([["CONNECT", `${API}:443`, "ann:p@ss"]]);
  expect((await call({ url: `https://${IMPOSTOR}/a` })).error.message).toMatch(/through the proxy.*certificate/);
});

test("a host in NO_PROXY is called directly", async () => {
  expect((await call({ url: (await mockHttp()).url })).status).toBe(200);
  expect((await call({ url: `https://127.0.0.1:${tlsPort}/b` })).body).toBe("secure /b");
  expect(proxied).toEqual([]);
});

test("the proxy is not asked for a private address, by number, by name or after a redirect", async () => {
  const env = { HTTP_PROXY: proxy, http_proxy: undefined, NO_PROXY: undefined, no_proxy: undefined };
  const strict = await serverForTest({ args: ["--allow-host", API], env });
  const { url } = await mockHttp();
  const away = `http://${API}/away?to=${url}`;
  for (const target of [url, url.replace("127.0.0.1", "localhost"), away]) {
    expect((await attempt(strict, "http-request", { url: target })).error.code).toBe("host-not-allowed");
  }
  expect(proxied.map(([, asked]) => asked)).toEqual([away]);
});

test.each([
  ["TLS from the start", { secure: true }],
  ["STARTTLS", { disabledCommands: [] }],
])("with %s and a trusted certificate, the password and the email are sent encrypted", async (_, options) => {
  const logins = [];
  const onAuth = ({ password }, { secure }, done) => done(null, { user: logins.push({ password, secure }) });
  const smtp = await mockSmtp({ ...options, key, cert, onAuth });
  const mail = { from: "box@example.test", to: "ann@example.test", subject: "Hello", text: "Hi." };
  await attempt(server, "send-email", { ...mail, server: smtp.url.replace("//", "//ann:hunter2@") });
  expect([logins, smtp.mails]).toMatchObject([[{ password: "hunter2", secure: true }], [{ subject: "Hello" }]]);
});
