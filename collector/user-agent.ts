import { isbot } from 'isbot';
import { UAParser } from 'ua-parser-js';
import type { Device } from '../contract/session.js';
import { memoizeText } from '../support/memo.js';

export interface Agent {
  device: Device;
  browser?: string;
  system?: string;
}

export type RobotReason = 'robot' | 'headless-browser' | 'no-user-agent';

const MAX_LENGTH = 500;
const HEADLESS = /headless|phantomjs|slimerjs|selenium|webdriver|puppeteer|playwright|cypress|lighthouse/i;

const remembered = memoizeText((userAgent): Agent | RobotReason => {
  if (userAgent === '' || userAgent === '-') return 'no-user-agent';
  if (HEADLESS.test(userAgent)) return 'headless-browser';
  if (isbot(userAgent)) return 'robot';
  const parser = new UAParser(userAgent);
  const { type } = parser.getDevice();
  return {
    device: type === 'mobile' || type === 'tablet' ? type : 'desktop',
    browser: parser.getBrowser().name,
    system: parser.getOS().name,
  };
}, 3_000_000);

/** Says what a person browses with, or why the user agent is not a person's. */
export function readUserAgent(userAgent: string): Agent | RobotReason {
  return remembered(userAgent.slice(0, MAX_LENGTH));
}
