import { expect, test } from 'vitest';
import { sendMail } from '../../../report/delivery/mail.js';
import { postWebhook } from '../../../report/delivery/webhook.js';
import { addSite } from '../../../store/sites/index.js';
import { logIn } from '../../helpers/dashboard.js';
import { freshDatabase } from '../../helpers/database.js';
import { startServe } from '../../helpers/service.js';
import { makeCertificate } from '../../helpers/tls.js';
import { startSmtp, startWebhook } from './receivers.js';

const PASSWORD = 'p@ss/word';
const delivery = {
  id: 'one',
  to: 'ana@example.com',
  notice: { site: 'shop', subject: 'Hello', sections: [] },
};

/** A server that wants the password, and would take it in clear. */
async function startSmtpWithLogin(options) {
  const logins = [];
  const smtp = await startSmtp(
    {},
    {
      disabledCommands: [],
      allowInsecureAuth: true,
      onAuth({ username, password }, { secure }, done) {
        logins.push({ username, password, secure });
        done(password === PASSWORD ? null : new Error('Wrong password'), { user: username });
      },
      ...options,
    },
  );
  const scheme = options.secure ? 'smtps' : 'smtp';
  return {
    ...smtp,
    logins,
    url: smtp.url.replace('smtp://', `${scheme}://ana:${encodeURIComponent(PASSWORD)}@`),
  };
}

test.each([
  ['STARTTLS', false],
  ['TLS from the start', true],
])('`serve` mails with a password over %s, and posts to an https webhook', async (_, secure) => {
  const { tls, path } = makeCertificate();
  const [smtp, hook] = [await startSmtpWithLogin({ ...tls, secure }), await startWebhook([], tls)];
  const serve = await startServe({
    env: { TRAILCAST_SMTP_URL: smtp.url, TRAILCAST_MAIL_FROM: smtp.from, NODE_EXTRA_CA_CERTS: path },
  });
  await addSite(await freshDatabase(serve.uri), {
    name: 'shop',
    origins: ['https://shop.example'],
    delivery: { mailTo: [delivery.to], webhookUrl: hook.url },
  });
  await (await logIn(serve)).post('/sites/shop/test-delivery');
  await expect.poll(() => [smtp.received.length, hook.received.length], { timeout: 60_000 }).toEqual([1, 1]);
  expect(smtp.logins).toEqual([{ username: 'ana', password: PASSWORD, secure: true }]);
});

test.each(['', '?requireTLS=false', '?ignoreTLS=true', '?opportunisticTLS=true&secure=false'])(
  'a server without TLS never gets the password, at smtp://user:password@host%s',
  async (query) => {
    const smtp = await startSmtpWithLogin({ disabledCommands: ['STARTTLS'] });
    const attempt = await sendMail(delivery, { ...smtp, url: smtp.url + query }, 10_000);
    expect([smtp.logins, smtp.received]).toEqual([[], []]);
    expect(attempt).toEqual({ outcome: 'failed', error: expect.stringContaining('offers no TLS') });
  },
);

test('an untrusted certificate gets nothing, and it and a wrong password are named', async () => {
  const { tls } = makeCertificate();
  const [smtp, hook] = [await startSmtpWithLogin(tls), await startWebhook([], tls)];
  const untrusted = { outcome: 'retry', error: expect.stringContaining('certificate') };
  expect(await sendMail(delivery, smtp, 10_000)).toEqual(untrusted);
  expect(await postWebhook({ ...delivery, to: hook.url }, 'whsec_AAAA', 10_000)).toEqual(untrusted);
  expect([smtp.logins, hook.received]).toEqual([[], []]);

  const url = `${smtp.url.replace('word@', 'wrong@')}?tls.rejectUnauthorized=false`;
  expect((await sendMail(delivery, { ...smtp, url }, 10_000)).error).toContain('refused the login');
});
