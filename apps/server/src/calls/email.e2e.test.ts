import { milliseconds, serverForFile, serverForTest } from "@signalbox/testing";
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

const refusal = (responseCode) => Object.assign(new Error("No"), { responseCode });
const retry = { backoff: milliseconds(5) };

test("a recipient who is put off gets the email later, one who is refused is named, and nobody gets it twice", async () => {
  let asked = 0;
  const answers = { ann: () => null, bo: () => refusal(550), cy: () => (++asked < 3 ? refusal(451) : null) };
  const smtp = await mockSmtp({ onRcptTo: ({ address }, _, done) => done(answers[address.split("@")[0]]()) });
  const to = Object.keys(answers).map((name) => `${name}@example.test`);
  expect(await send({ server: smtp.url, to, retry })).toEqual({ messageId: expect.any(String), rejected: [to[1]] });
  expect(smtp.mails.map((mail) => mail.to)).toEqual([[to[0]], [to[2]]]);
});

test.each([
  ["onConnect", 421, 1],
  ["onMailFrom", 451, 1],
  ["onRcptTo", 450, 1],
  ["onRcptTo", 550, 0],
])("after %s has replied %i once, %i emails arrive", async (step, code, count) => {
  let asked = 0;
  const smtp = await mockSmtp({ [step]: (...given) => given.at(-1)(++asked === 1 ? refusal(code) : null) });
  const { error } = await send({ server: smtp.url, retry });
  expect([smtp.mails.length, error?.code]).toEqual([count, count === 0 ? "email-failed" : undefined]);
});

test("copies, the address for replies and attachments arrive, and Bcc is in no header", async () => {
  const smtp = await mockSmtp();
  const attachments = [
    { filename: "Zoë.bin", type: "application/pdf", base64: Buffer.alloc(200_000, 0xfe).toString("base64") },
    { filename: "a.txt", type: "text/plain", base64: btoa("a\nb") },
  ];
  const copies = { cc: ["bo@example.test"], bcc: "cy@example.test", replyTo: "help@example.test" };
  await send({ server: smtp.url, ...copies, attachments });
  const [{ to, headers, attachments: received }] = smtp.mails;
  expect([to, received]).toEqual([[mail.to, "bo@example.test", "cy@example.test"], attachments]);
  expect([headers.cc, headers.bcc, headers["reply-to"]]).toEqual(["bo@example.test", undefined, "help@example.test"]);
  const { error } = await send({ server: smtp.url, attachments: "{{ start.payload.missing }}" });
  expect(error.message).toMatch(/^Attachment 1 is not a file/);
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

test.each([
  [{ subject: '{{ "x".repeat(100001) }}' }, "100,000 characters"],
  [{ bcc: '{{ "bo@example.test ".repeat(7000).trim().split(" ") }}' }, "100,000 characters"],
  [{ attachments: { base64: "aGk=", filename: '{{ "x".repeat(100001) }}' } }, "100,000 characters"],
  [
    { attachments: '{{ "x".repeat(1001).split("").map((filename) => ({ base64: "aGk=", filename })) }}' },
    "1,000 attachments",
  ],
])("an email whose headers would take long to write is refused: %j", async (config, limit) => {
  const smtp = await mockSmtp();
  const { error } = await send({ server: smtp.url, ...config });
  expect([error.message, smtp.mails]).toEqual([expect.stringContaining(limit), []]);
});
