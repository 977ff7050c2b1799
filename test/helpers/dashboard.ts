/** Asks a running `serve` for pages and posts its forms, as a browser with this cookie would. */
export function clientOf(url, cookie = '') {
  const get = (path, headers = {}) =>
    fetch(url + path, { redirect: 'manual', headers: { cookie, ...headers } });
  const text = async (path) => (await get(path)).text();
  const send = (path, fields, headers = {}) =>
    fetch(url + path, {
      method: 'POST',
      redirect: 'manual',
      headers: { cookie, ...headers },
      body: new URLSearchParams(fields),
    });
  const formToken = async () => /name="token" value="([^"]+)"/.exec(await text('/tokens'))[1];
  const post = async (path, fields = {}) => send(path, { token: await formToken(), ...fields });
  return { cookie, get, text, send, formToken, post };
}

export async function logIn({ url, secret }) {
  const response = await clientOf(url).send('/login', { secret });
  if (response.status !== 303) throw new Error(`The login answered ${response.status}.`);
  return clientOf(url, response.headers.get('set-cookie').split(';')[0]);
}
