import { createTransport } from 'nodemailer';
import { renderToString } from 'preact-render-to-string';
import type { Attempt, Delivery, Notice } from '../../contract/delivery.js';
import { messageOf } from '../../support/errors.js';

export interface MailServer {
  url: string;
  from: string;
}

const FOOTER = "Trailcast sent this because your address is in the site's delivery settings.";

function plainText({ subject, sections, url }: Notice): string {
  const parts = sections.map(({ heading, sentences }) => [heading, ...sentences.map((line) => `- ${line}`)]);
  return [[subject], ...parts, ...(url ? [[url]] : []), [FOOTER]]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

// Mail programs drop style sheets, so every style is inline.
function html({ subject, sections, url }: Notice): string {
  return `<!doctype html>${renderToString(
    <html lang="en">
      <body style="margin:0;padding:24px 12px;background:#f6f7f9;color:#171c26;font:15px/1.5 system-ui,Arial,sans-serif">
        <div style="max-width:600px;margin:auto;padding:24px;background:#fff;border:1px solid #e3e6eb;border-radius:10px">
          <h1 style="margin:0;font-size:20px">{subject}</h1>
          {sections.map(({ heading, sentences }) => (
            <>
              <h2 style="margin:24px 0 0;font-size:15px;color:#0b6e63">{heading}</h2>
              {sentences.map((sentence) => (
                <p style="margin:8px 0 0">{sentence}</p>
              ))}
            </>
          ))}
          {url && (
            <a
              href={url}
              style="display:inline-block;margin-top:24px;padding:8px 16px;border-radius:7px;background:#0b6e63;color:#fff;font-weight:600;text-decoration:none"
            >
              Open the dashboard
            </a>
          )}
          <p style="margin:24px 0 0;color:#586174;font-size:13px">{FOOTER}</p>
        </div>
      </body>
    </html>,
  )}`;
}

interface SmtpFailure {
  code?: string;
  response?: string;
  responseCode?: number;
}

function causeOf(failure: unknown): string {
  const { code, response } = failure as SmtpFailure;
  const message = messageOf(failure);
  if (response && message.includes('STARTTLS') && (code === 'ETLS' || code === 'ECONNECTION'))
    return `The mail server offers no TLS (${response}), so neither password nor mail was sent; use its smtps:// port, or turn on its STARTTLS.`;
  if (code === 'EAUTH')
    return `The mail server refused the login (${response ?? message}); check the user and password in the SMTP address.`;
  if (!response && /certificate/i.test(message))
    return `The mail server's certificate is not trusted (${message}); check the host name, or name its authority in NODE_EXTRA_CA_CERTS.`;
  return message;
}

export async function sendMail(
  { id, to, notice }: Delivery,
  server: MailServer,
  timeout: number,
  reportHtml?: string,
): Promise<Attempt> {
  const { username, password } = new URL(server.url);
  const hasLogin = Boolean(username || password);
  // Nodemailer lets no option in the URL switch off a protection that is asked for beside it.
  const transport = createTransport({ url: server.url, ...(hasLogin && { requireTLS: true }) });
  // A server cannot accept a message before its last byte has been read out to it.
  let handedOver = false;
  transport.use('stream', ({ message }, next) => {
    message.processFunc((stream) => stream.once('end', () => (handedOver = true)));
    next();
  });
  try {
    await transport.sendMail({
      from: server.from,
      to,
      subject: notice.subject,
      text: plainText(notice),
      html: html(notice),
      attachments: reportHtml ? [{ filename: `${notice.site}-report.html`, content: reportHtml }] : [],
      headers: { 'Auto-Submitted': 'auto-generated', 'X-Trailcast-Delivery': id },
      signal: AbortSignal.timeout(timeout),
    });
    return { outcome: 'sent' };
  } catch (failure) {
    const { responseCode } = failure as SmtpFailure;
    const error = causeOf(failure);
    if (responseCode && responseCode >= 400)
      return { outcome: responseCode < 500 ? 'retry' : 'failed', error };
    return { outcome: handedOver ? 'unconfirmed' : 'retry', error };
  } finally {
    transport.close();
  }
}
