import { InvalidArgumentError, Option } from 'commander';

export const DEFAULT_PORT = 4747;

function parsePublicUrl(text: string): string | undefined {
  if (text === '') return undefined;
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/') return url.origin;
  throw new InvalidArgumentError('Give an address with no path, such as https://stats.example.com.');
}

export function publicUrlOption(): Option {
  return new Option('--public-url <url>', 'the address at which visitors and you reach Trailcast')
    .env('TRAILCAST_PUBLIC_URL')
    .argParser(parsePublicUrl);
}
