import { RENAMED_ZONES } from '../../support/zone-names.js';

/**
 * The dashboard's only script. Every page works without it: it adds copy buttons, picks the browser's
 * time zone, marks a slow form as busy, keeps filters true after Back, and reloads a page once what that page waits for has happened.
 */
export const SCRIPT = `
const each = (selector, act) => document.querySelectorAll(selector).forEach(act);
if (navigator.clipboard) each('[data-copy]', (button) => {
  button.hidden = false;
  button.onclick = async () => {
    await navigator.clipboard.writeText(button.previousSibling.textContent);
    button.textContent = 'Copied';
  };
});
each('[data-local-zone] select', (select) => {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const timeZone = ${JSON.stringify(RENAMED_ZONES)}[own] ?? own;
  if (![...select.options].some(({ value }) => value === timeZone)) select.add(new Option(timeZone));
  select.value = timeZone;
});
each('[data-busy]', (button) => button.form.addEventListener('submit', () => {
  button.textContent = button.dataset.busy;
  button.disabled = true;
}));
addEventListener('pageshow', ({ persisted }) => persisted && each('form:not([method])', (form) => form.reset()));
each('[data-state]', ({ dataset }) => setInterval(async () => {
  if (document.hidden) return;
  const response = await fetch(location.href, { method: 'HEAD' }).catch(() => {});
  if (response?.ok && response.headers.get('Trailcast-State') !== dataset.state) location.reload();
}, 2000));
`;
