import { createHmac } from 'node:crypto';
import http from 'node:http';
import https from 'node:https';
import type { Attempt, Delivery } from '../../contract/delivery.js';
import { SECOND } from '../../support/time.js';

/** Signed as the Standard Webhooks specification says, so that its libraries can check it. */
function signedHeaders(id: string, body: string, secret: string): Record<string, string> {
  const timestamp = `${Math.floor(Date.now() / SECOND)}`;
  const key = Buffer.from(secret.replace(/^whsec_/, ''), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}

function judge(status: number): Attempt {
  if (status >= 200 && status < 300) return { outcome: 'sent' };
  const error = `The receiver answered ${status}.`;
  // A gateway that gave up waiting has passed the request on.
  if (status === 504) return { outcome: 'unconfirmed', error };
  return { outcome: status >= 500 || status === 408 || status === 429 ? 'retry' : 'failed', error };
}

/** Uses `node:http` because `fetch` does not say whether a failed request had already left. */
export function postWebhook(
  { id, to, notice, createdAt }: Delivery,
  secret: string,
  timeout: number,
): Promise<Attempt> {
  const body = JSON.stringify({
    type: notice.type,
    timestamp: createdAt,
    data: { ...notice, type: undefined },
  });
  const secure = new URL(to).protocol === 'https:';
  return new Promise((resolve) => {
    let connected = false;
    const headers = { 'content-type': 'application/json', 'user-agent': 'Trailcast' };
    (secure ? https : http)
      .request(to, {
        method: 'POST',
        headers: { ...headers, ...signedHeaders(id, body, secret) },
        agent: false,
        signal: AbortSignal.timeout(timeout),
      })
      .on('socket', (socket) => socket.once(secure ? 'secureConnect' : 'connect', () => (connected = true)))
      .on('response', (response) => {
        resolve(judge(response.statusCode!));
        response.destroy();
      })
      .on('error', ({ name, message, code }: NodeJS.ErrnoException) =>
        resolve({
          outcome: connected ? 'unconfirmed' : 'retry',
          error: name === 'AbortError' ? `No answer came in ${timeout / SECOND} seconds.` : message || code,
        }),
      )
      .end(body);
  });
}
