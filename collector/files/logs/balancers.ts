import { isAddress, withAddress } from './addresses.js';
import { QUOTED } from './common.js';
import { type LogFormat, NOT_A_REQUEST, type Request, splitRequestLine } from './request.js';

// An application load balancer's line starts with the connection's type, and a classic one's does not.
const ELB = new RegExp(
  String.raw`^(?:[a-z\d]{2,5} )?(\d{4}-\S{15,30}) \S+ (\S+):\d+ \S+ \S+ \S+ \S+ (\d{3}|-) \S+ \S+ \S+ ${QUOTED}(?: ${QUOTED}|$)`,
);

export const elbFormat: LogFormat = {
  name: 'AWS ELB or ALB log',
  parse(line) {
    const match = ELB.exec(line);
    if (!match) return undefined;
    const [, time, address, status, requestLine, agent] = match;
    const request = splitRequestLine(requestLine);
    return request ? { address, time, status, agent, ...request } : NOT_A_REQUEST;
  },
};

const HAPROXY_START = /(?:^| )([\da-f.:]{2,45}):\d+ \[(\d\d\/\w{3}\/\d{4}:[\d:.]{8,12})\] /;
// A request line that was cut short has no closing quote.
const HAPROXY_REST =
  /^\S+ \S+ [-+\d/]+ (-1|\d+) \+?\d+ \S+ \S+ \S{4} [\d/+]+ [\d/]+ (?:\{([^}]*)\} )?(?:\{([^}]*)\} )?"([^"]*)/;

/** The log does not name the headers that it captured, so they are told by their looks. */
function addCapturedHeaders(request: Request, headers: string[]): Request {
  for (const [position, header] of headers.entries()) {
    if (/^https?:\/\//.test(header)) request.referrer ??= header;
    else if (/^(?:text|image|application|font)\//.test(header)) continue;
    else if (/^[A-Za-z][\w .-]*\/\d/.test(header)) request.agent ??= header;
    else if (isAddress(header))
      request.otherAddresses = withAddress(request.otherAddresses, `#${position}`, header);
    else if (/^[a-z\d.-]+\.[a-z]{2,}(?::\d+)?$/.test(header)) request.host ??= header;
  }
  return request;
}

export const haproxyFormat: LogFormat = {
  name: 'HAProxy log',
  parse(line) {
    const start = HAPROXY_START.exec(line.slice(0, 400));
    // Servers going up and down are logged in the same file.
    if (!start) return /haproxy\[\d+\]: /.test(line) ? NOT_A_REQUEST : undefined;
    const rest = HAPROXY_REST.exec(line.slice(start.index + start[0].length));
    if (!rest)
      return /^\S+(?:: | \S+ [-+\d]+\/[-+\d]+\/[-+\d]+ )/.test(line.slice(start.index + start[0].length))
        ? NOT_A_REQUEST
        : undefined;
    const [, status, requestHeaders, , requestLine] = rest;
    const request = splitRequestLine(requestLine);
    if (!request) return NOT_A_REQUEST;
    const headers = requestHeaders?.split('|', 20).map((header) => header.slice(0, 2000)) ?? [];
    return addCapturedHeaders({ address: start[1], time: start[2], status, ...request }, headers);
  },
};
