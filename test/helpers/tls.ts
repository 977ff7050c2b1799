import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './cli.js';

/** A self-signed certificate for 127.0.0.1, in files named as Let's Encrypt names them. */
export function makeCertificate() {
  const folder = scratchFolder();
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem';
  execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
  const path = join(folder, 'fullchain.pem');
  return { folder, path, tls: { cert: readFileSync(path), key: readFileSync(join(folder, 'privkey.pem')) } };
}
