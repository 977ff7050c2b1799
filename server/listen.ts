import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { UserError } from '../support/errors.js';
import { SECOND } from '../support/time.js';

/** How long a request may go on once the server has begun to close. */
const GRACE = 5 * SECOND;

export interface Listener {
  url: string;
  /** Until this is called, every request is answered with 503. */
  answerWith(listener: RequestListener): void;
  close(): Promise<void>;
}

function refusal(code: string | undefined, host: string, port: number): UserError {
  if (code === 'EADDRINUSE')
    return new UserError(`Port ${port} is in use; stop what uses it, or choose another with --port.`);
  if (code === 'EACCES')
    return new UserError(`This user may not listen on port ${port}; choose one above 1023 with --port.`);
  return new UserError(
    `There is no listening on "${host}" (${code}); give an address of this machine with --host.`,
  );
}

export async function listen(host: string, port: number): Promise<Listener> {
  let answer: RequestListener = (_, response) =>
    void response.writeHead(503, { 'Retry-After': 1 }).end('starting\n');
  // A proxy keeps idle connections for up to a minute, and must be the one to close them.
  const server = createServer(
    { keepAliveTimeout: 65 * SECOND, requestTimeout: 30 * SECOND },
    (request, response) => answer(request, response),
  );
  await once(server.listen(port, host), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw refusal(code, host, port);
  });
  const shown = ['0.0.0.0', '::'].includes(host) ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  return {
    url: `http://${shown}:${(server.address() as AddressInfo).port}`,
    answerWith: (listener) => void (answer = listener),
    async close() {
      // A connection whose answer is still on its way falls idle only later.
      const sweeper = setInterval(() => server.closeIdleConnections(), 20);
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE);
      await once(server.close(), 'close');
      clearInterval(sweeper);
      clearTimeout(deadline);
    },
  };
}
