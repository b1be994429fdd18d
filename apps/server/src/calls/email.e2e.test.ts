import { serverForFile, serverForTest } from "@signalbox/testing";
import { attempt, attempting, setSecrets } from "@signalbox/testing/attempt";
import { ALLOW_MOCKS, mockSmtp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const mail = { from: "Box <box@example.test>", to: "ann@example.test", subject: "Hello", text: "Hi." };
const send = (config, payload = {}, through = server) =>
  attempt(through, "send-email", { ...mail, ...config }, payload);

test("an email reaches every recipient, with values escaped in its HTML and on one line in its headers", async () => {
  const smtp = await mockSmtp();
  const to = ["Zoë <zoe@example.test>, bo@example.test", "cy@example.test"];
  const config = { server: smtp.url, to, subject: "Für {{ start.payload }}", html: "<b>{{ start.payload }}</b>" };
  const { messageId } = await send(config, "<i>\r\nBcc: eve@example.test");
  expect(smtp.mails).toMatchObject([
    {
      to: ["zoe@example.test", "bo@example.test", "cy@example.test"],
      subject: "Für <i> Bcc: eve@example.test",
      html: expect.stringContaining("<b>&lt;i&gt;"),
      headers: { "message-id": messageId },
    },
  ]);
});

test("a line break in To cannot add a recipient", async () => {
  const smtp = await mockSmtp();
  const { error } = await send(
    { server: smtp.url, to: "{{ start.payload }}" },
    "ann@example.test\r\nBcc: eve@example.test",
  );
  expect([error.message, smtp.mails]).toEqual([expect.stringMatching(/^To is not an email address/), []]);
});

test("the URL's password is sent, and masked when the server repeats it", async () => {
  const smtp = await mockSmtp({
    onAuth: ({ password }, _, done) =>
      password === "a/b@c" ? done(null, { user: 1 }) : done(new Error(`Not ${password}`)),
  });
  await setSecrets(server, {
    good: smtp.url.replace("//", "//ann:a%2Fb%40c@"),
    bad: smtp.url.replace("//", "//ann:guess@"),
  });
  expect(await send({ server: "{{ secrets.good }}" })).toHaveProperty("messageId");
  const { error } = await send({ server: "{{ secrets.bad }}" });
  expect(error).toMatchObject({ code: "email-failed", message: expect.stringContaining("Not [secret]") });
});

test.each([[{ secure: true }], [{ disabledCommands: [] }]])("with %j the certificate is checked", async (options) => {
  const smtp = await mockSmtp(options);
  expect((await send({ server: smtp.url })).error.message).toMatch(/certificate/);
  await send({ server: `${smtp.url}?tls.rejectUnauthorized=false` });
  expect(smtp.mails).toHaveLength(1);
});

test.each(["", "&ignoreTLS=true"])("where TLS is required, a server without it gets no password%s", async (more) => {
  const logins = [];
  const smtp = await mockSmtp({ onAuth: (login, _, done) => done(null, { user: logins.push(login) }) });
  const { error } = await send({ server: `${smtp.url.replace("//", "//ann:hunter2@")}?requireTLS=true${more}` });
  expect([error.message, logins, smtp.mails]).toEqual([expect.stringContaining("STARTTLS"), [], []]);
});

test("a recipient who is refused is an error, though the others get the email", async () => {
  const smtp = await mockSmtp({
    onRcptTo: ({ address }, _, done) => done(address.startsWith("bo") ? new Error("No") : null),
  });
  const { error } = await send({ server: smtp.url, to: "ann@example.test, bo@example.test" });
  expect([error.message, smtp.mails[0].to]).toEqual([expect.stringMatching(/refused bo@/), ["ann@example.test"]]);
});

test("an email that a kill cuts off is sent again with the same Message-ID", async () => {
  const ids = [];
  const smtp = await mockSmtp({
    async onData(stream, _, done) {
      const id = /^Message-ID: (.*)$/im.exec((await stream.toArray()).join(""))[1];
      if (ids.push(id) > 1) done();
    },
  });
  const own = await serverForTest(ALLOW_MOCKS);
  const { runId } = await own.startRun(attempting("send-email", { ...mail, server: smtp.url }));
  await expect.poll(() => ids).toHaveLength(1);
  await own.restart();
  const { messageId } = await own.output(runId);
  expect(ids).toEqual([messageId, messageId]);
});

test("by default this machine is refused, and the URL's options are no way round", async () => {
  let connections = 0;
  const smtp = await mockSmtp({ onConnect: (_, done) => done(void connections++) });
  const strict = await serverForTest();
  const codeFor = async (url) => (await send({ server: url }, {}, strict)).error.code;
  expect(await codeFor(smtp.url)).toBe("host-not-allowed");
  expect(await codeFor(smtp.url.replace("127.0.0.1", "localhost"))).toBe("host-not-allowed");
  expect(await codeFor(`${smtp.url}?proxy=${smtp.url.replace("smtp", "http")}`)).toBe("invalid-config");
  expect(connections).toBe(0);
});
