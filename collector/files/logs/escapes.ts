import { memoizeText } from '../../../support/memo.js';
import type { Request } from './request.js';

/** A field that only CloudFront's logs have, whichever way they are written. */
export const CLOUDFRONT_FIELD = /x-edge-|x-host-header/;

/** IIS writes a space as `+`, and CloudFront as `%20` or `%2520`. */
const decodeAgent = memoizeText(
  (agent) =>
    agent.includes('%2')
      ? agent.replace(/%(?:25)?([2-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
      : agent.replaceAll('+', ' '),
  1_000_000,
);

/** Undoes what W3C's fields do to their values, which they do as JSON keys too. */
export function unescapeW3c(request: Request, isCloudFront: boolean): Request {
  if (request.agent && !request.agent.includes(' ')) request.agent = decodeAgent(request.agent);
  if (isCloudFront) {
    // It escapes the percent signs of what was escaped already.
    request.target = request.target.replaceAll('%25', '%');
    request.referrer &&= request.referrer.replaceAll('%25', '%');
  }
  return request;
}
