import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import puppeteer, { PUPPETEER_REVISIONS } from 'puppeteer-core';

/** Robots are left out, and a headless browser's own user agent is one. */
export const DESKTOP_USER_AGENT =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

const isRoot = process.getuid?.() === 0;

export function findProgram(names, usualPlaces = []) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...usualPlaces].find((path) => existsSync(path));
}

function findChromium() {
  return (
    process.env.TRAILCAST_CHROMIUM ||
    findProgram(
      ['chromium', 'google-chrome', 'google-chrome-stable', 'chromium-browser'],
      [
        '/usr/bin/chromium',
        '/opt/google/chrome/chrome',
        '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
        '/Applications/Chromium.app/Contents/MacOS/Chromium',
        'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
      ],
    )
  );
}

function installFromDebian() {
  if (!isRoot || !findProgram(['apt-get'])) return undefined;
  console.error('The tests need Chromium; installing it with apt-get.');
  const options = {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  try {
    execFileSync('apt-get', ['update', '-qq'], options);
    execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], options);
  } catch {
    return undefined;
  }
  return findChromium();
}

async function download() {
  const { install } = createRequire(createRequire(import.meta.url).resolve('puppeteer-core'))(
    '@puppeteer/browsers',
  );
  const cacheDir = join(homedir(), '.cache', 'puppeteer');
  console.error(`The tests need Chromium; using Puppeteer's build in ${cacheDir}.`);
  try {
    return (await install({ browser: 'chrome', buildId: PUPPETEER_REVISIONS.chrome, cacheDir }))
      .executablePath;
  } catch (cause) {
    throw new Error('Chromium could not be obtained; install it, or set TRAILCAST_CHROMIUM to its path.', {
      cause,
    });
  }
}

/** Finds Chromium or else obtains it. Processes started afterwards inherit the answer. */
export async function ensureChromium() {
  return (process.env.TRAILCAST_CHROMIUM = findChromium() ?? installFromDebian() ?? (await download()));
}

export async function launchChromium(args = []) {
  return puppeteer.launch({
    executablePath: await ensureChromium(),
    args: [
      `--user-agent=${DESKTOP_USER_AGENT}`,
      '--disable-gpu',
      '--disable-quic',
      '--disable-component-update',
      ...(isRoot ? ['--no-sandbox'] : []),
      ...args,
    ],
  });
}

const firefox =
  process.env.TRAILCAST_FIREFOX ||
  findProgram(['firefox-esr', 'firefox'], ['/Applications/Firefox.app/Contents/MacOS/firefox']);

/** Under CI a missing Firefox fails its tests, so that they cannot go unrun for good. */
export const skipFirefox = !firefox && process.env.CI !== 'true';

export function launchFirefox(preferences = {}) {
  if (!firefox)
    throw new Error('Firefox is required under CI; install it, or set TRAILCAST_FIREFOX to its path.');
  return puppeteer.launch({ browser: 'firefox', executablePath: firefox, extraPrefsFirefox: preferences });
}
