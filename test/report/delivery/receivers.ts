import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

/** Takes each answer from `answers`, and then accepts. `silence` takes the message and never answers. */
export async function startWebhook(answers = [], tls?) {
  const received = [];
  const server = (tls ? createTlsServer(tls) : createServer()).on('request', (request, response) => {
    void text(request).then((body) => {
      received.push({ headers: request.headers, body, ...JSON.parse(body) });
      const answer = answers.shift() ?? 204;
      if (answer === 'reset') request.socket.destroy();
      else if (answer !== 'silence') response.writeHead(answer, { location: '/moved' }).end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}/hook`, received, server };
}

/** `refusals` holds, for each address, the codes that its next tries get. */
export async function startSmtp(refusals = {}, options = {}) {
  const received = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 10,
    onRcptTo({ address }, _session, done) {
      const responseCode = typeof refusals[address]?.[0] === 'number' && refusals[address].shift();
      done(responseCode ? Object.assign(new Error('Not now'), { responseCode }) : undefined);
    },
    onData(stream, { envelope }, done) {
      void text(stream).then((raw) => {
        const [{ address: to }] = envelope.rcptTo;
        // Undoes enough of quoted-printable to search the text.
        received.push({ to, raw: raw.replaceAll('=\r\n', '').replaceAll('=3D', '=') });
        if (refusals[to]?.shift() !== 'silence') done();
      });
    },
    ...options,
  });
  server.on('error', () => {});
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  return { url: `smtp://127.0.0.1:${server.server.address().port}`, from: 'trailcast@example.com', received };
}
